"""Words that the first letters of a name are completed to, the commonest in fantasy first.

They only save presses. None is known to be on a card, so none is offered unless it is being spelt.
"""

_WORDS = """
    Paladin Druid Cleric Sorcerer Rogue Knight Archer Witch Shaman Mage Warrior Thief Samurai
    Pirate Oracle Jester Hunter Gladiator Berserker Merchant Noble Illusionist Enchanter Viking
    Artificer Priest Scholar Duelist Templar Healer Acrobat Blacksmith Inquisitor Mercenary Scout
    Seer Summoner Swashbuckler Tinkerer Warden Guard Dancer Elementalist Fortune_Teller Conjurer
    Sorceress Enchantress Priestess Huntress Acolyte Adventurer Amazon Apothecary Astrologer Bandit
    Battlemage Beggar Bounty_Hunter Brawler Brewer Brute Burglar Captain Cavalier Champion Charlatan
    Chronomancer Courtesan Crusader Cultist Darkpriest Diplomat Diviner Dragoon Engineer Executioner
    Explorer Falconer Fencer Gambler Geomancer Guardian Gunslinger Herald Herbalist Hermit Innkeeper
    Inventor Juggernaut King Lancer Librarian Lord Magician Marauder Minstrel Mystic Nomad Outlaw
    Peddler Pilgrim Prince Princess Prophet Psion Pyromancer Queen Raider Ronin Runesmith Sage
    Sailor Scribe Sentinel Shapeshifter Slayer Smuggler Soldier Spellblade Spy Squire Swordsman
    Tracker Trickster Troubadour Valkyrie Vampire Wanderer Warlord Witch_Doctor Zealot
"""
CALLINGS = tuple(word.replace("_", " ") for word in _WORDS.split())
