"""Final scoring, the same on both tracks: majorities, Schemes and the token tiebreak."""

from companion.engine.frozen import evolve
from companion.games.den.components import FenceType
from companion.games.den.moves import Most
from companion.games.den.state import DenState, Phase


def count_majorities(state: DenState) -> tuple[Most, ...]:
    """From the Fences of a fully tracked game."""
    return tuple(Most(kind, _sole_leader(state, kind)) for kind in FenceType)


def _sole_leader(state: DenState, kind: FenceType) -> int | None:
    counts = [state.fences(seat, kind) for seat in state.seats]
    return counts.index(max(counts)) if counts.count(max(counts)) == 1 else None


def unpriced(state: DenState) -> list[FenceType]:
    """The majorities that someone has won, and whose bonus is still unknown."""
    won = (most.type for most in state.majorities if most.seat is not None)
    return [kind for kind in won if state.bonus(kind) is None]


def majority_prestige(state: DenState, seat: int) -> int:
    return sum(state.bonus(most.type) or 0 for most in state.majorities if most.seat == seat)


def scheme_prestige(state: DenState, seat: int) -> int:
    return sum(scheme.sets * scheme.worth for scheme in state.schemes if scheme.seat == seat)


def score(state: DenState) -> DenState:
    ledger = state.ledger
    for seat in state.seats:
        ledger = ledger.pay(seat, majority_prestige(state, seat) + scheme_prestige(state, seat))
    return settle(evolve(state, ledger=ledger, phase=Phase.TIEBREAK))


def uncounted(state: DenState) -> list[int]:
    """The players tied for the win whose tokens are still to be counted."""
    tied, counted = state.ledger.most(), {tokens.seat for tokens in state.tokens}
    return [seat for seat in tied if seat not in counted] if len(tied) > 1 else []


def settle(state: DenState) -> DenState:
    """End a scored game, unless a tie still waits for tokens."""
    if waiting := uncounted(state):
        return evolve(state, ledger=evolve(state.ledger, turn=waiting[0]))
    counts = {tokens.seat: tokens.count for tokens in state.tokens}
    tied = {seat: counts.get(seat, 0) for seat in state.ledger.most()}
    winners = [seat for seat, count in tied.items() if count == max(tied.values())]
    return evolve(state, ledger=state.ledger.finish(winners))
