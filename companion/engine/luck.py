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
        return int.from_bytes(self._hash(purpose).digest())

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
        shared = self._hash((*purpose, ""))

        def place(card: T) -> bytes:
            """In the order of `number(*purpose, card)`, with the purpose hashed only once."""
            whole = shared.copy()
            whole.update(str(card).encode())
            return whole.digest()

        return sorted(cards, key=place)

    def _hash(self, purpose: tuple[object, ...]) -> blake2b:
        return blake2b("\x1f".join(map(str, (self.seed, *purpose))).encode(), digest_size=16)
