"""Decisions whose result is chance's: a Sigil reroll, a look at the deck, and the unmasking.

A person decides and sees the result in one line, such as `sigil`. A bot has to commit itself before
it learns the result, so it declares its decision first, and that line then has to follow.
"""

from companion.engine.errors import Illegal, require
from companion.engine.frozen import evolve
from companion.engine.moves import Move
from companion.games.eldris import moves
from companion.games.eldris.components.dice import REROLLS
from companion.games.eldris.rules.solo import turn
from companion.games.eldris.rules.solo.checks import after_slips
from companion.games.eldris.state.solo import SoloState


def reroll(state: SoloState, move: moves.Reroll) -> SoloState:
    turn.sigil(state, moves.Sigil(state.throw.faces))  # Refuses whenever the result would be.
    require(tuple(sorted(move.dice)) in REROLLS, "Name one, two or three different dice")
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


def check_result(declared: Move | None, faces: tuple[str, ...], move: Move) -> None:
    """Refuse any move but the result of what was declared."""
    if isinstance(declared, moves.Stand):
        require(isinstance(move, moves.Unmask), "Not now: the Threats have to be unmasked")
    elif isinstance(declared, moves.Reroll):
        if not isinstance(move, moves.Sigil):
            raise Illegal("Not now: a sigil line has to give the rerolled dice")
        for die, (old, new) in enumerate(zip(faces, move.faces, strict=False)):
            require(die in declared.dice or old == new, "A die that was not rerolled has changed")
    elif declared == moves.Look("cha"):
        require(isinstance(move, moves.Charisma), "Not now: Charisma has to show the top card")
    else:
        draws = isinstance(move, moves.Draw | moves.Intelligence)
        require(draws, "Not now: Intelligence has to draw a card")
