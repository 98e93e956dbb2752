"""The lessons of guided solo, where every term and every move of the cardboard is new.

They scroll on the OLED, which lets the screens that they explain stay brief in later games.
"""

from companion.engine.phrase import Phrase, short
from companion.games.eldris.options import HouseRules

_FOES = (
    "Fan 3 Townsfolk face up, without reading the lower two: show only the Trait in the top left"
    " corner of each. This is the Foes' Stack. Its top card is a new Rival, and the other two are"
    " hidden Threats."
)
_DEALT_FOES = (
    "The next screen names 3 Targets and a new Rival, and gives the Traits of 2 hidden Threats."
)
_TRAITS = Phrase("", short="Each Trait is cut to 3 letters, such as STR for Strength.")
_SLIPS = (
    "Roll the 3 Slip Dice. Each die must slip one card of the Trait that it shows: swap that card"
    " with the one above, below, left or right of it. Tokens go with their cards."
)
_AIM = "Try to end next to Targets, with no Rival next to them or to you."
_THEN = (
    "Then press Wager to bet $1 that a card next to you is a Threat, or else Unmask to find out"
    " who the Threats are."
)


def _lesson(*paragraphs: str) -> Phrase:
    full = [text for text in paragraphs if text]
    brief = filter(None, map(short, paragraphs))
    return Phrase("\n".join(full), short="\n".join(brief), spoken=" ".join(full))


def guided_lessons(house: HouseRules) -> dict[str, str]:
    return {
        "set-up": _components(house),
        "cutpurse": _cutpurse(house),
        "turn.guide": _turn(house),
        **dict.fromkeys(("wagers.count", "wagers.won"), _WAGERS),
        "theft.rivals": _rivals_rob(house),
        "theft.player": _YOU_ROB,
    }


def _components(house: HouseRules) -> str:
    return _lesson(
        "The box has two decks of the same 24 people. Each person has one of six Traits, which the"
        " dice show too.",
        "The Characters are dark on the back. They are laid out as the Square, where you play.",
        "The Townsfolk are the other deck. It lies face down, and you draw from it to learn who is"
        " who."
        if house.cardboard
        else "The Townsfolk are the other deck. Leave it in the box: the companion deals for you.",
        "Keep the coins and tokens near."
        + (" A Sigil is a token that starts active side up." if house.sigil else ""),
    )


def _cutpurse(house: HouseRules) -> str:
    drawn = (
        "Keep its Townsfolk card in front of you. The Targets' cards lie face up above the Square,"
        " as the Display."
    )
    return _lesson(
        "Your Cutpurse is the Character that you play all game. Targets are those whom you and the"
        " Rivals try to rob.",
        "Pick your Cutpurse from 3 cards. One that starts near the other two is handy.",
        drawn if house.cardboard else "",
        "A token always goes on the Character of that name in the Square.",
    )


def _turn(house: HouseRules) -> str:
    refill = "Draw until there are 3 Targets, each with its token."
    marks = (
        " Those tokens have a Threat side too. Put a Threat token on every free Character of the"
        " Threats' Traits. A free one is face up and has no token."
        if house.threats_listed
        else " In this game, work out for yourself who the Threats could be."
    )
    sigil = "Once, you may flip your Sigil to reroll any dice. " if house.sigil else ""
    return _lesson(
        *((refill, _FOES) if house.cardboard else (_DEALT_FOES, _TRAITS)),
        f"Put a Rival token on the new Rival.{marks}",
        _SLIPS,
        f"{sigil}If two dice match, press Doubles for an ability before you slip.",
        _AIM,
        _THEN,
        "Do all this once a round. From now on, the screen only sums it up.",
    )


_WAGERS = _lesson(
    "A Wager is $1 of yours, put on a Threat token next to your Cutpurse. Place every Wager before"
    " you look.",
    "Then spread the Foes' Stack, so that you can read its two hidden cards. A Wager on one of"
    " them is right, and returns $3. Any other is lost.",
)


def _rivals_rob(house: HouseRules) -> str:
    spread = "Spread the Foes' Stack to read its two hidden cards. " if house.cardboard else ""
    tokens = (
        "Flip their tokens to the Rival side, and take every other Threat token off."
        if house.threats_listed
        else "Give each a Rival token."
    )
    discard = " Discard its card from the Display." if house.cardboard else ""
    return _lesson(
        f"{spread}The two Threats now become Rivals for the rest of the game. {tokens}",
        "One that has your Wager is caught instead. Turn it dark, which means face down with no"
        " token. A dark card can still slip.",
        "The Rivals rob first. For each Target above, below, left or right of any Rival, press"
        " where that Target stands. Press No when none is left.",
        f"Give the Rivals their coins from the supply, and turn that Target dark.{discard}",
    )


_YOU_ROB = _lesson(
    "Now you rob each Target next to your Cutpurse. Press where it stands, take the coins from the"
    " supply and turn it dark. Diagonals count only if doubles gave you Strength.",
    "When none is left, say whether a Rival is next to you. If so, you pay the Rivals $1.5 as Stiff"
    " Competition, but you never go below $0.",
)
