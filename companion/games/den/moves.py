"""The words of Thieves Den, and the lines of its record."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal

from companion.engine.moves import Move, Seat


class FenceType(StrEnum):
    NOBLE = auto()
    AGENT = auto()
    COLLECTOR = auto()
    WARLOCK = auto()
    MERCENARY = auto()
    PEDDLER = auto()
    TINKERER = auto()

    @property
    def plural(self) -> str:
        return "Mercenaries" if self is FenceType.MERCENARY else f"{self.title()}s"


class Treasure(StrEnum):
    TOME = auto()
    JEWEL = auto()
    ARTIFACT = auto()
    FOSSIL = auto()
    POTION = auto()


class Effect(StrEnum):
    """What a Power tile does to the score or the turn."""

    PRESTIGE = auto()
    AGAIN = auto()
    TWICE = auto()


class Tile(StrEnum):
    """The Power tiles that their Effect alone does not tell apart. The box gives them no names."""

    CROWD = auto()
    REFRESH = auto()
    SCOUT = auto()
    OWNER = auto()
    TREASURE = auto()
    THIEVES = auto()
    TRADE = auto()
    RECALL = auto()
    SHIFT = auto()
    SWAP = auto()


# A full game.


@dataclass(frozen=True)
class Steal(Move):
    verb = "steal"


@dataclass(frozen=True)
class Burgle(Move):
    verb = "burgle"


@dataclass(frozen=True)
class Recruit(Move):
    verb = "recruit"


@dataclass(frozen=True)
class Fence(Move):
    verb = "fence"
    type: FenceType | Literal["none"]
    prestige: int


@dataclass(frozen=True)
class Witch(Move):
    verb = "witch"
    treasure: Treasure
    prestige: int


@dataclass(frozen=True)
class Power(Move):
    verb = "power"
    effect: Effect | None = None
    tile: Tile | None = None


@dataclass(frozen=True)
class Pass(Move):
    verb = "pass"


# A guided game.


@dataclass(frozen=True)
class Gain(Move):
    """Prestige from a Fence or a Power tile or, with a Treasure, from the Witch."""

    verb = "gain"
    seat: Seat
    prestige: int
    treasure: Treasure | None = None


@dataclass(frozen=True)
class Cleanup(Move):
    verb = "cleanup"


@dataclass(frozen=True)
class Most(Move):
    """Who alone has the most Fences of a type, if anyone has."""

    verb = "most"
    type: FenceType
    seat: Seat | None = None


# Both levels.


@dataclass(frozen=True)
class Scouted(Move):
    verb = "scouted"


@dataclass(frozen=True)
class Direction(Move):
    verb = "direction"
    seat: Seat


@dataclass(frozen=True)
class Bonus(Move):
    """What the board pays for a majority, where the header does not say."""

    verb = "bonus"
    type: FenceType
    prestige: int


@dataclass(frozen=True)
class Scheme(Move):
    verb = "scheme"
    seat: Seat
    sets: int
    worth: int


@dataclass(frozen=True)
class Tokens(Move):
    verb = "tokens"
    seat: Seat
    count: int


ACTIONS = (Steal, Burgle, Recruit, Fence, Witch, Power, Pass)
GUIDED = (Gain, Cleanup, Most)
MOVES = (*ACTIONS, *GUIDED, Scouted, Direction, Bonus, Scheme, Tokens)
