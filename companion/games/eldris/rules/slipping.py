"""The Slip Phase of any game in which the companion follows the Square, solo or dealt.

Each way to move a card has a function that makes the move or refuses it, and a listing of the moves
that it allows. Whose turn it is, and whether the dice offer an ability, is for the caller to check.
"""

from collections.abc import Sequence
from itertools import permutations

from companion.engine.dice import SLIP
from companion.engine.errors import Illegal, require
from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.games.eldris import moves
from companion.games.eldris.components import (
    CARDS,
    CELLS,
    KIN,
    ORTHOGONAL,
    REROLLS,
    TRAITS,
    Card,
    Layout,
    Spot,
    Trait,
    cards_of,
    swapped,
    trait_of,
)

# Moves are immutable, so each is made once: building them is most of the cost of listing them.
_SLIPS_FROM = [[moves.Slip(start, to) for to in around] for start, around in enumerate(ORTHOGONAL)]
_WISDOM = {pair: moves.Wisdom(*pair) for pair in permutations(range(len(CELLS)), 2)}
REROLL_MOVES = [moves.Reroll(dice) for dice in REROLLS]
DEXTERITY_MOVES = tuple(
    moves.Dexterity(start, to, then)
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


def deal_square(luck: Luck) -> moves.Square:
    return moves.Square(tuple(luck.shuffled(CARDS, "square")))


def _after_step(square: Layout, start: Spot, to: Spot) -> Layout:
    if to not in ORTHOGONAL[start]:
        raise Illegal(f"{CELLS[to]} is not above, below, left or right of {CELLS[start]}")
    return swapped(square, start, to)


def after_slip(square: Layout, unspent: Sequence[Trait], move: moves.Slip) -> tuple[Layout, Trait]:
    """The Square after a slip, and the die that it spent."""
    trait = trait_of(square[move.start])
    if trait not in unspent:
        raise Illegal(f"{CELLS[move.start]} is {TRAITS[trait]}: no unspent die shows that")
    return _after_step(square, move.start, move.to), trait


def slip_moves(square: Layout, unspent: tuple[Trait, ...]) -> list[moves.Slip]:
    movable, found = cards_of(unspent), []
    for spot, card in enumerate(square):
        if card in movable:
            found += _SLIPS_FROM[spot]
    return found


def after_dexterity(square: Layout, move: moves.Dexterity) -> Layout:
    square = _after_step(square, move.start, move.to)
    return square if move.then is None else _after_step(square, move.to, move.then)


def after_wisdom(square: Layout, move: moves.Wisdom) -> Layout:
    first, second = square[move.one], square[move.other]
    require(first != second, "Wisdom swaps two different cards")
    if trait_of(first) != trait_of(second):
        raise Illegal(f"{CELLS[move.one]} and {CELLS[move.other]} do not share a Trait")
    return swapped(square, move.one, move.other)


def wisdom_moves(square: Layout) -> list[moves.Wisdom]:
    spots = [[square.index(card) for card in kin] for kin in KIN.values()]
    return [_WISDOM[one, other] for kin in spots for one, other in permutations(kin, 2)]


def roll_faces(luck: Luck, count: int, *purpose: object) -> tuple[Trait, ...]:
    return tuple(map(str, luck.rolls([SLIP] * count, *purpose)))


def check_reroll(move: moves.Reroll) -> None:
    require(tuple(sorted(move.dice)) in REROLLS, "Name one, two or three different dice")


def check_result(declared: Move | None, faces: tuple[str, ...], move: Move) -> None:
    """Refuse any move but the result of what was declared."""
    if isinstance(declared, moves.Stand):
        require(isinstance(move, moves.Unmask), "Not now: the Threats have to be unmasked")
    elif isinstance(declared, moves.Reroll):
        if not isinstance(move, moves.Sigil):
            raise Illegal("Not now: a sigil line has to give the rerolled dice")
        for die, (old, new) in enumerate(zip(faces, move.faces, strict=False)):
            require(die in declared.dice or old == new, "A die that was not rerolled has changed")
    elif declared == moves.Peek("cha"):
        require(isinstance(move, moves.Charisma), "Not now: Charisma has to show the top card")
    else:
        draws = isinstance(move, moves.Draw | moves.Intelligence)
        require(draws, "Not now: Intelligence has to draw a card")
