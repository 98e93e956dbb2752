"""What a person's Arcana card or skill does to a rival gang."""

from companion.engine.errors import require
from companion.engine.frozen import evolve
from companion.games.cadwallon.moves import rival
from companion.games.cadwallon.rules.rival_dice import gang_at
from companion.games.cadwallon.rules.thieves import (
    capture,
    check_carriable,
    check_chests,
    give,
    playing,
    present,
    take,
)
from companion.games.cadwallon.state import CadwallonState, Place


def allowed(state: CadwallonState) -> bool:
    """An order that waits for its answer can be withdrawn. Dice and fights cannot."""
    return all(isinstance(line, rival.Order) for line in state.turn.open)


def apply(state: CadwallonState, effect: rival.Effect) -> CadwallonState:
    require(allowed(state), "The rival gang's fight or roll has to be finished first")
    # The card may have spoilt the open order, so the gang thinks again. Its militia die stands.
    kept = tuple(line for line in state.turn.open if isinstance(line, rival.Militia))
    state = state.with_turn(evolve(state.turn, open=kept))
    match effect:
        case rival.Points(seat, change):
            gang = gang_at(state, seat)
            if seat == state.ledger.turn and state.turn.begun:
                points = max(0, state.turn.points + change)
                return state.with_turn(evolve(state.turn, points=points))
            return state.with_rival(evolve(gang, extra=gang.extra + change))
        case rival.Discard(seat):
            gang = gang_at(state, seat)
            tricks = gang.tricks and gang.tricks - 1
            return state.with_rival(evolve(gang, tricks=tricks, played=gang.played + 1))
        case rival.Shift(who, "loses", treasure):
            return take(state, present(state, who), treasure)
        case rival.Shift(who, _, treasure):
            check_carriable(treasure)
            check_chests(state, treasure)
            return give(state, present(state, who), treasure)
        case rival.Fate(who, "held"):
            return state.with_thief(evolve(present(state, who), held=True))
        case rival.Fate(who, "caught"):
            return capture(state, present(state, who))
    assert isinstance(effect, rival.Fate)
    thief = playing(state, effect.character)
    require(thief.place is not Place.DISTRICT, f"{thief.name} is in the district")
    back = evolve(thief, place=Place.DISTRICT, searched=False, exit_moves=None)
    return evolve(state.with_thief(back), out=state.out - {thief.seat})
