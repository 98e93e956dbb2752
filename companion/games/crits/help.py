"""The rules in words: for each step, for set-up, and as a first game's lessons."""

from companion.engine.phrase import Phrase
from companion.engine.views import Page, Text
from companion.games.crits.components import AIMS, Challenge, Suit
from companion.games.crits.options import Options

CHALLENGES = {
    Challenge.TRICKY: "$4 if none of your six dice ends up showing your number of tricks.",
    Challenge.FRIENDLY: "$3 if one of your six dice ends up showing your number of tricks.",
    Challenge.CREATIVE: "$2 for the most tricks and $3 for the fewest, but nothing for a tie.",
    Challenge.BRUTAL: "$5 if you win as many tricks as your bid die shows, or none on a nil bid.",
}
CHALLENGE_LINES = {
    challenge: Phrase(CHALLENGES[challenge], short=short)
    for challenge, short in {
        Challenge.TRICKY: "$4: no die = your tricks",
        Challenge.FRIENDLY: "$3: a die = your tricks",
        Challenge.CREATIVE: "Most tricks $2, fewest $3",
        Challenge.BRUTAL: "$5: bid die = your tricks",
    }.items()
}
SUITS = {
    Suit.BARBARIAN: "Barbarians want the highest value.",
    Suit.ROGUE: "Rogues want the lowest value.",
    Suit.WIZARD: "Wizards want the value nearest 5.",
    Suit.DRUID: "Druids want the second highest value.",
    Suit.PALADIN: "Paladins want the highest value on the leader's size of die.",
}
CRITS = {
    Suit.BARBARIAN: "Rage (Barbarian) turns your die by 1 to 3.",
    Suit.ROGUE: "Sneak (Rogue), before your card, makes you play last.",
    Suit.WIZARD: "Transmute (Wizard) swaps your die for one that you have used.",
    Suit.DRUID: "Entangle (Druid) rerolls the die of someone who has played.",
    Suit.PALADIN: "Defend (Paladin) wins a tie.",
    Suit.BARD: "Improvise (Bard) rerolls your die once or twice.",
}

INITIATIVE = (
    "The richest player leads the round. Those tied, and everyone in round 1, roll a d20: highest "
    "leads, and a tie rolls again."
)
ROUND_START = (
    "Roll your six dice behind your screen. The player on the leader's right deals 8 Mercenaries "
    "each. {quests} Round 1 draws its Challenge, and after that the poorest player picks, with "
    "d20s for a tie. Friendly suits a first game."
)
DRAFT = "Deal 4 Quests each, draft them one at a time, then discard 1 of your 4."
PUBLIC_ROW = "Turn up 6 Quests for both of you, and leave the 2 spare Mercenaries unseen."
SOLO_START = (
    "Roll your dice behind your screen. Take the Bard and 7 Mercenaries: the other 8 are Drakor's "
    "deck. A d6 sets how many tricks to win. Draw 4 Quests and keep 3."
)
SOLO_DEAL = (
    Phrase(
        "Roll your six dice. Shuffle the 15 Mercenaries, and take 7 with your Bard",
        short="Roll 6. Take Bard+7 cards",
    ),
    Phrase(
        "The other 8 are Drakor's deck, face down. Draw 4 Quests and keep 3",
        short="8 are his. 3 of 4 Quests",
    ),
)
DRAKOR = (
    "Drakor leads the top card of his deck, or follows you with a Bard. He rolls all his unused "
    "dice and spends one: by the book, the best for the suit."
)
SLY = "Sly Drakor looks at the die that you led with before he chooses his own."
DIE = "Give the card a die that you have not used this round: as it lies, or rerolled once."
BARD = "A Bard counts as the suit that was led. One who leads names that suit."
QUEST = "Show a Quest once a trick completes it, take what it pays, and discard it."
SHARED_QUEST = QUEST + " If you both complete it at once, it is discarded unpaid."
BID = (
    "In a Brutal round, once, just after a trick, you may lock the die that you played as your "
    "bid. A nil bid, for no tricks, is called before the first trick."
)
SOLO_END = (
    "Claim your last Quests. Hitting the Solo Challenge is worth $5, and every trick that you "
    "miss it by takes $2 off. The purse stops at $0. $25 after three rounds wins."
)
TABLE_END = (
    "Claim your last Quests. Each Bard in your won tricks then pays $1, and the Challenge pays. "
    "The most loot after three rounds wins, and a tie plays on."
)
BOTS = (
    "A bot's cards and dice are the companion's. For each of its plays, put one of its face-down "
    "cards in the trick. The companion counts the Bards that it plays, and keeps its loot."
)
BEST = (
    "A hard bot looks at the trick before it plays. Give the best value among the cards that count "
    "so far, or in a Druid trick the highest."
)
TRUE_CARDS = (
    "The bots get the cards that nobody else holds. Nothing of a hand is shown to the table, and a "
    "bot never sees another seat's."
)
WHY = (
    "A bot weighs its chance of each trick against what the Challenge, the Bards and its goals "
    "would then pay. During play the reasons use only what the whole table has seen."
)
_SPARE_CARDS = "Twice a round you may spend a card for its CRIT. The menu's Rule lists them."
ODDS = "The odds are for the card and its die alone, before any CRIT."
ROLL = "The companion rolls one die in the open, for a reroll, Improvise or Entangle."


def trick(options: Options, led: Suit | None = None) -> str:
    aims = " ".join(SUITS[suit] for suit in ([led] if led else options.suits))
    return (
        f"{aims} Follow suit if you can, or play a Bard: other cards cannot win. A tie goes to "
        "the larger die, then the later play. The winner leads next."
    )


def crits(options: Options) -> str:
    abilities = " ".join(CRITS[suit] for suit in (*options.suits, Suit.BARD))
    return f"Twice a round, on your turn, lay down a card for its CRIT. {abilities}"


def checklist(options: Options) -> list[str]:
    two, suits = len(options.names) == 2, ", ".join(suit.label for suit in options.suits)
    if options.solo:
        return [
            "Take six dice, a screen and 1 Bard.",
            "Give Drakor 6 Bards, face up.",
            "The companion rolls his dice. With real dice, give him a set of six.",
            f"Shuffle {options.each_suit} each of {suits}.",
            "Shuffle the Quests, without 3+ cards or other suits.",
            "Set out the loot. The Challenges stay in the box.",
            "Each round you take 7 of those 15 cards. The other 8, face down, are Drakor's deck.",
            _SPARE_CARDS,
        ]
    bots = ["The companion rolls for a bot, and keeps its loot. It needs no dice or screen."]
    bots += ["Deal a bot its 8 cards face down. Put one in the trick for each play that it makes."]
    bots += ["Keep won tricks face up, so that a bot's cards stay apart and unseen."]
    bots += [] if two else ["At each pass of the Quest draft, discard one card unseen for a bot."]
    return [
        "Each take six dice and a screen.",
        f"Shuffle {options.each_suit} each of {suits} with {options.bards} Bards.",
        f"Shuffle the Quests, without {'3+ cards or other' if two else 'other'} suits.",
        f"Set out the loot and the Challenges{', without Creative' if two else ''}.",
        *(bots if options.bots else ()),
        _SPARE_CARDS,
    ]


# What a first game teaches: how to win, and each kind of step. A lesson fits one OLED screen.


_PLAY = "Put a die on the card that you have not used this round. You may reroll it once."
_FOLLOW = "Follow suit if you can, or play a Bard, which is wild. No other card can win."
_QUEST = "When a trick completes one of your Quests, show it, take its loot and discard it."
_TIE = "A tie goes to a Defend, then to the larger die, and then to the later play."
_VALUE = "Enter what the die shows now. A 0 on the d10 is 10."
_SECRET = "The coach needs to know what you have behind your screen. It keeps none of it."
_ASKED = "Say which values the die is among. The companion asks for no more than it needs."
_REVIEW = "The Review shows what a bot was dealt, and what each trick was worth to it."

LESSONS = {
    # Against Drakor.
    "solo.challenge": "Roll a spare d6. It is the number of tricks that you want this round.",
    "drakor.suit": "Drakor leads the top card of his deck, rolls his unused dice, and picks one.",
    "drakor.dice": "Roll all of Drakor's unused dice. Set aside the one that he then picks.",
    "lead.suit": "The winner leads. Play any card with an unused die, which you may reroll once.",
    "lead.bard": "A Bard leads as any suit. Or Sneak: spend a Rogue as a CRIT, and play last.",
    "lead.value": "Sly Drakor looks at the die that you led with before he picks his own.",
    "trick.winner": "Follow suit if you can, or play a Bard. Add an unused die, and reroll it once "
    "if you like.",
    # A round at a table.
    "round.lead": "The richest player leads. If that is a tie, the highest d20 does.",
    "rolloff.die": "Each tied player rolls a d20. The highest wins, and a tie rolls again.",
    "round.challenge": "A Challenge pays for your number of tricks. Friendly suits a first game.",
    "round.end": "Some Quests count only at the end of a round. Claim those, and discard the rest.",
    "tally.bards": "Each Bard in a player's won tricks pays $1. One spent on a CRIT does not.",
    "tally.match": "The Challenge compares a player's tricks with their dice, or their bid.",
    "quest.pay": _QUEST,
    "quest.owner": _QUEST,
    "bid.seat": "Once a round, lock the die that you just played. Win that many tricks for $5.",
    "bid.value": _VALUE,
    "roll.die": "The companion can roll any one die in the open, for a reroll or a CRIT.",
    "roll.value": _VALUE,
    # A fully tracked play.
    "play.card": _FOLLOW,
    "play.bard": "A Bard who leads names a suit, which the others have to follow.",
    "play.die": _PLAY,
    "play.value": _VALUE,
    "play.rerolled": "The companion knows how this die was first rolled, so say if it changed.",
    "play.extra": "Twice a round, on your turn, you may spend a card from your hand for its CRIT.",
    "crit.which": "Lay the CRIT's card face up in front of your screen. You have two a round.",
    "crit.rage": "Rage turns your die up or down by 1, 2 or 3.",
    "crit.improvise": "Improvise rerolls your die once or twice. The last roll stands.",
    "crit.transmute": "Transmute swaps your die for one that you have used, as it lies.",
    "crit.victim": "Entangle makes someone who has played in this trick reroll their die.",
    "crit.entangle": _VALUE,
    # Beside bots.
    "bot.suit": "Play a card with an unused die, and give its suit. The bot must follow it.",
    "bot.played": "A bot shows its play only in its turn. Say when those before it are done.",
    "bot.best": "A hard bot looks at the trick first. Give the best value that counts so far.",
    "bot.lead-die": "In a Paladin trick, only dice of the leader's size count.",
    "bot.winner": "A face-down card marks a bot's play. Follow suit if you can, or play a Bard.",
    "deal.count": "Count your suits in private. The bots are dealt the cards that are left.",
    "deal.tap": "Hold each of the bot's cards face down on the reader. Nobody is shown them.",
    # From the menu.
    "why.play": "A bot's reasons, from what everyone can see. Its secrets wait for the Review.",
    "review.bot": _REVIEW,
    "review.round": _REVIEW,
    "judge.suit": "The companion works out who won from the suit that was led, and the values.",
    "judge.value": _ASKED,
    "judge.exact": _ASKED,
    "judge.defender": _TIE,
    "judge.die": _TIE,
    "judge.last": _TIE,
    "judge.verdict": "Count it gives the trick to that player, who takes the cards and leads.",
    **dict.fromkeys(
        ("odds.die", "advice.dice", "advice.used", "advice.left", "advice.follow", "advice.suits"),
        _SECRET,
    ),
}


def goal(options: Options) -> list[Page]:
    if options.solo:
        win = "Have $25 after 3 rounds of 6 tricks. Quests pay what they say."
        loot = "A d6 sets how many tricks to win. Exactly that pays $5, less $2 for each one off."
    else:
        win = "Have the most loot after 3 rounds of 6 tricks."
        loot = "Your Quests pay, the round's Challenge pays, and each Bard that you win pays $1."
    aims = {**AIMS, Suit.PALADIN: "top, on same die"}
    suits = [Text(f"{suit.label}: {aims[suit]}") for suit in options.suits]
    trick = Text("Each plays a card and a die. The suit led wants:")
    return [
        Page("How to win", (Text(win),), key="goal.win"),
        Page("A trick", (trick, *suits), key="goal.trick"),
        Page("Loot", (Text(loot),), key="goal.loot"),
    ]
