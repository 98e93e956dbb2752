"""Thieves Den's headers, the Magistrate's house rules, and the ladder that they make."""

from collections.abc import Mapping

from companion.engine.box import Box
from companion.engine.errors import Malformed
from companion.engine.frozen import evolve
from companion.engine.ledger import Track
from companion.engine.setup import BadHeader, HouseRule, Level, Rung, Setup
from companion.engine.words import either, read_number
from companion.games.den.components import FenceType

MAJORITIES = "majorities"
FOLLOW = "follow"

HEAD_START = HouseRule(
    "head-start",
    "Head start",
    {"0": "None", **{str(n): f"{n} Prestige" for n in (3, 6, 9)}},
    "Where each bot's Score Marker starts.",
    for_bots=True,
)
STASH = HouseRule(
    "stash",
    "Stash",
    {"0": "As its level", "-3": "3 less Loot", "-1": "1 less Loot", "2": "2 more Loot"},
    "Changes each bot's Loot in every round.",
    for_bots=True,
)


def _rung(level: Level, head_start: int = 0, stash: int = 0) -> Rung:
    about, terms = [f"{level.title()} Magistrate"], {}
    if head_start:
        about.append(f"{head_start} Prestige ahead")
        terms[HEAD_START.key] = str(head_start)
    if stash:
        about.append(f"{STASH.choices[str(stash)]} a round")
        terms[STASH.key] = str(stash)
    return Rung(", ".join(about), terms, (level,))


LADDER = (
    _rung(Level.EASY, stash=-3),
    _rung(Level.EASY, stash=-1),
    _rung(Level.EASY),
    _rung(Level.EASY, head_start=3),
    _rung(Level.NORMAL),
    _rung(Level.NORMAL, head_start=3),
    _rung(Level.HARD),
    _rung(Level.HARD, head_start=3),
    _rung(Level.HARD, head_start=6),
    _rung(Level.HARD, head_start=9, stash=2),
)


def bonus_key(kind: FenceType) -> str:
    """Where the box keeps a majority's bonus."""
    return f"majorities.{kind}"


def with_bots(setup: Setup) -> Setup:
    return evolve(setup, track=Track.GUIDE)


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


def read_majorities(items: list[str]) -> dict[FenceType, int]:
    """From the header's items, such as "noble=5". All seven types have to be there."""
    bonuses: dict[FenceType, int] = {}
    for item in items:
        word, _, number = item.partition("=")
        if word not in list(FenceType) or not number:
            raise Malformed(f"Expected noble=5 or the like, for {either(FenceType)}: {item[:24]}")
        kind, prestige = FenceType(word), read_number(number)
        if kind in bonuses:
            raise Malformed(f"The bonus for {kind.plural} is given twice")
        if prestige < 0:
            raise Malformed(f"The bonus for {kind.plural} cannot be below 0")
        bonuses[kind] = prestige
    if missing := [kind for kind in FenceType if kind not in bonuses]:
        raise Malformed(f"majorities gives no bonus for {either(missing)}")
    return {kind: bonuses[kind] for kind in FenceType}
