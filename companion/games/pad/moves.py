"""The lines of a pad's record."""

from dataclasses import dataclass
from typing import Literal

from companion.engine.moves import Money, Move, Row, Seat


@dataclass(frozen=True)
class AddScore(Move):
    verb = "score"
    seat: Seat
    points: Money
    row: Row | None = None


@dataclass(frozen=True)
class Amend(Move):
    """A score that belongs to an earlier round."""

    verb = "amend"
    round: int
    seat: Seat
    points: Money
    row: Row | None = None


@dataclass(frozen=True)
class Write(Move):
    """What one cell should hold, in the place of whatever it did."""

    verb = "write"
    after_end = True
    round: int
    seat: Seat
    points: Money
    row: Row | None = None


@dataclass(frozen=True)
class Erase(Move):
    verb = "erase"
    after_end = True
    round: int
    seat: Seat
    row: Row | None = None


@dataclass(frozen=True)
class NextRound(Move):
    verb = "round"


@dataclass(frozen=True)
class PlayOn(Move):
    """Another round, though the sheet says that this was the last."""

    verb = "play on"


@dataclass(frozen=True)
class EndWith(Move):
    """These have won, whatever the totals say."""

    verb = "end winners"
    seats: tuple[Seat, ...]


@dataclass(frozen=True)
class End(Move):
    verb = "end"
    together: Literal["won", "lost"] | None = None


@dataclass(frozen=True)
class Join(Move):
    verb = "join"
    seat: Seat


@dataclass(frozen=True)
class Leave(Move):
    verb = "leave"
    seat: Seat


MOVES = (AddScore, Amend, Write, Erase, NextRound, PlayOn, End, EndWith, Join, Leave)
