"""How cards move in the Square, in any game where the companion follows it.

Each way to move a card has a function that makes the move or refuses it, and a listing of the moves
that it allows. Whose turn it is, and whether the dice offer an ability, is for the caller to check.
"""

from collections.abc import Sequence
from itertools import permutations

from companion.engine.errors import Illegal, require
from companion.games.eldris.components.cards import (
    CARDS,
    KIN,
    TRAITS,
    Card,
    Trait,
    cards_of,
    trait_of,
)
from companion.games.eldris.components.square import CELLS, ORTHOGONAL, Layout, Spot, swapped
from companion.games.eldris.moves import Dexterity, Slip, Wisdom

# Moves are immutable, so each is made once: building them is most of the cost of listing them.
_SLIPS_FROM = [[Slip(start, to) for to in around] for start, around in enumerate(ORTHOGONAL)]
_WISDOM = {pair: Wisdom(*pair) for pair in permutations(range(len(CELLS)), 2)}
DEXTERITY_MOVES = tuple(
    Dexterity(start, to, then)
    for start, around in enumerate(ORTHOGONAL)
    for to in around
    for then in (None, *ORTHOGONAL[to])
)


def lay_out(cards: Sequence[Card]) -> Layout:
    if len(set(cards)) < len(cards):
        again = next(at for at, card in enumerate(cards) if card in cards[:at])
        first = cards.index(cards[again])
        raise Illegal(f"A character is in the Square twice: cards {first + 1} and {again + 1}")
    if len(cards) != len(CARDS):
        raise Illegal(f"The Square has 24 characters, not {len(cards)}")
    return tuple(cards)


def step(square: Layout, start: Spot, to: Spot) -> Layout:
    if to not in ORTHOGONAL[start]:
        raise Illegal(f"{CELLS[to]} is not above, below, left or right of {CELLS[start]}")
    return swapped(square, start, to)


def slip(square: Layout, unspent: Sequence[Trait], move: Slip) -> tuple[Layout, Trait]:
    """The Square after a slip, and the die that it spent."""
    trait = trait_of(square[move.start])
    if trait not in unspent:
        raise Illegal(f"{CELLS[move.start]} is {TRAITS[trait]}: no unspent die shows that")
    return step(square, move.start, move.to), trait


def slips(square: Layout, unspent: tuple[Trait, ...]) -> list[Slip]:
    movable, found = cards_of(unspent), []
    for spot, card in enumerate(square):
        if card in movable:
            found += _SLIPS_FROM[spot]
    return found


def dexterity(square: Layout, move: Dexterity) -> Layout:
    square = step(square, move.start, move.to)
    return square if move.then is None else step(square, move.to, move.then)


def wisdom(square: Layout, move: Wisdom) -> Layout:
    first, second = square[move.one], square[move.other]
    require(first != second, "Wisdom swaps two different cards")
    if trait_of(first) != trait_of(second):
        raise Illegal(f"{CELLS[move.one]} and {CELLS[move.other]} do not share a Trait")
    return swapped(square, move.one, move.other)


def wisdom_moves(square: Layout) -> list[Wisdom]:
    spots = [[square.index(card) for card in kin] for kin in KIN.values()]
    return [_WISDOM[one, other] for kin in spots for one, other in permutations(kin, 2)]
