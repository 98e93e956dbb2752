"""What a move is, the words that its fields may be, and the moves that every game has.

A move is a frozen dataclass. Its `verb` and its fields, in order, are its line in a record:

    @dataclass(frozen=True)
    class Quest(Move):      # quest "Mary Jo" 3
        verb = "quest"      # may be several words, and several moves may share one
        seat: Seat
        pay: int

It may also declare `tracks = GUIDE_ONLY` or `FULL_ONLY`, and `private = ("pay",)`.

| a field of this type          | is written as                                        |
| `int`                         | a number, 999 either way                             |
| `Seat`, `Scorer`              | a player's name; a Scorer may be the solo opponent   |
| `Money`, `Change`             | units of the game's currency; a Change has its sign  |
| `Row`                         | the name of a row of the game's sheet                |
| a `StrEnum`, `Literal["won"]` | one of its words                                     |
| `bool`                        | the field's own name, or nothing                     |
| `Annotated[T, Word(...)]`     | whatever that Word reads and writes                  |
| another `Move`                | its verb and words, as a clause of this line         |
| `A | B`, `A | None`           | the first that fits, or nothing                      |
| `tuple[A, B]`, `tuple[A, ...]`| each in turn, or as many as there are                |
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, Any, ClassVar

from companion.engine.ledger import Track

GUIDE_ONLY, FULL_ONLY = (Track.GUIDE,), (Track.FULL,)

HIDDEN: Any = "?"
"""What a private field holds for a viewer who may not know it."""


@dataclass(frozen=True)
class Move:
    verb: ClassVar[str]
    tracks: ClassVar[tuple[Track, ...]] = (Track.GUIDE, Track.FULL)
    private: ClassVar[tuple[str, ...]] = ()
    """The fields that only its own seat may know: see `Rules.secret`."""
    reveals: ClassVar[bool] = False
    """It shows a secret, or a card that the companion drew. See `engine.assistance`."""
    rolled: ClassVar[bool] = False
    """It holds a roll of the dice."""
    report: ClassVar[bool] = False
    """It only tells what happened on the cardboard, so changing it is no decision."""
    reported: ClassVar[tuple[str, ...]] = ()
    """The fields of a decision that are only read off the cardboard, such as what a card pays."""
    after_end: ClassVar[bool] = False
    """It may also put a finished game right. `Rules.judge` then works out the winners again."""


@dataclass(frozen=True)
class Word:
    """A game's own kind of word. `read` gets lower case, and raises Malformed or ValueError."""

    expected: str
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str


class AtTable(Enum):
    """Words whose meaning depends on who is playing what."""

    SEAT = auto()
    SCORER = auto()
    MONEY = auto()
    CHANGE = auto()
    ROW = auto()


Seat = Annotated[int, AtTable.SEAT]
Scorer = Annotated[int, AtTable.SCORER]
Money = Annotated[int, AtTable.MONEY]
Change = Annotated[int, AtTable.CHANGE]
Row = Annotated[int, AtTable.ROW]


@dataclass(frozen=True)
class Adjust(Move):
    verb = "adjust"
    name: Scorer
    change: Change


@dataclass(frozen=True)
class Rejoin(Move):
    """The table played on without the companion, and picks it up at the next round."""

    verb = "rejoin"
    reported = ("totals",)
    totals: tuple[Money, ...]


@dataclass(frozen=True)
class Scoring(Move):
    """Straight to final scoring, from these totals."""

    verb = "scoring"
    reported = ("totals",)
    totals: tuple[Money, ...]


@dataclass(frozen=True)
class DropToGuide(Move):
    verb = "track guide"


@dataclass(frozen=True)
class Stop(Move):
    """The game ends as it stands."""

    verb = "stop"


@dataclass(frozen=True)
class Correct(Move):
    """After the ending: this is what somebody's total really was."""

    verb = "correct"
    after_end = True
    name: Scorer
    total: Money


@dataclass(frozen=True)
class Winners(Move):
    """After the ending: of those whom the totals leave level, these won."""

    verb = "winners"
    after_end = True
    seats: tuple[Seat, ...]


COMMON_MOVES: tuple[type[Move], ...] = (
    Adjust,
    Rejoin,
    Scoring,
    DropToGuide,
    Stop,
    Correct,
    Winners,
)
