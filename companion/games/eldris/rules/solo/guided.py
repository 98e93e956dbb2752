"""The lines of a guided game, in which the player reads the Square and reports what happened."""

from companion.engine.errors import require
from companion.engine.frozen import evolve
from companion.games.eldris import moves
from companion.games.eldris.components.cards import without
from companion.games.eldris.rules.solo import nick
from companion.games.eldris.rules.solo.checks import check_target, during
from companion.games.eldris.state.solo import (
    DISPLAY,
    PLAYER,
    RIVALS,
    ROUNDS,
    STAKE,
    THREATS,
    Phase,
    SoloState,
)

NO_CARDS = "A guided game with the cardboard deck names no cards"


def wagers(state: SoloState, move: moves.Wagers) -> SoloState:
    placed, won = move.placed, move.won
    require(not state.follows_cards, "Name each Wager's character, as in: wager str2")
    during(state, Phase.SLIP)
    require(0 <= placed <= state.wagers_left, f"You can place up to {state.wagers_left} Wagers")
    most = min(placed, THREATS)
    require(0 <= won <= most, f"Up to {most} of those Wagers can be right")
    state = evolve(state, ledger=state.ledger.pay(PLAYER, -STAKE * placed), unmasked=True)
    for wager in range(placed):
        state = nick.settle_wager(state, None, won=wager < won)
    return state


def rob(state: SoloState, move: moves.Rob) -> SoloState:
    _after_unmasking(state)
    require(len(state.thefts) < DISPLAY, "All three Targets have been robbed")
    if state.follows_cards:
        require(move.target in (None, *state.targets), "Name a Target that is in the Display")
    else:
        require(move.target is None, NO_CARDS)
    thief = RIVALS if isinstance(move, moves.RivalsRob) else PLAYER
    return nick.rob(evolve(state, unmasked=True), thief, move.target, move.place)


def end(state: SoloState, move: moves.End) -> SoloState:
    _after_unmasking(state)
    named = not state.robbed_unnamed or state.ledger.round == ROUNDS
    require(named, "The Display has to be refilled, so first say which Targets are gone")
    return nick.end_round(state, stiff=move.stiff)


def gone(state: SoloState, move: moves.Gone) -> SoloState:
    if not state.rejoined:
        robbed = state.robbed_unnamed
        require(robbed, "Targets are written off only after a rejoin, or thefts that named none")
        require(len(move.targets) == robbed, f"Name as many Targets as were robbed: {robbed}")
    for card in move.targets:
        check_target(state, card)
        state = evolve(state, targets=without(state.targets, card), dark=state.dark | {card})
    return evolve(state, rejoined=False)


def _after_unmasking(state: SoloState) -> None:
    """A game that names no cards has no line for an unmasking without Wagers."""
    if state.follows_cards:
        during(state, Phase.THEFTS)
