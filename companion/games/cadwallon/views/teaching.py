"""What a first game says: how to win, and each kind of step as it is first met."""

from companion.engine.views import Page, Text
from companion.games.cadwallon.components import LEFT_BEHIND, VALUABLES
from companion.games.cadwallon.options import Options


def goal(options: Options) -> list[Page]:
    pages = {
        "The most ducats wins": (
            "Your four thieves open chests, rob other thieves and fulfil Missions. "
            "The companion keeps the ducats."
        ),
        "Collect sets": (
            "One, two or three treasures of a kind are worth 2, 5 or 8 ducats. "
            "Red gems are always 2 each."
        ),
        "Get out in time": (
            f"Leave between the alarm, in round {options.alarm}, and the end of round "
            f"{options.rounds}. A thief left inside loses their loot and {LEFT_BEHIND} ducats."
        ),
    }
    return [
        Page(title, (Text(text),), key=f"goal.{number}")
        for number, (title, text) in enumerate(pages.items(), 1)
    ]


_RIVAL: dict[tuple[str, ...], str] = {
    ("rival.militia",): (
        "The rival sends the militia after you, and you move every figure. Find the militiaman "
        "who is closest to one of your thieves. If he can walk onto that thief, roll his dice and "
        "yours: the best die wins, and he wins a tie. Between equal figures or spaces, take the "
        "one farthest in the direction that the screen names. North is the far edge."
    ),
    ("rival.loot", "rival.loot.other"): (
        "The list is what the rival wants, best first. Of the face-up chests that this thief can "
        "reach, going round other figures, move to the one with the lowest number, and press it. "
        "Other lists the rest. The companion rolls, and then says whether the thief takes it."
    ),
    ("rival.mission", "rival.bonus"): (
        "Look at the three face-up Missions. It takes the listed one with the lowest number, "
        "for its best bonus."
    ),
    ("rival.mug", "rival.victim"): (
        "The thief with the lowest number who can reach a victim attacks, for a ducat chest first. "
        "Choose any Arcana card before you answer."
    ),
    ("rival.target", "rival.fight"): (
        "Enter every fight with the rival. It rolls first, and may add a secret +1. "
        "Then roll your dice, and take the best. The winner takes a treasure, or 2 ducats from a "
        "thief with none, so say what was won or lost. If you lose while you carry the treasure "
        "that a Lost key names, it takes that one."
    ),
    ("rival.spoils", "rival.spoils.other"): (
        "The winner takes one treasure from the loser's card, or 2 ducats if there is none."
    ),
    ("rival.survey", "rival.flee"): (
        "An open exit is a deployment space with no portcullis. Count the shortest way to one, "
        "round other figures."
    ),
    ("rival.raid",): "With keys and a scroll, it may try to rob the Treasury, and may be caught.",
    ("rival.why",): "These are the reasons for its latest orders, the newest first.",
    tuple(
        f"rival.card{step}" for step in ("", ".other", ".gang", ".points", ".thief", ".treasure")
    ): (
        "A card works on the rival as printed. Its +1s are its Arcana, and given a choice it takes "
        "the first."
    ),
}


def _whom(*keys: str) -> tuple[str, ...]:
    """A character is named in two steps, the first of which is the gang."""
    return (*keys, *(f"{key}.gang" for key in keys))


def lessons(options: Options) -> dict[str, str]:
    costs = "move 1, lockpick 1, bash 2, attack 1, Mission 3"
    taught: dict[tuple[str, ...], str] = {
        ("first.seat", "roll.first"): (
            "The highest total of two dice starts every round. Name them, or have it rolled."
        ),
        ("turn",): (
            f"Enter only what moves ducats. Points: {costs}. A thief gets one move and one action."
        ),
        ("turn.more",): (
            "A purse pays a die at once. After the alarm, say when a ducat chest or your last "
            "thief gets out."
        ),
        ("militia", "militia.beat", "roll.militia"): (
            f"Pick a militiaman and roll. He sleeps on a {options.sleep}, or walks up to that "
            "far. If he reaches another gang's thief, they fight."
        ),
        ("militia.payer", "militia.outcome", *_whom("militia.victim")): (
            "A militiaman wins a tie, and a thief whom he beats pays 2 ducats. "
            "The winner pushes the loser 3 spaces."
        ),
        ("militia.combat",): "His Combat is on his card. It is how many dice he rolls.",
        ("gang", "gang.more"): (
            "Use your thieves one at a time, in any order. "
            "Once you pick another, the last one is done for this turn."
        ),
        ("character", "character.more"): (
            f"One move of up to {options.movement} spaces and one action, in either order. "
            f"Points: {costs}."
        ),
        ("skill.points",): "A skill costs what its card says. It is neither a move nor an action.",
        ("chest.treasure", "chest.way", "roll.lock"): (
            f"In a chest's room, pick its lock with a roll of {options.mind} or less, or bash it "
            "with no roll. Take the token and 1 ducat."
        ),
        ("roll.purse",): "A purse pays one die in ducats at once, and its token leaves the game.",
        ("roll.chest",): "A ducat chest pays one die and 3 more, but only once it is carried out.",
        ("drop",): "A thief carries 3 treasures. Put the one you give up into any empty room.",
        ("fight.rival", "fight.outcome", "fight.attacker", "fight.payer"): (
            "The best single die wins, and the attacker wins a tie. Between people, enter a fight "
            "only if it is paid in ducats."
        ),
        ("attack.outcome", "attack.prize", *_whom("attack.victim")): (
            "Move onto a thief to attack. The best die wins, and you win a tie. "
            "The winner takes a treasure, or 2 ducats."
        ),
        ("fight.modifiers", "fight.dice", "fight.bonus", "roll.fight", "fight.result"): (
            "Each side may play one Arcana card before the dice. A bonus is added to its best die."
        ),
        ("mission.bonus", "mission.load", "mission.red-gems", "mission.treasure"): (
            "For 3 points, a face-up Mission pays for all of its treasure that your gang has "
            "inside. You keep the treasure."
        ),
        ("treasury", "treasury.scroll", "treasury.outcome", "roll.treasury"): (
            "With keys, and a scroll in the gang, a thief in the Treasury spends 2 points: roll "
            f"{options.mind} or less, or be caught."
        ),
        ("treasury.holds",): "The Treasury gains what the militia wins, and refills when robbed.",
        (
            *("card", "card.points", "shift.source", "shift.treasure", "shift.target"),
            *_whom("card.character", "card.captured", "card.returned", "shift.taker"),
        ): "A card or a skill beats the rules. Say what it did. It costs no action points here.",
        ("odds.mind",): "Mind is on the character's card. The die has to show that or less.",
        ("count.behind",): (
            f"Each thief who was caught or is still inside costs {LEFT_BEHIND} ducats, "
            "and their treasure is lost."
        ),
        ("count.many", "count.full", *(f"count.{kind}" for kind in VALUABLES)): (
            "Put together the tokens of the thieves who got out, and count each kind."
        ),
    }
    taught |= _RIVAL
    return {key: lesson for keys, lesson in taught.items() for key in keys}
