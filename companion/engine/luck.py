"""The companion's own rolls and draws.

Each hashes the game's private seed with its purpose, such as ("drakor", round, trick). The number
of moves played is no part of it, so undoing and trying again gives the same dice.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import TypeVar

from companion.engine.dice import Die, Face

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Luck:
    seed: str = field(repr=False)

    def number(self, *purpose: object) -> int:
        """128 bits, so that no face of any die is measurably likelier than another."""
        text = "\x1f".join(map(str, (self.seed, *purpose)))
        return int.from_bytes(blake2b(text.encode(), digest_size=16).digest())

    def roll(self, die: Die, *purpose: object) -> Face:
        return die.faces[self.number(die.name, *purpose) % len(die.faces)]

    def rolls(self, dice: Iterable[Die], *purpose: object) -> tuple[Face, ...]:
        """Several dice. Leaving out a die of one size changes none of the other sizes."""
        thrown: list[Die] = []
        faces = []
        for die in dice:
            faces.append(self.roll(die, *purpose, thrown.count(die)))
            thrown.append(die)
        return tuple(faces)

    def shuffled(self, cards: Iterable[T], *purpose: object) -> list[T]:
        """Cards keep their order among themselves when others are drawn or removed."""
        return sorted(cards, key=lambda card: self.number(*purpose, card))
