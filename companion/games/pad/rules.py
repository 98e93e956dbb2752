"""The pad adds up, and knows only who wins and when the game ends.

>>> from companion.engine.match import Match
>>> from companion.games.pad import GAME
>>> match = Match.start(GAME, Setup(("Ann", "Bo"), terms={"wins": "lowest"}))
>>> match.play_lines(["score Ann 12", "score Bo -3", "end"]).outcome()["winners"]
['Bo']
"""

from collections.abc import Sequence

from companion.engine.errors import require
from companion.engine.frozen import evolve
from companion.engine.ledger import Amount, Ledger, Side, are_level
from companion.engine.moves import Move
from companion.engine.rules import DropIn, Rules
from companion.engine.setup import Setup
from companion.engine.sheet import Sheet, Wins, team_name, teams_of
from companion.games.pad.components import MOST_ROUNDS, POINTS
from companion.games.pad.moves import (
    MOVES,
    AddScore,
    Amend,
    End,
    EndWith,
    Erase,
    Join,
    Leave,
    NextRound,
    PlayOn,
    Write,
)
from companion.games.pad.state import Ending, PadState, Round, Rounds

_NOT_TOGETHER = "Only a game with wins: together is won or lost"


class PadRules(Rules[PadState], DropIn[PadState]):
    moves = MOVES
    currency = POINTS

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.sheet: Sheet = Sheet.of(setup.terms)
        teams = teams_of(setup)
        self.teams = () if self.together else teams
        self._blank = Round.blank(len(self.sheet.rows), len(self.players))

    @property
    def together(self) -> bool:
        return self.sheet.wins is Wins.TOGETHER

    def start(self) -> PadState:
        lowest = self.sheet.wins is Wins.LOWEST
        ledger = Ledger(
            (0,) * len(self.players), self.setup.track, negative=True, lowest_wins=lowest
        )
        return PadState(ledger, Rounds(((self._blank,),)), awaited=frozenset(self.setup.late))

    def apply(self, state: PadState, move: Move) -> PadState:
        match move:
            case AddScore(seat, points, row):
                self._require_playing(state, seat)
                return self._add(state, state.ledger.round, row, seat, points)
            case Amend(round, seat, points, row):
                require(1 <= round < state.ledger.round, f"Round {round} is not a finished round")
                return self._add(state, round, row, seat, points)
            case Write(round, seat, points, row):
                return self._write(state, round, row, seat, points)
            case Erase(round, seat, row):
                return self._write(state, round, row, seat, None)
            case Join(seat):
                require(seat not in state.playing, f"{self.players[seat]} is already playing")
                return evolve(state, awaited=state.awaited - {seat}, gone=state.gone - {seat})
            case Leave(seat):
                self._require_playing(state, seat)
                require(len(state.playing) > 1, "The last player cannot leave: end the game")
                return evolve(state, gone=state.gone | {seat})
            case End(together):
                require(together or not self.together, "Say how it went: end won, or end lost")
                require(self.together or not together, _NOT_TOGETHER)
                named = frozenset(state.playing if together == "won" else ()) if together else None
                return self._end(state, Ending(named))
            case EndWith(seats):
                return self._end_with(state, seats)
            case PlayOn():
                require(self.is_last_round(state), "The game goes on anyway: write round")
                return self._next_round(state)
        assert isinstance(move, NextRound)
        if not self.is_last_round(state):
            return self._next_round(state)
        require(not self.together, "This was the last round: write end won, or end lost")
        return self._end(state, Ending())

    def _require_playing(self, state: PadState, seat: int) -> None:
        require(seat in state.playing, f"{self.players[seat]} is not in the game now")

    # Cells and rounds.

    def _add(
        self, state: PadState, round: int, row: int | None, seat: int, points: Amount
    ) -> PadState:
        held = state.rounds[round].line(row)[seat]
        return self._write(state, round, row, seat, points if held is None else held + points)

    def _write(
        self, state: PadState, round: int, row: int | None, seat: int, value: Amount | None
    ) -> PadState:
        require(1 <= round <= state.ledger.round, f"Round {round} has not been played")
        require(seat not in state.awaited, f"{self.players[seat]} has not joined yet")
        before = state.rounds[round]
        ledger = state.ledger.pay(seat, (value or 0) - (before.line(row)[seat] or 0))
        rounds = state.rounds.holding(round, before.holding(row, seat, value))
        return evolve(state, ledger=ledger, rounds=rounds)

    def _next_round(self, state: PadState) -> PadState:
        require(state.ledger.round < MOST_ROUNDS, f"A pad has a limit of {MOST_ROUNDS} rounds")
        away = {seat for seat in state.awaited | state.gone if state.now.total(seat) is None}
        return evolve(
            state,
            ledger=evolve(state.ledger, round=state.ledger.round + 1),
            rounds=state.rounds.and_then(self._blank),
            missed=state.missed | away,
        )

    def is_last_round(self, state: PadState) -> bool:
        target, rounds = self.sheet.target, self.sheet.rounds
        if rounds and state.ledger.round >= rounds:
            return True
        if target and self.together:
            return sum(state.ledger.scores) >= target
        return bool(target and any(s.present and s.total >= target for s in self.sides(state)))

    # Who wins.

    def sides(self, state: PadState) -> list[Side]:
        """A team keeps what a leaver scored."""
        scores, playing = state.ledger.scores, state.playing
        if not self.teams:
            return [Side((s,), score, present=s in playing) for s, score in enumerate(scores)]
        members: dict[int, list[int]] = {}
        for seat, team in enumerate(self.teams):
            if scores[seat] or seat not in state.awaited:
                members.setdefault(team, []).append(seat)
        return [
            Side(
                tuple(seats),
                sum(scores[seat] for seat in seats),
                team_name(team),
                any(seat in playing for seat in seats),
            )
            for team, seats in sorted(members.items())
        ]

    def leaders(self, state: PadState) -> list[Side]:
        sides = [side for side in self.sides(state) if side.present]
        best = (min if state.ledger.lowest_wins else max)(side.total for side in sides)
        return [side for side in sides if side.total == best]

    def _leading(self, state: PadState) -> frozenset[int]:
        seats = frozenset(seat for side in self.leaders(state) for seat in side.seats)
        return seats.intersection(state.playing)

    def _end_with(self, state: PadState, seats: Sequence[int]) -> PadState:
        require(seats, "Name who won, as in: end winners Ann")
        for seat in seats:
            self._require_playing(state, seat)
            require(seats.count(seat) == 1, f"{self.players[seat]} is named twice")
        named, leading = frozenset(seats), self._leading(state)
        tie = named < leading and self.has_points(state) and not self.together
        return self._end(state, Ending(named, leading - named if tie else frozenset()))

    def stop(self, state: PadState) -> PadState:
        return self._end(state, Ending(frozenset() if self.together else None, stopped=True))

    def _end(self, state: PadState, ending: Ending) -> PadState:
        has_an_end = self.sheet.target or self.sheet.rounds
        short = not self.is_last_round(state) if has_an_end else ending.stopped
        return self.judge(evolve(state, ending=evolve(ending, cut_short=short)))

    def judge(self, state: PadState) -> PadState:
        """Named winners stand. A tie-break counts for as long as whoever won it is in the lead."""
        ending, winners = state.ending, self._leading(state)
        if ending.named is not None and not ending.beaten:
            winners = ending.named
        elif ending.named and ending.named & winners:
            winners -= ending.beaten
        elif ending.stopped and are_level(self.sides(state)):
            winners = frozenset()
        return evolve(state, ledger=state.ledger.finish(winners))

    def has_points(self, state: PadState) -> bool:
        return any(state.ledger.scores) or any(each.begun for each in state.rounds)

    def scored(self, state: PadState) -> list[int]:
        """Where the lowest wins, playing fewer rounds would make a total look better."""
        seats, scores = state.playing, state.ledger.scores
        if state.ledger.lowest_wins:
            seats = [] if state.ending.cut_short else [s for s in seats if s not in state.missed]
        begun = [] if all(scores) else [each for each in state.rounds if each.begun]
        return [s for s in seats if scores[s] or any(r.total(s) is not None for r in begun)]

    def joining(self, seat: int) -> Move:
        return Join(seat)

    def has_joined(self, state: PadState, seat: int) -> bool:
        return seat not in state.awaited
