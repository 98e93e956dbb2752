"""The rule for each step, the text of each ability, and how to set the table up."""

from companion.engine.phrase import Phrase
from companion.games.eldris.components.cards import Trait
from companion.games.eldris.components.square import COINS
from companion.games.eldris.options import HouseRules
from companion.games.eldris.state.group import SHADOWS_FROM
from companion.games.eldris.state.solo import SoloState

SQUARE_RULE = "The 24 characters lie face up in four rows of six. Give them row by row."
CUTPURSE_RULE = "Of three cards drawn, one is you for the whole game. The others become Targets."
TARGET_RULE = "The Display is refilled to three Targets, which you and the Rivals both hunt."
FOES_RULE = (
    "Three cards form the Foes' Stack. The top one is a new Rival. Of the two Threats beneath it"
    " you may see only the Traits."
)
TOKENS_RULE = "Any face-up Character of those Traits that has no token could be a Threat."
DRAW_RULE = "A card seen on top of the deck is not in the Stack, so it is no Threat."
UNMASK_RULE = "Spread the Stack. A Threat under your Wager leaves; any other becomes a Rival."
TURN_RULE = (
    "Roll, and spend each die to swap a card of its Trait with an orthogonal neighbour. Then steal"
    " from one Target next to your Cutpurse, try to Reveal a Cutpurse next to yours, or pass."
    " End your turn with $8 to win."
)
REVEAL_RULE = (
    "Point at a character next to your Cutpurse and name its player. If you are right you take $2,"
    " and up to $1 from them. If you are wrong you show everyone your own Cutpurse."
)
PLACE_RULE = (
    "A Target pays by where it stands: $2 in a corner, $1.5 on an edge and $1 in the centre."
    " Its card then turns dark."
)
THEFT_RULE = (
    "Rivals go first, and rob each Target that is orthogonally next to any of them. You then rob"
    " those left that are next to your Cutpurse, with Strength diagonally too."
)
STIFF_RULE = "If any Rival is orthogonally next to your Cutpurse, you pay the Rivals up to $1.5."
COUNT_RULE = "A Wager costs $1. One on a real Threat returns $3, and that Threat leaves the game."
SLIP_RULE = (
    "Each die moves one card of its Trait, dark or not: the card changes places with the one above,"
    " below, left or right of it. Spend all three."
)
WAGER_RULE = (
    "You may put $1 on any Threat-marked neighbours of your Cutpurse. A real Threat returns $3 and"
    " leaves the Square. A wrong Wager is lost."
)
PUT_BACK_RULE = "Any one of the four goes back into the deck, which is then shuffled."
GONE_RULE = "A Target that was robbed while you played on alone has left the game."
STALLED_RULE = (
    "With the deck empty, nobody may be able to reach $8. The richest thief still in wins."
)
DOUBLES_RULE = (
    "Doubles either reset a spent Sigil or give that Trait's ability, and triples give any one"
    " ability. All three dice still have to be spent on slips."
)
ROLL_RULE = "Roll all three Slip Dice. Each will move one card of the Trait that it shows."
SIGIL_RULE = "Spend your Sigil to reroll any of the dice, once. The new faces stand."

_EVERYWHERE = {
    "dex": "Before slipping, move any one card a step, or two steps.",
    "wis": "Before slipping, swap any two cards that share a Trait.",
    "cha": "Look at the deck's top card, and leave it there.",
}
_SECRET_STRENGTH = "This turn you may steal or Reveal on a diagonal. Never say whether you did."
_PUBLIC_TARGETS = "Draw a fourth Target into the Display, then shuffle any one of them back."
_PRIVATE_TARGETS = {
    **_EVERYWHERE,
    "str": _SECRET_STRENGTH,
    "con": "Take up your three cards, and secretly choose afresh which is your Cutpurse.",
    "int": "Draw a third Target in secret, then shuffle any one of the three back.",
}
_WITH_SHADOWS = {
    **_EVERYWHERE,
    "str": _SECRET_STRENGTH,
    "con": "Secretly choose afresh which of your two cards leads. No use once you are Revealed.",
    "int": _PUBLIC_TARGETS,
}
_SOLO = {
    **_EVERYWHERE,
    "str": "This round you also rob Targets on your diagonals.",
    "con": "It does nothing in solo, which has no second Cutpurse.",
    "cha": "Look at the deck's top card, and leave it there. Take any Threat token off that card.",
    "int": f"{_PUBLIC_TARGETS} Move the tokens to match.",
}
_LAY_OUT = Phrase(
    "Shuffle the Characters and deal them face up, 6 wide and 4 high.",
    short="Deal the Characters face up, 6 by 4.",
)
_MAP = ("Frame: you. Dots: a Rival. Line: a Target. Question mark: a Threat.",)


def solo_abilities(house: HouseRules) -> dict[Trait, str]:
    texts = dict(_SOLO)
    if house.one_diagonal:
        texts["str"] = "This round you also rob the richest Target on your diagonals."
    if house.diagonal_wagers:
        texts["str"] += " You may Wager there too."
    if house.constitution_swaps:
        texts["con"] = "A Target becomes your Cutpurse, and your Cutpurse a Target."
    return texts


def group_abilities(*, shadows: bool) -> dict[Trait, str]:
    return _WITH_SHADOWS if shadows else _PRIVATE_TARGETS


def solo_checklist(start: SoloState) -> list[str]:
    house = start.house
    if start.full and not house.cardboard:
        return ["No cards are needed.", *_MAP]
    mine, theirs = house.purses
    take = ["the dice", *(["a Sigil"] if house.sigil else []), *(["$1"] if mine else [])]
    steps = [_LAY_OUT, f"Take {', '.join(take)}."]
    if theirs:
        steps.append(f"Give the Rivals {COINS.show(theirs)}.")
    steps.append("Shuffle the Townsfolk." if house.cardboard else "Box the Townsfolk.")
    return [*steps, *_MAP] if start.full else steps


def group_checklist(players: int) -> list[str]:
    if players >= SHADOWS_FROM:
        deal = ["Turn up 3 Townsfolk as Targets.", "Deal 2 each: a Cutpurse and a Shadow."]
    else:
        deal = ["Deal 3 Townsfolk each. In secret, pick a Cutpurse and 2 Targets."]
    return [_LAY_OUT, *deal, "Take a Sigil each."]
