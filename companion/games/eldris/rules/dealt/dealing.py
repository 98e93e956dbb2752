"""The Square, the hands, and every card that leaves the Townsfolk deck or goes back."""

from companion.engine.errors import require
from companion.engine.frozen import evolve
from companion.games.eldris import moves
from companion.games.eldris.components.cards import CARDS, Card, without
from companion.games.eldris.rules.dealt import clues
from companion.games.eldris.rules.dealt.checks import check_top, during
from companion.games.eldris.rules.square import lay_out
from companion.games.eldris.state.dealt import DealtState, Glimpse, Hand, Phase


def hand_size(state: DealtState) -> int:
    return 2 if state.shadows else 3


def square(state: DealtState, move: moves.Square) -> DealtState:
    require(not state.square, "The Square is already laid out")
    return evolve(state, square=lay_out(move.cards))


def deal(state: DealtState, move: moves.Deal) -> DealtState:
    during(state, Phase.DEAL)
    require(move.seat == state.dealt, "Hands are dealt in seat order")
    size = hand_size(state)
    require(len(set(move.cards)) == len(move.cards) == size, f"A hand is {size} different cards")
    for card in move.cards:
        state = take_top(state, card)
    return evolve(state.with_hand(move.seat, Hand(None, move.cards)), dealt=state.dealt + 1)


def cutpurse(state: DealtState, move: moves.Cutpurse) -> DealtState:
    during(state, Phase.CUTPURSE)
    state = clues.new_guise(lead_with(state, move.card), state.seat)
    return state if state.deck else evolve(state, owed=None)


def lead_with(state: DealtState, card: Card) -> DealtState:
    """Make a card of the hand the Cutpurse."""
    hand = state.hand
    require(card in hand.cards, "The Cutpurse has to be a card of the hand")
    hand = evolve(hand, cutpurse=card, others=without(hand.cards, card))
    return state.with_hand(state.seat, hand)


def target(state: DealtState, move: moves.Target) -> DealtState:
    during(state, Phase.TARGET)
    state = take_top(state, move.card)
    return evolve(with_targets(state, (*state.targets(state.seat), move.card)), owed=None)


def with_targets(state: DealtState, targets: tuple[Card, ...]) -> DealtState:
    if not state.shadows:
        return state.with_hand(state.seat, evolve(state.hand, others=targets))
    for card in set(targets) - set(state.display):
        state = clues.cleared(state, card)
    return evolve(state, display=targets)


def take_top(state: DealtState, card: Card) -> DealtState:
    check_top(state, card)
    return evolve(state, deck=without(state.deck, card), top=None, peeked=frozenset())


def shuffle_back(state: DealtState, card: Card) -> DealtState:
    deck = tuple(sorted((*state.deck, card), key=CARDS.index))
    state = clues.cleared(state, card) if state.shadows else glimpsed(state, card)
    return evolve(state, deck=deck, shuffles=state.shuffles + 1)


def glimpsed(state: DealtState, card: Card) -> DealtState:
    glimpses = (*state.hand.glimpses, Glimpse(len(state.turns), card))
    return state.with_hand(state.seat, evolve(state.hand, glimpses=glimpses))
