"""A Fence lies face down from Cleanup to the first Scheme, and only its owner knows its type."""

from companion.engine.frozen import evolve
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
        sale
        if not sale.type or sale.seat == viewer or state.face_up(sale.round)
        else evolve(sale, type=None)
        for sale in state.sales
    )
    # A full game counts the majorities itself, while a guided one is told them in the open.
    majorities = state.majorities if state.guided or state.fences_shown else ()
    return evolve(state, sales=sales, majorities=majorities)
