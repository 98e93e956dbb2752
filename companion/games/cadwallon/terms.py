"""What a game is played under: its gangs, its Adventure and the values on the owner's cards."""

from dataclasses import dataclass

from companion.engine.errors import Malformed
from companion.engine.grammar import either, read_number
from companion.engine.ledger import Track
from companion.engine.setup import BadHeader, HouseRule, Setup
from companion.games.cadwallon.components import Gang

DUCATS = HouseRule(
    "ducats",
    "Ducats",
    {"hidden": "Hidden", "open": "Open"},
    about="The Guild keeps ducats hidden until the end.",
)
LIMITS = {
    "adventure": range(1, 9),
    "rounds": range(1, 21),
    "alarm": range(1, 21),
    "sleep": range(1, 7),
    "combat": range(1, 7),
    "movement": range(1, 13),
    "mind": range(1, 7),
}
DEFAULTS = {
    "adventure": 1,
    "rounds": 7,
    "alarm": 5,
    "sleep": 6,
    "combat": 2,
    "movement": 4,
    "mind": 4,
}
HEADERS = ("gangs", *LIMITS)


@dataclass(frozen=True, slots=True)
class Terms:
    names: tuple[str, ...]
    gangs: tuple[Gang, ...]
    """In seat order. A guided game needs none."""
    adventure: int
    rounds: int
    alarm: int
    sleep: int
    combat: int
    movement: int
    mind: int

    @property
    def has_treasury(self) -> bool:
        return self.adventure == 1


def read_terms(setup: Setup) -> Terms:
    gangs: tuple[Gang, ...] = setup.read("gangs", _gangs, ())
    count = len(setup.players)
    if len(gangs) != count and (setup.track is Track.FULL or "gangs" in setup.terms):
        example = ", ".join(list(Gang)[:count])
        raise BadHeader("gangs", f"The header needs a gang for each player, as in gangs: {example}")
    terms = Terms(setup.players, gangs, **{key: _number(setup, key) for key in LIMITS})
    if terms.adventure != 1 and not {"rounds", "alarm"} <= setup.terms.keys():
        raise BadHeader("adventure", f"Adventure {terms.adventure} needs its rounds and its alarm")
    if terms.alarm > terms.rounds:
        key = "alarm" if "alarm" in setup.terms else "rounds"
        raise BadHeader(key, f"The alarm in round {terms.alarm} comes after the last round")
    return terms


def _gangs(words: list[str]) -> tuple[Gang, ...]:
    for word in words:
        if word not in list(Gang):
            raise Malformed(f"{word[:24]} is not a gang: use {either(Gang)}")
        if words.count(word) > 1:
            raise Malformed(f"Two players cannot both lead {word}")
    return tuple(map(Gang, words))


def _number(setup: Setup, key: str) -> int:
    def parse(items: list[str]) -> int:
        allowed = LIMITS[key]
        if len(items) != 1 or (number := read_number(items[0])) not in allowed:
            raise Malformed(f"{key} is a whole number from {allowed[0]} to {allowed[-1]}")
        return number

    return setup.read(key, parse, DEFAULTS[key])
