"""A game's rules: all that a replay or a bot needs. They never see the box, and they pickle."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, TypeVar

from companion.engine.ledger import PLAIN, Currency, Side, State, Track
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.setup import Setup
from companion.engine.sheet import Sheet
from companion.engine.views import Viewer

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
class Secret:
    """What is private about one move, and to whom."""

    audience: Collection[int]
    fields: Collection[str] = ()
    whole: bool = False
    """The others may not even know that the move was made."""


class Rules(ABC, Generic[S]):
    """One game under one set-up. Every method is pure, and refuses by raising Illegal."""

    moves: ClassVar[Sequence[type[Move]]]
    currency: Currency = PLAIN
    opponent: str | None = None
    """A solo opponent who keeps a score, after the player's."""
    hidden_scores: bool = False
    sheet: Sheet | None = None
    """What is being played, for a game that is told so by its headers."""

    def __init__(self, setup: Setup) -> None:
        """Raises BadHeader for a set-up that the rules do not allow."""
        self.setup, self.players = setup, setup.players

    @abstractmethod
    def start(self) -> S: ...

    @abstractmethod
    def apply(self, state: S, move: Move) -> S:
        """One of this game's own moves. The engine has checked its track, and that play goes on."""

    def admit(self, state: S, move: Move) -> None:
        """Refuse a new move that `apply` has to take, because stored games may hold one."""
        return

    def tracks(self, move: Move) -> Collection[Track]:
        """The tracks that take this move, for a game in which that depends on the set-up."""
        return move.tracks

    def due(self, state: S, luck: Luck) -> Move | None:
        """A deal, draw or hidden roll that the companion makes now, without asking anybody."""
        return None

    def stop(self, state: S) -> S:
        """End the game as it stands."""
        return replace(state, ledger=state.ledger.finish(state.ledger.leaders()))

    def judge(self, state: S) -> S:
        """Say again who has won a finished game, whose totals have been corrected.

        It pays nothing. A solo game keeps its result, unless its rules know better.
        """
        ledger = state.ledger
        return state if self.setup.solo else replace(state, ledger=ledger.finish(ledger.leaders()))

    def sides(self, state: S) -> Sequence[Side]:
        """Who plays against whom, in seat order."""
        return [Side((scorer,), score) for scorer, score in enumerate(state.ledger.scores)]

    def has_points(self, state: S) -> bool:
        """False for a game that was played with no scores."""
        return True

    def scored(self, state: S) -> Collection[int]:
        """The scorers of a finished game whose total is a real result, fit to be their best."""
        return range(len(state.ledger.scores))

    def adjusted(self, state: S) -> S:
        """Bring the rest of the state in line after a score was fixed."""
        return state

    # Secrets. `engine.privacy` applies these, and a finished game has none.

    def secret(self, step: Step[S], now: S) -> Secret | None:
        """What of a past move is still private. Its owner is its `seat`, or else whoever moved."""
        if not step.move.private:
            return None
        return Secret((getattr(step.move, "seat", step.before.ledger.turn),), step.move.private)

    def conceal(self, state: S, viewer: Viewer) -> S:
        """The state with everything blanked out that this viewer may not know."""
        return state

    # What each step is, for `engine.assistance`.

    def reveals(self, move: Move) -> bool:
        """`Move.reveals`, for a game in which that depends on the set-up."""
        return move.reveals

    def rolled(self, step: Step[S]) -> bool:
        """Whether it holds the table's own luck: a roll, or a card off a cardboard deck."""
        return step.move.rolled

    def decides(self, step: Step[S]) -> bool:
        """Whether a person who makes it has had a choice, and is not just reporting."""
        return not step.move.report

    def gives_order(self, state: S) -> bool:
        """Whether the next question is an automa's order, which is seen before it is a move."""
        return False


class CatchUp(ABC, Generic[S]):
    """For rules that let a table pick the companion up again after playing on without it."""

    @abstractmethod
    def rejoin(self, state: S) -> S:
        """Leave this round unscored and go to the start of the next. The totals are already in."""

    @abstractmethod
    def final_scoring(self, state: S) -> S:
        """Skip what is left of play. The totals are already in."""

    @abstractmethod
    def between_rounds(self, state: S) -> bool:
        """Whether a full game may drop to guide now."""

    def drop_to_guide(self, state: S) -> S:
        return replace(state, ledger=replace(state.ledger, track=Track.GUIDE))


class DropIn(ABC, Generic[S]):
    """For rules that let somebody join midway. They get a seat in `Setup.late`."""

    @abstractmethod
    def joining(self, seat: int) -> Move: ...

    @abstractmethod
    def has_joined(self, state: S, seat: int) -> bool: ...
