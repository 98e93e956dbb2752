"""One play of a game: its moves so far, with undo and redo. Every change makes a new Match."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from companion.engine.box import Box
from companion.engine.codec import Codec
from companion.engine.errors import Illegal, require
from companion.engine.game import Game
from companion.engine.grammar import Company
from companion.engine.ledger import Ledger, State, Track
from companion.engine.moves import Adjust, DropToGuide, Move, Rejoin, Scoring, Stop
from companion.engine.referee import Referee, Step
from companion.engine.setup import Setup


@dataclass(frozen=True, eq=False, repr=False)
class Match:
    """match = Match.start(CRITS, Setup(("Ann",))).play_lines(["challenge 3"]).undo().redo()"""

    game: Game
    referee: Referee[Any]
    codec: Codec
    opening: State
    last: Step[Any] | None = None
    undone: tuple[Step[Any], ...] = ()
    """What redo would play, next first."""

    @staticmethod
    def start(game: Game, setup: Setup, box: Box | None = None) -> "Match":
        referee = game.referee(game.complete(setup), box or {})
        company = Company(setup.players, _scorers(referee), referee.currency)
        return Match(game, referee, Codec(referee.moves, company), referee.start())

    def with_box(self, box: Box) -> "Match":
        return replace(self, referee=self.game.referee(self.setup, box))

    @property
    def setup(self) -> Setup:
        return self.referee.setup

    @property
    def scorers(self) -> tuple[str, ...]:
        return _scorers(self.referee)

    @property
    def state(self) -> Any:
        return self.last.after if self.last else self.opening

    @property
    def ledger(self) -> Ledger:
        ledger: Ledger = self.state.ledger
        return ledger

    @property
    def length(self) -> int:
        return self.last.number if self.last else 0

    def steps(self, since: int = 0) -> list[Step[Any]]:
        """The steps played, oldest first, leaving out the first `since` of them."""
        steps, step = [], self.last
        while step and step.number > since:
            steps.append(step)
            step = step.previous
        return steps[::-1]

    def play(self, move: Move, *, automatic: bool = False) -> "Match":
        require(not self.ledger.over, "The game is over")
        after = _apply(self.referee, self.state, move)
        step = Step(self.state, move, after, automatic, self.last, self.length + 1)
        return Match(self.game, self.referee, self.codec, self.opening, step)

    def play_lines(self, lines: Iterable[str]) -> "Match":
        for line in lines:
            self = self.play(self.codec.read(line))
        return self

    def undo(self) -> "Match":
        """Take back the last move that a player made, and the automatic ones that followed it."""
        step, undone = self.last, self.undone
        while step and step.automatic:
            undone = (step, *undone)
            step = step.previous
        if step is None:
            raise Illegal("Nothing to undo")
        return replace(self, last=step.previous, undone=(step, *undone))

    def redo(self) -> "Match":
        require(self.undone, "Nothing to redo")
        count = 1
        while count < len(self.undone) and self.undone[count].automatic:
            count += 1
        return replace(self, last=self.undone[count - 1], undone=self.undone[count:])

    def outcome(self) -> dict[str, Any]:
        """How the game stands, secrets and all, as `companion replay --json` prints it."""
        ledger, value = self.ledger, self.referee.currency.value
        return {
            "over": ledger.over,
            "scores": dict(zip(self.scorers, map(value, ledger.scores), strict=True)),
            "winners": [self.scorers[seat] for seat in ledger.winners],
            "rank": ledger.rank,
        }


def _scorers(referee: Referee[Any]) -> tuple[str, ...]:
    return (*referee.players, referee.opponent) if referee.opponent else referee.players


def _apply(referee: Referee[Any], state: Any, move: Move) -> Any:
    ledger: Ledger = state.ledger
    match move:
        case Adjust(scorer, change):
            return referee.adjusted(replace(state, ledger=ledger.pay(scorer, change)))
        case Rejoin(totals) | Scoring(totals):
            count = len(ledger.scores)
            require(len(totals) == count, f"Give a total for each of the {count} scores, in order")
            require(min(totals) >= 0, "A total cannot be below 0")
            skip = referee.rejoin if isinstance(move, Rejoin) else referee.final_scoring
            return skip(replace(state, ledger=replace(ledger, scores=totals)))
        case DropToGuide():
            require(ledger.track is Track.FULL, "The game is already guided")
            require(referee.between_rounds(state), "A game drops to guide between rounds")
            return referee.drop_to_guide(state)
        case Stop():
            return referee.stop(state)
    return referee.apply(state, move)
