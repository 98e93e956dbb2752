"""A Fence lies face down from Cleanup to the final scores, and only its owner knows its type."""

from dataclasses import replace

from companion.engine.moves import HIDDEN
from companion.engine.rules import Secret, Step
from companion.engine.views import Viewer
from companion.games.den.moves import Fence
from companion.games.den.state import DenState


def of_move(step: Step[DenState], now: DenState) -> Secret | None:
    if isinstance(step.move, Fence) and not now.face_up(step.before.ledger.round):
        return Secret((step.before.ledger.turn,), ("type",))
    return None


def conceal(state: DenState, viewer: Viewer) -> DenState:
    sales = tuple(
        sale if sale.seat == viewer or state.face_up(sale.round) else replace(sale, type=None)
        for sale in state.sales
    )
    if state.guided or state.scored:
        return replace(state, sales=sales)
    # A full game counts the majorities itself. Until they are paid, the table is told only
    # which were won, as it may have to give the board's bonus for those.
    majorities = tuple(
        most if most.seat is None else replace(most, seat=HIDDEN) for most in state.majorities
    )
    return replace(state, sales=sales, majorities=majorities)
