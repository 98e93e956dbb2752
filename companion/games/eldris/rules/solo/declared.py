"""Decisions whose result is chance's: a Sigil reroll, a look at the deck, and the unmasking.

A person decides and sees the result in one line, such as `sigil`. A bot has to commit itself before
it learns the result, so it declares its decision first, and that line then has to follow.
"""

from companion.engine.errors import require
from companion.engine.frozen import evolve
from companion.engine.moves import Move
from companion.games.eldris import moves
from companion.games.eldris.rules.solo import turn
from companion.games.eldris.rules.solo.checks import after_slips
from companion.games.eldris.rules.square import check_reroll, check_result
from companion.games.eldris.state.solo import SoloState


def reroll(state: SoloState, move: moves.Reroll) -> SoloState:
    turn.sigil(state, moves.Sigil(state.throw.faces))  # Refuses whenever the result would be.
    check_reroll(move)
    return evolve(state, declared=move)


def look(state: SoloState, move: moves.Look) -> SoloState:
    turn.use(state, move.trait)
    require(state.deck_size, "The deck is empty")
    return evolve(state, declared=move)


def stand(state: SoloState, move: moves.Stand) -> SoloState:
    after_slips(state)
    return evolve(state, declared=move)


def carry_out(state: SoloState, move: Move) -> SoloState:
    check_result(state.declared, state.throw.faces, move)
    return evolve(state, declared=None)
