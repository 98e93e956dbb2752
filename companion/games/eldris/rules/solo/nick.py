"""The Nick Phase and the final count. Both tracks pay through these same functions."""

from companion.engine.frozen import evolve
from companion.games.eldris.components.cards import Card, without
from companion.games.eldris.components.dice import Throw
from companion.games.eldris.components.square import DOLLAR, LOOT, Place, neighbours, place_of
from companion.games.eldris.state.solo import (
    PLAYER,
    RIVALS,
    ROUNDS,
    STAKE,
    Event,
    EventKind,
    SoloState,
)

WINNINGS = 2 * DOLLAR
"""What a correct Wager pays on top of its stake."""
STIFF_COMPETITION = 3
_NO_DICE = Throw()
RANKS = {
    0: "Petty Pickpocket",
    4 * DOLLAR: "Street Scoundrel",
    7 * DOLLAR: "Skilled Swindler",
    10 * DOLLAR: "Legend Among Thieves",
}


def settle_wager(state: SoloState, card: Card | None, *, won: bool) -> SoloState:
    """The stake has already left the haul."""
    kind, change = (EventKind.WAGER_WON, WINNINGS) if won else (EventKind.WAGER_LOST, -STAKE)
    event = Event(state.ledger.round, kind, player=change, card=card)
    ledger = state.ledger.pay(PLAYER, STAKE + change)
    return evolve(state, ledger=ledger, events=(*state.events, event))


def unmask(state: SoloState, threats: tuple[Card, ...]) -> SoloState:
    for card in state.wagers:
        state = settle_wager(state, card, won=card in threats)
    rivals, dark, unseen = state.rivals, state.dark, state.unseen
    for card in threats:
        unseen = without(unseen, card)
        if card in state.wagers:
            dark |= {card}
        else:
            rivals += (card,)
    return evolve(
        state, rivals=rivals, dark=dark, unseen=unseen, stack=None, wagers=(), unmasked=True
    )


def rob(state: SoloState, thief: int, target: Card | None, place: Place) -> SoloState:
    loot, now = LOOT[place], state.ledger.round
    if thief == PLAYER:
        event = Event(now, EventKind.PLAYER_ROBS, player=loot, card=target, place=place)
    else:
        event = Event(now, EventKind.RIVALS_ROB, rivals=loot, card=target, place=place)
    return evolve(
        state,
        ledger=state.ledger.pay(thief, loot),
        targets=without(state.targets, target) if target else state.targets,
        dark=state.dark | {target} if target else state.dark,
        events=(*state.events, event),
    )


def play_out(state: SoloState) -> SoloState:
    """Read the thefts off the Square, and end the round."""
    square, rivals = state.square, set(state.rivals)
    near = neighbours(square, state.cutpurse)

    def place(card: Card) -> Place:
        return place_of(square.index(card))

    for card in state.targets:
        if not rivals.isdisjoint(neighbours(square, card)):
            state = rob(state, RIVALS, card, place(card))
    robbed = [card for card in state.targets if card in near]
    if state.strength:
        across = neighbours(square, state.cutpurse, diagonally=True)
        richest = sorted((c for c in state.targets if c in across), key=lambda c: -LOOT[place(c)])
        robbed += richest[:1] if state.house.one_diagonal else richest
    for card in robbed:
        state = rob(state, PLAYER, card, place(card))
    return end_round(state, stiff=not rivals.isdisjoint(near))


def end_round(state: SoloState, *, stiff: bool) -> SoloState:
    if stiff:
        lost = min(STIFF_COMPETITION, state.haul)
        event = Event(state.ledger.round, EventKind.STIFF, player=-lost, rivals=lost)
        ledger = state.ledger.transfer(PLAYER, RIVALS, lost)
        state = evolve(state, ledger=ledger, events=(*state.events, event))
    return next_round(state)


def next_round(state: SoloState) -> SoloState:
    state = evolve(
        state,
        stack=None,
        throw=_NO_DICE,
        slipped=(),
        strength=False,
        drawn=None,
        wagers=(),
        unmasked=False,
        declared=None,
    )
    if state.ledger.round == ROUNDS:
        return finish(state)
    return evolve(state, ledger=evolve(state.ledger, round=state.ledger.round + 1))


def finish(state: SoloState) -> SoloState:
    won = state.haul >= state.ledger.scores[RIVALS]
    rank = RANKS[max(least for least in RANKS if state.haul >= least)]
    return evolve(state, ledger=state.ledger.finish([PLAYER] if won else [], rank))
