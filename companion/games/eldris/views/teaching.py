"""How to win, and what each step says the first time that it is met."""

from companion.engine.ledger import Track
from companion.engine.views import Page, Text
from companion.games.eldris.options import HouseRules
from companion.games.eldris.views.guided_lessons import guided_lessons

_LOOT = "A Target pays $2 in a corner, $1.5 on an edge, else $1."


def _pages(**texts: tuple[str, str]) -> list[Page]:
    return [Page(title, (Text(text),), key=f"goal.{key}") for key, (title, text) in texts.items()]


SOLO_GOAL = _pages(
    win=(
        "How to win",
        "You and your Rivals rob Targets in a grid of cards. End round 4 with at least as many"
        " coins as all of them.",
    ),
    thefts=(
        "Stealing",
        "Swap cards to get next to a Target, not diagonal. It pays $2 in a corner, $1.5 on an"
        " edge, else $1. The Rivals rob first.",
    ),
    threats=(
        "Threats",
        "Each round 2 hidden Threats become Rivals. Wager $1 on a neighbour: a real one leaves,"
        " and pays you $3.",
    ),
)

GROUP_GOAL = _pages(
    win=(
        "How to win",
        "Be first to $8. You are a secret card, your Cutpurse. Move it next to a Target to steal.",
    ),
    turn=(
        "A turn",
        "Roll 3 dice. For each, swap a card of that Trait with a neighbour. Then steal, Reveal or"
        " pass.",
    ),
    reveal=(
        "Reveals",
        "Name another player's Cutpurse that is next to yours, for up to $3. If wrong, you show"
        " your own.",
    ),
)

_DOUBLES = (
    "Two matching dice give that Trait's ability, and three give any. Or they turn a spent Sigil"
    " active again."
)
_DICE = {
    "dice.roll": "Roll the Slip Dice, and enter the Trait that each shows.",
    "sigil.dice": "Your Sigil rerolls any dice, once. It is then spent, until doubles reset it.",
    **dict.fromkeys(("ability.which", "ability.about", "ability.text"), _DOUBLES),
}

GROUP_LESSONS = {
    **_DICE,
    "group.who": "Play on the table. When someone steals or Reveals, press their name. A pass needs"
    " no press.",
    **dict.fromkeys(
        ("group.where", "theft.place"),
        f"{_LOOT} It must be next to the Cutpurse: diagonal only with Strength.",
    ),
    "group.roller": "The companion can roll the Slip Dice for any player.",
    "group.turn": "For each die, swap a card of that Trait with a neighbour. Then steal from a"
    " Target next to you, Reveal or pass.",
    **dict.fromkeys(
        ("reveal.accused", "reveal.verdict"),
        "Touch a card next to your Cutpurse, and say whose Cutpurse you think it is.",
    ),
    "group.stalled": "With no Targets left to draw, the game may need ending by hand.",
}

_SOLO_LESSONS = {
    **_DICE,
    "square.source": "The Square is the 24 Characters, 6 by 4. Play on the screen alone, or enter"
    " the one on your table.",
    "square.card": "Give the cards row by row. Columns are a to f, and rows 1 to 4 from the top.",
    "cutpurse": "Your Cutpurse is the character that you play all game. Of 3 cards, the 2 that you"
    " leave are Targets.",
    "target": "Turn up Townsfolk until there are 3 Targets, and put a Target token on each.",
    "foes.rival": "Draw 3 Townsfolk and fan them, so that the lower two show only their Traits. The"
    " top one is a new Rival.",
    "foes.trait": "The lower two are Threats. Any free card of their Traits could be one.",
    "turn.slip": "Each die moves one card with its mark. The Sigil rerolls once. Doubles give an"
    " ability, or reset the Sigil.",
    **dict.fromkeys(
        ("slip.card", "slip.step"),
        "Pick a card with a die's mark, then the neighbour that it swaps with. Spend all 3 dice.",
    ),
    **dict.fromkeys(
        ("dexterity.card", "dexterity.step", "dexterity.again"),
        "Dexterity moves any one card a step or two, before you spend the dice.",
    ),
    **dict.fromkeys(
        ("wisdom.first", "wisdom.second"),
        "Wisdom swaps any two cards of one Trait, before you spend the dice.",
    ),
    "deck.top": "Look at the top card of the Townsfolk deck. It cannot be a Threat this round.",
    "intelligence.back": "You drew a fourth Target. Any one of the four goes back into the deck.",
    "constitution": "By your house rule, your Cutpurse changes roles with a Target.",
    "turn.nick": "Wager on any Threats next to you. Unmask then shows who they were, and the thefts"
    " follow.",
    "wager.card": "A Wager is $1 on a Threat token next to your Cutpurse. A real Threat returns $3"
    " and leaves.",
    "wager.returned": "A Wager is only for a card that could be a Threat.",
    "unmask.threat": "Spread the Foes' Stack, and say who the hidden cards are.",
    **dict.fromkeys(
        ("theft.robbed", "theft.spared"),
        "Say which Targets were robbed, so that new ones can be drawn in their place.",
    ),
    "target.gone": "Say which Targets were robbed while you played on alone.",
}


def solo_lessons(house: HouseRules, track: Track) -> dict[str, str]:
    """A full game needs the guided lessons too, since it may drop to guide."""
    lessons = {**_SOLO_LESSONS, **guided_lessons(house)}
    if track is Track.FULL and not house.cardboard:  # It is played with no cards.
        del lessons["set-up"]
        lessons["cutpurse"] = _SOLO_LESSONS["cutpurse"]
    return lessons
