"""The lines of a record."""

from dataclasses import dataclass

from companion.engine.moves import Move


@dataclass(frozen=True)
class Dare(Move):
    """The pot that a player swears to bank in one turn."""

    verb = "dare"
    private = ("pot",)
    pot: int


@dataclass(frozen=True)
class Throw(Move):
    verb = "roll"
    face: int


@dataclass(frozen=True)
class Again(Move):
    verb = "again"


@dataclass(frozen=True)
class Hold(Move):
    verb = "hold"


MOVES = (Dare, Throw, Again, Hold)
