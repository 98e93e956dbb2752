"""The pad adds up, and knows only who wins and when the game ends.

>>> from companion.engine.match import Match
>>> from companion.games.pad import GAME
>>> match = Match.start(GAME, Setup(("Ann", "Bo"), terms={"wins": "lowest"}))
>>> match.play_lines(["score Ann 12", "score Bo -3", "end"]).outcome()["winners"]
['Bo']
"""

from companion.engine.errors import require
from companion.engine.frozen import evolve
from companion.engine.ledger import Ledger
from companion.engine.moves import Move
from companion.engine.rules import DropIn, Rules
from companion.engine.setup import Setup
from companion.engine.sheet import Sheet, Wins
from companion.games.pad import options
from companion.games.pad.components import MOST_ROUNDS, POINTS
from companion.games.pad.moves import MOVES, AddScore, Amend, End, Join, Leave, NextRound
from companion.games.pad.state import PadState, Round


class PadRules(Rules[PadState], DropIn[PadState]):
    moves = MOVES
    currency = POINTS

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.sheet: Sheet = Sheet.of(setup.terms)
        self.teams = options.teams(setup)
        self._blank = Round.blank(len(self.sheet.rows), len(self.players))

    def start(self) -> PadState:
        lowest = self.sheet.wins is Wins.LOWEST
        ledger = Ledger(
            (0,) * len(self.players), self.setup.track, negative=True, lowest_wins=lowest
        )
        return PadState(ledger, self._blank, awaited=frozenset(self.setup.late))

    def apply(self, state: PadState, move: Move) -> PadState:
        match move:
            case AddScore(seat, points, row):
                require(seat in state.playing, f"{self.players[seat]} is not in the game now")
                ledger = state.ledger.pay(seat, points)
                return evolve(state, ledger=ledger, now=state.now.plus(row, seat, points))
            case Amend():
                return self._amend(state, move)
            case Join(seat):
                require(seat not in state.playing, f"{self.players[seat]} is already playing")
                return evolve(state, awaited=state.awaited - {seat}, gone=state.gone - {seat})
            case Leave(seat):
                require(seat in state.playing, f"{self.players[seat]} is not in the game now")
                require(len(state.playing) > 1, "The last player cannot leave: end the game")
                return evolve(state, gone=state.gone | {seat})
            case End(together):
                return self._end(state, together)
        assert isinstance(move, NextRound)
        return self._next_round(state)

    def _amend(self, state: PadState, move: Amend) -> PadState:
        require(1 <= move.round <= len(state.past), f"Round {move.round} is not a finished round")
        require(move.seat not in state.awaited, f"{self.players[move.seat]} has not joined yet")
        past = [*state.past]
        past[move.round - 1] = past[move.round - 1].plus(move.row, move.seat, move.points)
        return evolve(state, ledger=state.ledger.pay(move.seat, move.points), past=tuple(past))

    def _next_round(self, state: PadState) -> PadState:
        if self.is_last_round(state):
            require(not self.together, "This was the last round: write end won, or end lost")
            return self._end(state, None)
        require(state.ledger.round < MOST_ROUNDS, f"A pad has a limit of {MOST_ROUNDS} rounds")
        ledger = evolve(state.ledger, round=state.ledger.round + 1)
        return evolve(state, ledger=ledger, past=state.rounds, now=self._blank)

    def _end(self, state: PadState, together: str | None) -> PadState:
        require(together or not self.together, "Say how it went: end won, or end lost")
        require(self.together or not together, "Only a game with wins: together is won or lost")
        if together:
            winners = state.playing if together == "won" else []
        else:
            sides = self.sides(state)
            best = (min if state.ledger.lowest_wins else max)(sides.values())
            winners = [seat for seat in state.playing if sides[self.side_of(seat)] == best]
        return evolve(state, ledger=state.ledger.finish(winners))

    def stop(self, state: PadState) -> PadState:
        return self._end(state, "lost" if self.together else None)

    def judge(self, state: PadState) -> PadState:
        return state if self.together else self._end(state, None)

    @property
    def together(self) -> bool:
        return self.sheet.wins is Wins.TOGETHER

    def side_of(self, seat: int) -> int:
        return 0 if self.together else self.teams[seat] if self.teams else seat

    def sides(self, state: PadState) -> dict[int, int]:
        """The total of each side that still has a player. A team keeps what a leaver scored."""
        sides = dict.fromkeys(sorted(map(self.side_of, state.playing)), 0)
        for seat, score in enumerate(state.ledger.scores):
            if (side := self.side_of(seat)) in sides:
                sides[side] += score
        return sides

    def is_last_round(self, state: PadState) -> bool:
        target = self.sheet.target
        reached = target is not None and max(self.sides(state).values()) >= target
        return reached or state.ledger.round == self.sheet.rounds

    def joining(self, seat: int) -> Move:
        return Join(seat)

    def has_joined(self, state: PadState, seat: int) -> bool:
        return seat not in state.awaited
