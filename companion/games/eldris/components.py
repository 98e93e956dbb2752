"""What is in the box: the 24 characters, the Square that they form, the coins and the dice."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import combinations
from typing import Annotated

from companion.engine.errors import Illegal, Malformed, require
from companion.engine.frozen import evolve
from companion.engine.ledger import Currency
from companion.engine.moves import Word

# The 24 characters.


TRAITS = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
CARDS = tuple(f"{trait}{number}" for trait in TRAITS for number in range(1, 5))
KIN = {trait: tuple(card for card in CARDS if card.startswith(trait)) for trait in TRAITS}
"""The four characters of each Trait."""


def _read_trait(word: str) -> str:
    if word not in TRAITS:
        raise Malformed(f"{word[:24]} is not a Trait: use {', '.join(TRAITS)}")
    return word


def _read_card(word: str) -> str:
    if word not in CARDS:
        raise Malformed(f"{word[:24]} is not a character: use a Trait and 1 to 4, such as str2")
    return word


Trait = Annotated[str, Word("a Trait", _read_trait)]
Card = Annotated[str, Word("a character", _read_card)]


_TRAIT_OF = {card: trait for trait, kin in KIN.items() for card in kin}
trait_of = _TRAIT_OF.__getitem__


@cache
def cards_of(traits: tuple[Trait, ...]) -> frozenset[Card]:
    return frozenset(card for trait in traits for card in KIN[trait])


def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


# Skulduggery Square: six columns by four rows, and what a theft is worth in each place.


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


# The Slip Dice and the Sigil, which work the same way at every player count.


SLIP_DICE = 3
ALL_DICE = tuple(range(SLIP_DICE))
REROLLS = tuple(dice for count in ALL_DICE for dice in combinations(ALL_DICE, count + 1))
"""Each choice of dice for the Sigil, by their places in the throw."""


Faces = tuple[Trait, ...]


@dataclass(frozen=True)
class Throw:
    """One turn's dice. It has no faces before the roll, or if nobody told the companion."""

    faces: tuple[Trait, ...] = ()
    fresh: bool = False
    """Nothing has happened since the roll, so a Sigil may follow."""
    claimed: bool = False
    """The doubles have gone to an ability or to the Sigil."""

    @property
    def abilities(self) -> tuple[Trait, ...]:
        """Those on offer: the doubled Trait, or all six with triples or with dice unknown."""
        return () if self.claimed else _offered_by(self.faces)

    def may_reroll(self, sigil: bool) -> bool:
        return sigil and self.fresh

    def may_reset(self, sigil: bool) -> bool:
        return not sigil and bool(self.abilities)

    def roll(self, faces: tuple[Trait, ...]) -> "Throw":
        require(not self.faces, "The dice are already rolled: only a Sigil rerolls them")
        require(not self.claimed, "The roll comes before an ability or a reset")
        return Throw(_three(faces), fresh=True)

    def reroll(self, faces: tuple[Trait, ...], sigil: bool) -> "Throw":
        require(sigil, "The Sigil is spent: doubles can reset it")
        require(self.fresh, "A Sigil is used straight after the roll")
        return Throw(_three(faces))

    def reset(self, sigil: bool) -> "Throw":
        throw = self._claim("Resetting the Sigil")
        require(not sigil, "The Sigil is already active")
        return throw

    def use(self, ability: Trait) -> "Throw":
        throw = self._claim("An ability")
        require(ability in self.abilities, "The dice do not offer that ability")
        return throw

    def _claim(self, what: str) -> "Throw":
        require(not self.claimed, "Doubles give one ability or one reset, and these are used")
        if not self.abilities:
            raise Illegal(f"{what} takes doubles or triples")
        return evolve(self, fresh=False, claimed=True)


def rerolled(
    faces: tuple[Trait, ...], dice: Collection[int], new: Iterable[Trait]
) -> tuple[Trait, ...]:
    """The whole throw, once these dice have come up with the new faces, from left to right."""
    rolled = iter(new)
    return tuple(next(rolled) if die in dice else face for die, face in enumerate(faces))


@cache
def left_to_spend(faces: tuple[Trait, ...], spent: tuple[Trait, ...]) -> tuple[Trait, ...]:
    dice = list(faces)
    for trait in spent:
        dice.remove(trait)
    return tuple(dice)


@cache
def _offered_by(faces: tuple[Trait, ...]) -> tuple[Trait, ...]:
    if len(set(faces)) <= 1:
        return tuple(TRAITS)
    return tuple(trait for trait in TRAITS if faces.count(trait) == 2)


def _three(faces: tuple[Trait, ...]) -> tuple[Trait, ...]:
    if len(faces) != SLIP_DICE:
        raise Illegal(f"There are three Slip Dice, not {len(faces)}")
    return faces
