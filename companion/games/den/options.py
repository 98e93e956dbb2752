"""Thieves Den's headers: the board's bonus for each majority, and whether play is followed."""

from collections.abc import Mapping

from companion.engine.box import Box
from companion.engine.errors import Malformed
from companion.engine.grammar import either, read_number
from companion.engine.setup import BadHeader, Setup
from companion.games.den.components import FenceType
from companion.games.den.moves import Bonus

MAJORITIES = "majorities"
FOLLOW = "follow"


def bonus_key(kind: FenceType) -> str:
    """Where the box keeps a majority's bonus."""
    return f"majorities.{kind}"


def majorities_header(box: Box) -> Mapping[str, str]:
    """The header takes all seven bonuses or none."""
    if any(bonus_key(kind) not in box for kind in FenceType):
        return {}
    return {MAJORITIES: ", ".join(f"{kind}={box[bonus_key(kind)]}" for kind in FenceType)}


def is_followed(setup: Setup) -> bool:
    """If not, the companion opens by asking for the totals of a finished game."""
    word = setup.terms.get(FOLLOW, "yes")
    if word not in ("yes", "no"):
        raise BadHeader(FOLLOW, f"{FOLLOW} is yes or no, not {word[:24] or 'nothing'}")
    return word == "yes"


def read_majorities(items: list[str]) -> tuple[Bonus, ...]:
    """From the header's items, such as "noble=5". All seven types have to be there."""
    bonuses: dict[FenceType, Bonus] = {}
    for item in items:
        word, _, number = item.partition("=")
        if word not in list(FenceType) or not number:
            raise Malformed(f"Expected noble=5 or the like, for {either(FenceType)}: {item[:24]}")
        kind, prestige = FenceType(word), read_number(number)
        if kind in bonuses:
            raise Malformed(f"The bonus for {kind.plural} is given twice")
        if prestige < 0:
            raise Malformed(f"The bonus for {kind.plural} cannot be below 0")
        bonuses[kind] = Bonus(kind, prestige)
    if missing := [kind for kind in FenceType if kind not in bonuses]:
        raise Malformed(f"majorities gives no bonus for {either(missing)}")
    return tuple(bonuses[kind] for kind in FenceType)
