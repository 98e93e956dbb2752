"""The 24 characters."""

from functools import cache
from typing import Annotated

from companion.engine.errors import Malformed
from companion.engine.moves import Word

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
