"""The lines that a game with the Magistrate adds. Each says what was done, and never why."""

from dataclasses import dataclass
from enum import StrEnum, auto

from companion.engine.moves import GUIDE_ONLY, Move, Seat
from companion.games.den.components import FenceType, Treasure

# What it can be ordered to do. These are clauses of `order` and `cannot`.


@dataclass(frozen=True)
class Steal(Move):
    """From this place in the owner's row, or the next free one. With no owner, it is a spare."""

    verb = "steal"
    place: int
    owner: Seat | None = None


@dataclass(frozen=True)
class Burgle(Move):
    verb = "burgle"


@dataclass(frozen=True)
class Fence(Move):
    """The best-paying Fence that wants no more Treasures than `limit`."""

    verb = "fence"
    limit: int
    favoured: tuple[FenceType, ...] = ()


@dataclass(frozen=True)
class Power(Move):
    verb = "power"


@dataclass(frozen=True)
class Witch(Move):
    verb = "witch"
    treasure: Treasure
    prestige: int


@dataclass(frozen=True)
class Pass(Move):
    verb = "pass"


@dataclass(frozen=True)
class Took(Move):
    """The Fence that an order came to."""

    verb = "took"
    size: int
    prestige: int


Action = Steal | Burgle | Fence | Power | Witch | Pass

# Its own lines.


@dataclass(frozen=True)
class Draft(Move):
    """The Instants among its three cards, and its allowance for the round."""

    verb = "draft"
    tracks = GUIDE_ONLY
    report = True
    seat: Seat
    instants: int
    thieves: int
    loot: int = 0


@dataclass(frozen=True)
class Order(Move):
    verb = "order"
    tracks = GUIDE_ONLY
    report = reveals = True
    action: Action
    took: Took | None = None


@dataclass(frozen=True)
class Cannot(Move):
    """An order that the table could not carry out. The turn goes on, with another."""

    verb = "cannot"
    tracks = GUIDE_ONLY
    report = reveals = True
    action: Steal | Fence | Power


# A person's turn, beside `gain` and `pass`.


@dataclass(frozen=True)
class Acted(Move):
    verb = "acted"
    tracks = GUIDE_ONLY


@dataclass(frozen=True)
class Visit(Move):
    """A Steal from one of this Magistrate's Locations."""

    verb = "visit"
    tracks = GUIDE_ONLY
    seat: Seat


class Spoil(StrEnum):
    LOOT = auto()
    THIEF = auto()


@dataclass(frozen=True)
class Rob(Move):
    """What a Location takes from a Magistrate. The Steal itself is the next line."""

    verb = "rob"
    tracks = GUIDE_ONLY
    seat: Seat
    spoil: Spoil


@dataclass(frozen=True)
class Twice(Move):
    """The Power tile for two actions, which are the next two lines."""

    verb = "twice"
    tracks = GUIDE_ONLY


MOVES = (Draft, Order, Cannot, Acted, Visit, Rob, Twice)
