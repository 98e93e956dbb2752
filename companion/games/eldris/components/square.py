"""Skulduggery Square: six columns by four rows, and what a theft is worth in each place."""

from enum import StrEnum
from functools import cache
from typing import Annotated

from companion.engine.errors import Malformed
from companion.engine.ledger import Currency
from companion.engine.moves import Word
from companion.games.eldris.components.cards import Card

COINS = Currency("${}", units=2)
DOLLAR = COINS.units
"""Every amount is a number of half-coins."""

WIDTH, HEIGHT = 6, 4
CELLS = tuple(f"{column}{row}" for row in range(1, HEIGHT + 1) for column in "abcdef")
WAYS = {-WIDTH: "up", WIDTH: "down", -1: "left", 1: "right"}
"""A step, by what it adds to a cell's number."""


def _read_cell(word: str) -> int:
    if word not in CELLS:
        raise Malformed(f"{word[:24]} is not in the Square: use a1 to f4")
    return CELLS.index(word)


Spot = Annotated[int, Word("a cell", _read_cell, CELLS.__getitem__)]
"""A cell, counted row by row: a1 is 0 and f4 is 23."""


Layout = tuple[Card, ...]
"""The cards of the Square, row by row."""


class Place(StrEnum):
    CORNER = "corner"
    EDGE = "edge"
    CENTRE = "centre"


LOOT = {Place.CORNER: 4, Place.EDGE: 3, Place.CENTRE: 2}


@cache
def place_of(spot: Spot) -> Place:
    row, column = divmod(spot, WIDTH)
    sides = (row in (0, HEIGHT - 1)) + (column in (0, WIDTH - 1))
    return (Place.CENTRE, Place.EDGE, Place.CORNER)[sides]


def _around(*steps: tuple[int, int]) -> tuple[tuple[Spot, ...], ...]:
    return tuple(
        tuple(
            (row + down) * WIDTH + column + across
            for down, across in steps
            if 0 <= row + down < HEIGHT and 0 <= column + across < WIDTH
        )
        for row in range(HEIGHT)
        for column in range(WIDTH)
    )


ORTHOGONAL = _around((-1, 0), (0, -1), (0, 1), (1, 0))
DIAGONAL = _around((-1, -1), (-1, 1), (1, -1), (1, 1))


def steps_between(one: Spot, other: Spot) -> int:
    return abs(one // WIDTH - other // WIDTH) + abs(one % WIDTH - other % WIDTH)


def swapped(square: Layout, one: Spot, other: Spot) -> Layout:
    cards = list(square)
    cards[one], cards[other] = cards[other], cards[one]
    return tuple(cards)


def neighbours(square: Layout, card: Card | None, *, diagonally: bool = False) -> list[Card]:
    around = DIAGONAL if diagonally else ORTHOGONAL
    return [square[spot] for spot in around[square.index(card)]]
