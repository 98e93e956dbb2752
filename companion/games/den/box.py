"""What the owner tells us about their copy: the board's values, and tagged Fence cards."""

from collections.abc import Mapping

from companion.engine.box import Box, BoxField, CardKind, Facts
from companion.engine.errors import Malformed
from companion.engine.grammar import either, read_number
from companion.engine.prompts import Choice, Choose, Dialogue, Number
from companion.engine.setup import Setup
from companion.games.den.moves import Bonus, FenceType, Treasure

MOST_PRESTIGE = 30
SCHEME_WORTH = "schemes.worth"
_PRESTIGE = range(MOST_PRESTIGE + 1)


def bonus_key(kind: FenceType) -> str:
    return f"majorities.{kind}"


def witch_key(treasure: Treasure) -> str:
    return f"witch.{treasure}"


FIELDS = (
    *(BoxField(bonus_key(k), f"Most {k.plural}", "Fence bonuses", _PRESTIGE) for k in FenceType),
    *(BoxField(witch_key(t), t.title(), "The Witch pays", _PRESTIGE) for t in Treasure),
    BoxField(SCHEME_WORTH, "A set, if every Scheme pays the same", "Schemes", _PRESTIGE),
)


def prepare(setup: Setup, box: Box) -> Dialogue[Mapping[str, str]]:
    """Ask nothing: a bonus that the box lacks is asked for when somebody wins it."""
    yield from ()
    if any(bonus_key(kind) not in box for kind in FenceType):
        return {}
    return {"majorities": ", ".join(f"{kind}={box[bonus_key(kind)]}" for kind in FenceType)}


def read_majorities(items: list[str]) -> tuple[Bonus, ...]:
    """read_majorities(["noble=5", "agent=4", ...]), with all seven types."""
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


def fence_types() -> list[Choice[FenceType]]:
    return [Choice(kind.title(), kind, tap=f"fence={kind}") for kind in FenceType]


def _teach(box: Box) -> Dialogue[Facts]:
    kind = yield from Choose("Which Fence?", fence_types(), rule="Its type is at the top right.")
    prestige = yield from Number(
        "Its Prestige?", 0, MOST_PRESTIGE, 5, rule="What the card pays for its Treasures."
    )
    return {"fence": str(kind), "prestige": str(prestige)}


def _describe(facts: Facts, box: Box) -> str:
    if facts["fence"] not in list(FenceType):
        raise Malformed(f"A Fence is {either(FenceType)}")
    if facts.get("prestige", "") not in map(str, _PRESTIGE):
        raise Malformed(f"A Fence needs its prestige, from 0 to {MOST_PRESTIGE}")
    return f"{facts['fence'].title()}, {facts['prestige']} Prestige"


FENCE_CARD = CardKind("fence", "Fence", _teach, _describe)
