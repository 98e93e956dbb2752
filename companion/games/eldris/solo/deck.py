"""The companion's Townsfolk deck: a pure function of the game's luck and what has been seen.

The cards not yet seen are put in the order of the current shuffle, which they keep as others
leave. So playing a round again after an undo meets the same cards, and a game imported from a
record draws on from whatever its record leaves possible.

Intelligence starts a new shuffle. So does dealing a Foes' Stack, which nobody can tell from a real
deck, and which keeps later draws independent of the way that the Threats were picked.
"""

from companion.engine.luck import Luck
from companion.games.eldris.cards import CARDS, Card, trait_of
from companion.games.eldris.moves import Foes, Square
from companion.games.eldris.solo.state import THREATS, Solo


def deal_square(luck: Luck) -> Square:
    return Square(tuple(luck.shuffled(CARDS, "square")))


def threats(state: Solo, luck: Luck) -> tuple[Card, ...]:
    """The hidden Threats: of all that are possible, those that lay highest when they were dealt."""
    if not state.stack:
        return ()
    order = luck.shuffled(state.marked, "deck", state.stack.shuffle)
    return min(state.possible_threats, key=lambda cards: [order.index(card) for card in cards])


def deck(state: Solo, luck: Luck) -> list[Card]:
    """From the top down."""
    elsewhere = (*threats(state, luck), state.top)
    rest = luck.shuffled((c for c in state.unseen if c not in elsewhere), "deck", state.shuffles)
    return [state.top, *rest] if state.top else rest


def deal_foes(state: Solo, luck: Luck) -> Foes:
    rival, *hidden = deck(state, luck)[: 1 + THREATS]
    return Foes(rival, tuple(map(trait_of, hidden)))
