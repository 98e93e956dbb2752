"""The rules, and what a bot needs to play by them.

>>> from companion.engine.match import Match
>>> from companion.engine.setup import Setup
>>> from tabletop_pig import GAME
>>> lines = ["dare 8", "dare 20", "roll 5", "again", "roll 4", "hold"]
>>> Match.start(GAME, Setup(("Ann", "Bo"))).play_lines(lines).ledger.scores
(9, 0)
"""

from dataclasses import replace
from random import Random

from companion.engine.errors import require
from companion.engine.ledger import Ledger
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.engine.playable import CHANCE, Chance, Observation, Playable
from companion.engine.views import Viewer
from tabletop_pig.components import DARES, DIE
from tabletop_pig.moves import MOVES, Again, Dare, Hold, Throw
from tabletop_pig.options import GOAL
from tabletop_pig.state import PigState


class PigRules(Playable[PigState]):
    moves = MOVES

    @property
    def goal(self) -> int:
        return int(self.setup.terms[GOAL.key])

    def start(self) -> PigState:
        nothing = (0,) * len(self.players)
        return PigState(Ledger(nothing, self.setup.track), best=nothing)

    def apply(self, state: PigState, move: Move) -> PigState:
        if isinstance(move, Dare):
            require(state.daring, "The dares are already made")
            require(move.pot in DARES, f"A dare is {DARES[0]} to {DARES[-1]}")
            turn = (state.ledger.turn + 1) % len(self.players)
            dares = (*state.dares, move.pot)
            return replace(state, dares=dares, ledger=replace(state.ledger, turn=turn))
        require(not state.daring, "Everyone makes a dare first")
        if isinstance(move, Throw):
            require(state.rolling, "Say again or hold first")
            require(move.face in DIE.faces, f"A d6 has no face {move.face}")
            if move.face == 1:
                return _next_turn(state)
            return replace(state, pot=state.pot + move.face, throws=state.throws + 1, rolling=False)
        require(not state.rolling, "Roll first")
        return replace(state, rolling=True) if isinstance(move, Again) else self._hold(state)

    def _hold(self, state: PigState) -> PigState:
        seat, best = state.ledger.turn, list(state.best)
        best[seat] = max(best[seat], state.pot)
        state = replace(state, ledger=state.ledger.pay(seat, state.pot), best=tuple(best))
        return self.stop(state) if state.ledger.scores[seat] >= self.goal else _next_turn(state)

    def stop(self, state: PigState) -> PigState:
        ledger = state.ledger
        for seat in range(len(self.players)):
            ledger = ledger.pay(seat, state.bonus(seat))
        return super().stop(replace(state, ledger=ledger))

    def conceal(self, state: PigState, viewer: Viewer) -> PigState:
        dares = (dare if seat == viewer else None for seat, dare in enumerate(state.dares))
        return replace(state, dares=tuple(dares))

    # For bots.

    def actor(self, state: PigState) -> int | Chance:
        return CHANCE if state.rolling and not state.daring else state.ledger.turn

    def legal_moves(self, state: PigState) -> list[Move]:
        return [Dare(pot) for pot in DARES] if state.daring else [Again(), Hold()]

    def chance_move(self, state: PigState, luck: Luck) -> Move:
        (face,) = luck.rolls([DIE], *purpose_of(state))
        return Throw(int(face))

    def determinise(self, seen: Observation[PigState], rng: Random) -> PigState:
        dares = (dare or rng.choice(DARES) for dare in seen.state.dares)
        return replace(seen.state, dares=tuple(dares))

    def purpose(self, state: PigState) -> tuple[object, ...]:
        return purpose_of(state)


def purpose_of(state: PigState) -> tuple[int, ...]:
    """Names a moment of the game, so that a roll that is undone comes up the same again."""
    return state.ledger.round, state.ledger.turn, state.throws


def _next_turn(state: PigState) -> PigState:
    turn = (state.ledger.turn + 1) % len(state.best)
    ledger = replace(state.ledger, turn=turn, round=state.ledger.round + (turn == 0))
    return PigState(ledger, state.best, state.dares)
