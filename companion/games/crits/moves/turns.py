"""A fully tracked turn: its CRITs, and the turn as one line or in steps."""

from dataclasses import dataclass
from typing import ClassVar

from companion.engine.moves import FULL_ONLY, Move, Seat
from companion.games.crits.components import Suit
from companion.games.crits.moves.words import CardWord, DieWord, ThrowWord


@dataclass(frozen=True)
class Crit(Move):
    suit: ClassVar[Suit]


@dataclass(frozen=True)
class Sneak(Crit):
    verb, suit = "sneak", Suit.ROGUE


@dataclass(frozen=True)
class Rage(Crit):
    verb, suit = "rage", Suit.BARBARIAN
    value: int


@dataclass(frozen=True)
class Improvise(Crit):
    verb, suit = "improvise", Suit.BARD
    value: int


@dataclass(frozen=True)
class Transmute(Crit):
    verb, suit = "transmute", Suit.WIZARD
    die: DieWord


@dataclass(frozen=True)
class Defend(Crit):
    verb, suit = "defend", Suit.PALADIN


@dataclass(frozen=True)
class Entangle(Crit):
    verb, suit = "entangle", Suit.DRUID
    seat: Seat
    value: int | None = None
    """A guided game does not know a person's die."""


DieCrit = Rage | Improvise | Transmute | Defend | Entangle


@dataclass(frozen=True)
class Play(Move):
    verb = "play"
    tracks = FULL_ONLY
    card: CardWord
    die: DieWord
    value: int
    rerolled: bool = False
    crits: tuple[DieCrit, ...] = ()


# A turn in steps, so that each choice is made before the roll that it calls for.


@dataclass(frozen=True)
class Lay(Move):
    verb, tracks = "lay", FULL_ONLY
    card: CardWord
    die: DieWord
    reroll: bool = False


@dataclass(frozen=True)
class Use(Move):
    verb, tracks = "use", FULL_ONLY
    crit: Rage | Transmute | Defend


@dataclass(frozen=True)
class UseImprovise(Move):
    verb, tracks = "use improvise", FULL_ONLY


@dataclass(frozen=True)
class RollAgain(Move):
    """The second roll that Improvise allows."""

    verb, tracks = "again", FULL_ONLY


@dataclass(frozen=True)
class UseEntangle(Move):
    verb, tracks = "use entangle", FULL_ONLY
    seat: Seat


@dataclass(frozen=True)
class Shows(Move):
    """The value of the die that the last step laid or rolled."""

    verb, tracks = "shows", FULL_ONLY
    value: int


@dataclass(frozen=True)
class Done(Move):
    verb, tracks = "done", FULL_ONLY


@dataclass(frozen=True)
class NoBid(Move):
    """This seat lets a chance to bid go by."""

    verb, tracks = "nobid", FULL_ONLY
    seat: Seat


@dataclass(frozen=True)
class DrakorRolls(Move):
    """A `drakor` line up to his choice of die, which `takes` then makes."""

    verb, tracks = "throws", FULL_ONLY
    suit: Suit | None
    throws: tuple[ThrowWord, ...]
