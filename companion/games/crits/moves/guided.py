"""What a guided game says in place of plays."""

from dataclasses import dataclass

from companion.engine.moves import GUIDE_ONLY, Move, Seat
from companion.games.crits.components import Suit
from companion.games.crits.moves.words import DieWord, ValuesWord


@dataclass(frozen=True)
class Best(Move):
    """The value to beat, roughly, and in a Paladin trick the leader's die."""

    verb = "best"
    values: ValuesWord
    die: DieWord | None = None


@dataclass(frozen=True)
class Led(Move):
    verb = "led"
    tracks = GUIDE_ONLY
    suit: Suit
    best: Best | None = None


@dataclass(frozen=True)
class Followed(Move):
    """The people have played, up to the next bot."""

    verb, tracks = "played", GUIDE_ONLY
    best: Best | None = None


@dataclass(frozen=True)
class Entangled(Move):
    """A person made a bot reroll its die."""

    verb, tracks = "entangled", GUIDE_ONLY
    seat: Seat
    value: int


@dataclass(frozen=True)
class Won(Move):
    verb = "won"
    tracks = GUIDE_ONLY


@dataclass(frozen=True)
class Lost(Move):
    verb = "lost"
    tracks = GUIDE_ONLY


@dataclass(frozen=True)
class Trick(Move):
    verb = "trick"
    tracks = GUIDE_ONLY
    seat: Seat


@dataclass(frozen=True)
class Bards(Move):
    verb = "bards"
    count: int


@dataclass(frozen=True)
class Tally(Move):
    verb = "tally"
    tracks = GUIDE_ONLY
    seat: Seat
    bards: Bards
    match: bool = False
    """One of their dice shows their number of tricks. In a Brutal round, their bid does."""
