"""The lines of a Thieves Den record."""

from dataclasses import dataclass
from typing import Literal

from companion.engine.moves import FULL_ONLY, GUIDE_ONLY, Change, Move, Seat
from companion.games.den.components import POWER_TILES, Effect, FenceType, PowerTile, Tile, Treasure
from companion.games.den.moves import orders

# A full game.


@dataclass(frozen=True)
class Steal(Move):
    verb = "steal"
    tracks = FULL_ONLY


@dataclass(frozen=True)
class Burgle(Move):
    verb = "burgle"
    tracks = FULL_ONLY


@dataclass(frozen=True)
class Recruit(Move):
    verb = "recruit"
    tracks = FULL_ONLY


@dataclass(frozen=True)
class Fence(Move):
    """A sale. The type is "none" if the card is a rival's, who keeps it."""

    verb = "fence"
    tracks = FULL_ONLY
    reported = ("type", "prestige")
    type: FenceType | Literal["none"]
    prestige: int


@dataclass(frozen=True)
class Witch(Move):
    verb = "witch"
    tracks = FULL_ONLY
    reported = ("prestige",)
    treasure: Treasure
    prestige: int


@dataclass(frozen=True)
class Power(Move):
    verb = "power"
    tracks = FULL_ONLY
    effect: Effect | None = None
    tile: Tile | None = None

    @property
    def power_tile(self) -> PowerTile | None:
        """The tile that this line names, if it says enough to tell."""
        fits = (t for t in POWER_TILES if t.tile is self.tile and self.effect in t.effects)
        return next(fits, None)


@dataclass(frozen=True)
class Pass(Move):
    verb = "pass"
    tracks = FULL_ONLY


# A guided game.


@dataclass(frozen=True)
class Gain(Move):
    """Prestige from a Fence or a Power tile or, with a Treasure, from the Witch."""

    verb = "gain"
    tracks = GUIDE_ONLY
    reported = ("prestige",)
    seat: Seat
    prestige: int
    treasure: Treasure | None = None


@dataclass(frozen=True)
class Cleanup(Move):
    verb = "cleanup"
    tracks = GUIDE_ONLY
    report = True


@dataclass(frozen=True)
class Most(Move):
    """Who alone has the most Fences of a type, if anyone has."""

    verb = "most"
    tracks = GUIDE_ONLY
    report = reveals = True
    type: FenceType
    seat: Seat | None = None


# Both tracks.


@dataclass(frozen=True)
class Scouted(Move):
    verb = "scouted"
    report = reveals = True


@dataclass(frozen=True)
class Location(Move):
    """Prestige that a Location or an Instant gives or takes. The Steal is a line of its own."""

    verb = "location"
    report = True
    seat: Seat
    change: Change


@dataclass(frozen=True)
class Direction(Move):
    verb = "direction"
    report = True
    seat: Seat


@dataclass(frozen=True)
class Bonus(Move):
    """What the board pays for a majority, where the header does not say."""

    verb = "bonus"
    report = True
    type: FenceType
    prestige: int


@dataclass(frozen=True)
class Scheme(Move):
    verb = "scheme"
    report = reveals = True
    seat: Seat
    sets: int
    worth: int


@dataclass(frozen=True)
class Tokens(Move):
    verb = "tokens"
    report = True
    seat: Seat
    count: int


ACTIONS = (Steal, Burgle, Recruit, Fence, Witch, Power, Pass)
MOVES = (
    *(*ACTIONS, Gain, Cleanup, Most),
    *(Scouted, Location, Direction, Bonus, Scheme, Tokens, *orders.MOVES),
)
