"""What a game has to provide: its rules, its dialogues and what each viewer sees."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, TypeVar

from companion.engine.box import Box
from companion.engine.ledger import PLAIN, Currency, State, Track
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.prompts import Dialogue
from companion.engine.setup import Setup
from companion.engine.views import Page, Viewer

S = TypeVar("S", bound=State)


@dataclass(frozen=True, eq=False, repr=False)
class Step(Generic[S]):
    before: S
    move: Move
    after: S
    automatic: bool = False
    """It came with the move before, and is undone with it."""
    previous: "Step[S] | None" = None
    number: int = 1


@dataclass(frozen=True)
class Advice:
    """Pages from the coach, and the moves that one press then plays. It marks a game coached."""

    pages: tuple[Page, ...]
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Job:
    """Advice that takes a search. It runs in another process, so `think` must pickle."""

    think: Callable[[], Advice]


Outcome = Move | tuple[Move, ...] | Advice | Job | None
"""How a dialogue ends. One that asked nobody anything has made an automatic move."""


@dataclass(frozen=True)
class Errand:
    """Something that the menu offers now: a ruling, a roll, advice or a rare move."""

    label: str
    script: Callable[[], Dialogue[Outcome]]


class Referee(ABC, Generic[S]):
    """One game's rules under one set-up. It keeps no state of play.

    The box gives names and defaults to dialogues and views. The rules never look at it, since a
    record has to replay without it.
    """

    moves: ClassVar[Sequence[type[Move]]]
    currency: Currency = PLAIN
    opponent: str | None = None
    """A solo opponent who keeps a score, after the player's."""
    hidden_scores: bool = False

    def __init__(self, setup: Setup, box: Box) -> None:
        self.setup, self.box, self.players = setup, box, setup.players

    # The rules. All are pure, and raise Illegal with a reason that a player can read.

    @abstractmethod
    def start(self) -> S: ...

    @abstractmethod
    def apply(self, state: S, move: Move) -> S:
        """One of this game's own moves. The engine has checked that the game is not over."""

    @abstractmethod
    def rejoin(self, state: S) -> S:
        """Leave this round unscored and go to the start of the next. The totals are already in."""

    @abstractmethod
    def final_scoring(self, state: S) -> S:
        """Skip what is left of play. The totals are already in."""

    def stop(self, state: S) -> S:
        """End the game as it stands."""
        return replace(state, ledger=state.ledger.finish(state.ledger.most()))

    @abstractmethod
    def between_rounds(self, state: S) -> bool:
        """Whether a full game may drop to guide now."""

    def drop_to_guide(self, state: S) -> S:
        return replace(state, ledger=replace(state.ledger, track=Track.GUIDE))

    def adjusted(self, state: S) -> S:
        """Bring the rest of the state in line after a score was fixed."""
        return state

    def reveals(self, move: Move) -> bool:
        """Whether undoing this move makes the game assisted."""
        return move.reveals

    # The dialogues. They offer only legal moves.

    @abstractmethod
    def dialogue(self, state: S, luck: Luck) -> Dialogue[Outcome]:
        """Ask for what happens next, in a game that is not over."""

    def errands(self, state: S, luck: Luck, steps: Sequence[Step[S]]) -> Sequence[Errand]:
        """Asked for a finished game too."""
        return ()

    # What is shown. The whole table sees whatever takes no viewer.

    @abstractmethod
    def checklist(self) -> Sequence[str]:
        """How to set the table up for this many players."""

    @abstractmethod
    def status(self, state: S) -> str:
        """The round, the phase and whose turn it is, in 25 characters with 8 to a name."""

    def panels(self, state: S, viewer: Viewer) -> Sequence[Page]:
        """The state of the table. Phones show it all the time, and the OLED from the menu."""
        return ()

    @abstractmethod
    def narrate(self, step: Step[S], now: S, viewer: Viewer) -> str:
        """One of this game's own moves in a few words, for the log and the undo label."""

    def recap(self, step: Step[S]) -> Sequence[Page]:
        """Pages to read, a press each, before play goes on."""
        return ()

    def result(self, state: S) -> Sequence[Page]:
        """The sums of a finished game, step by step. The engine adds who won."""
        return ()
