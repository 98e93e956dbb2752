"""The Nick Phase and the final count. Both levels pay through these same functions."""

from dataclasses import replace

from companion.games.eldris.cards import Card
from companion.games.eldris.dice import Throw
from companion.games.eldris.solo.state import PLAYER, RIVALS, ROUNDS, STAKE, Deed, Event, Solo
from companion.games.eldris.square import DOLLAR, LOOT, Place, place_of

WINNINGS = 2 * DOLLAR
"""What a correct Wager pays on top of its stake."""
STIFF_COMPETITION = 3
RANKS = {
    0: "Petty Pickpocket",
    4 * DOLLAR: "Street Scoundrel",
    7 * DOLLAR: "Skilled Swindler",
    10 * DOLLAR: "Legend Among Thieves",
}


def settle_wager(state: Solo, card: Card | None, *, won: bool) -> Solo:
    """The stake has already left the haul."""
    deed, change = (Deed.WAGER_WON, WINNINGS) if won else (Deed.WAGER_LOST, -STAKE)
    event = Event(state.ledger.round, deed, player=change, card=card)
    ledger = state.ledger.pay(PLAYER, STAKE + change)
    return replace(state, ledger=ledger, events=(*state.events, event))


def unmask(state: Solo, threats: tuple[Card, ...]) -> Solo:
    for card in state.wagers:
        state = settle_wager(state, card, won=card in threats)
    caught = set(threats) & set(state.wagers)
    rivals = state.rivals + tuple(card for card in threats if card not in caught)
    return replace(
        state, rivals=rivals, dark=state.dark | caught, stack=None, wagers=(), unmasked=True
    )


def rob(state: Solo, thief: int, target: Card | None, place: Place) -> Solo:
    loot, now = LOOT[place], state.ledger.round
    if thief == PLAYER:
        event = Event(now, Deed.PLAYER_ROBS, player=loot, card=target, place=place)
    else:
        event = Event(now, Deed.RIVALS_ROB, rivals=loot, card=target, place=place)
    return replace(
        state,
        ledger=state.ledger.pay(thief, loot),
        targets=tuple(card for card in state.targets if card != target),
        dark=state.dark | {target} if target else state.dark,
        events=(*state.events, event),
    )


def play_out(state: Solo) -> Solo:
    """Read the thefts off the Square, and end the round."""
    places = {card: place_of(state.square.index(card)) for card in state.targets}
    rivals, near = set(state.rivals), state.beside(state.cutpurse)
    for card in state.targets:
        if rivals.intersection(state.beside(card)):
            state = rob(state, RIVALS, card, places[card])
    across = state.beside(state.cutpurse, diagonally=True) if state.strength else ()
    diagonal = sorted((c for c in state.targets if c in across), key=lambda c: -LOOT[places[c]])
    orthogonal = [card for card in state.targets if card in near]
    for card in orthogonal + (diagonal[:1] if state.house.one_diagonal else diagonal):
        state = rob(state, PLAYER, card, places[card])
    return end_round(state, stiff=not rivals.isdisjoint(near))


def end_round(state: Solo, *, stiff: bool) -> Solo:
    if stiff:
        lost = min(STIFF_COMPETITION, state.haul)
        event = Event(state.ledger.round, Deed.STIFF, player=-lost, rivals=lost)
        ledger = state.ledger.transfer(PLAYER, RIVALS, lost)
        state = replace(state, ledger=ledger, events=(*state.events, event))
    return next_round(state)


def next_round(state: Solo) -> Solo:
    state = replace(
        state,
        stack=None,
        throw=Throw(),
        slipped=(),
        strength=False,
        drawn=None,
        wagers=(),
        unmasked=False,
    )
    if state.ledger.round == ROUNDS:
        return finish(state)
    return replace(state, ledger=replace(state.ledger, round=state.ledger.round + 1))


def finish(state: Solo) -> Solo:
    won = state.haul >= state.ledger.scores[RIVALS]
    rank = RANKS[max(least for least in RANKS if state.haul >= least)]
    return replace(state, ledger=state.ledger.finish([PLAYER] * won, rank))
