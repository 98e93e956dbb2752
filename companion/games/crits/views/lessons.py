"""What a first game teaches: how to win, and each kind of step. A lesson fits one OLED screen."""

from companion.engine.views import Page, Text
from companion.games.crits.components import AIMS, Suit
from companion.games.crits.options import Options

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
