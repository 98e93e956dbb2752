"""The lines of a round on either track, and those that give a seat's secrets."""

from dataclasses import dataclass

from companion.engine.moves import FULL_ONLY, Move, Seat
from companion.games.crits.components import Challenge, Goal, Suit
from companion.games.crits.moves.words import DieWord, ThrowWord


@dataclass(frozen=True)
class RollOff(Move):
    """The d20s of those tied for the lead, or for choosing the Challenge."""

    verb = "rolloff"
    rolls: tuple[tuple[Seat, int], ...]


@dataclass(frozen=True)
class Lead(Move):
    verb = "lead"
    seat: Seat


@dataclass(frozen=True)
class SetChallenge(Move):
    verb = "challenge"
    challenge: Challenge | int


@dataclass(frozen=True)
class Nil(Move):
    verb = "nil"
    seat: Seat


@dataclass(frozen=True)
class Bid(Move):
    verb = "bid"
    seat: Seat
    value: int | None = None
    """Only in a guided game, which does not know the dice."""


@dataclass(frozen=True)
class Quest(Move):
    verb = "quest"
    seat: Seat
    pay: int
    goal: Goal | None = None
    """The secret goal that a bot shows."""


@dataclass(frozen=True)
class Rolled(Move):
    """A die rolled on request. It changes nothing until it is played."""

    verb = "roll"
    throw: ThrowWord


@dataclass(frozen=True)
class End(Move):
    verb = "end"


@dataclass(frozen=True)
class Takes(Move):
    verb = "takes"
    tracks = FULL_ONLY
    die: DieWord


@dataclass(frozen=True)
class Drakor(Move):
    verb = "drakor"
    suit: Suit | None
    throws: tuple[ThrowWord, ...]
    takes: Takes | None = None


# A seat whose cards or dice the companion knows.


@dataclass(frozen=True)
class Hand(Move):
    verb, tracks, private = "hand", FULL_ONLY, ("cards",)
    seat: Seat
    cards: tuple[Suit, ...]


@dataclass(frozen=True)
class HiddenDice(Move):
    verb, tracks, private = "dice", FULL_ONLY, ("throws",)
    seat: Seat
    throws: tuple[ThrowWord, ...]


@dataclass(frozen=True)
class Goals(Move):
    verb, private = "goals", ("goals",)
    seat: Seat
    goals: tuple[Goal, ...]


@dataclass(frozen=True)
class Holds(Move):
    """A person's cards, told only so that the bots can be dealt the rest of the deck."""

    verb, private = "holds", ("cards",)
    seat: Seat
    cards: tuple[Suit, ...]
