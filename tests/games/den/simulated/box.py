"""Made-up cards in the rulebook's numbers: 60 Locations, 42 Fences, 10 Schemes, and a board.

No value here is from a real box. Each seed makes another box, richer or poorer than the last.
A heap of Treasures is a list of five counts, in the order of `Treasure`.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from random import Random

from companion.games.den.components import FenceType, Treasure

KINDS = range(len(Treasure))
ICONS = ("village", "shadow", "ruins", "holy", "city")
EXPLAINED = ("Witch Hut", "Laborium", "Guild", "Custom House")
INSTANTS = 5


def heap(kinds=()):
    return tuple(map(list(kinds).count, KINDS))


@dataclass(frozen=True)
class Location:
    icon: str
    treasures: tuple = heap()
    thieves: int = 0
    bonus: tuple = heap()
    bonus_thieves: int = 0
    instant: bool = False
    name: str = ""


@dataclass(frozen=True)
class Fence:
    type: FenceType
    wants: tuple
    prestige: int

    @cached_property
    def size(self):
        return sum(self.wants)

    @cached_property
    def needs(self):
        return [(kind, count) for kind, count in enumerate(self.wants) if count]


class MadeUpBox:
    """One of each card, as two players use. More players use two."""

    def __init__(self, seed):
        chance = Random(f"box {seed}")
        self.rate = chance.uniform(1.7, 2.3)
        """What Fences pay for a Treasure."""
        self.locations = list(_locations(chance, rich=chance.uniform(0.2, 0.6)))
        self.fences = [
            Fence(kind, heap(chance.choices(KINDS, k=size)), self._pay(size, chance))
            for kind in FenceType
            for size in (2, 3, chance.choice((3, 4, 4, 5)))
        ]
        self.schemes = list(combinations(ICONS, 2))
        self.scheme_worth = chance.randint(2, 4)
        self.bonuses = {kind: chance.randint(3, 6) for kind in FenceType}
        self.witch = {treasure: chance.randint(1, 3) for treasure in Treasure}

    def _pay(self, size, chance):
        return round(self.rate * size * (0.7 + 0.1 * size) + chance.uniform(-1, 1))

    @property
    def values(self):
        """What its owner's box file holds after a few games."""
        witch = {f"witch.{treasure}": pay for treasure, pay in self.witch.items()}
        return witch | {f"majorities.{kind}": bonus for kind, bonus in self.bonuses.items()}


def _locations(chance, rich):
    icons = chance.sample(ICONS * 6, k=30)
    for name in EXPLAINED:
        yield Location(icons.pop(), bonus=heap([chance.choice(KINDS)]), name=name)
    for kind in range(INSTANTS):
        gift = heap([kind] * chance.randint(1, 2))
        yield Location(icons.pop(), gift, thieves=2 - sum(gift), instant=True)
    for number, icon in enumerate(icons):
        kinds = [number % 5, *chance.choices([number % 5, *KINDS], k=1 + (chance.random() < rich))]
        thieves = chance.random() < 0.15
        bonus = {"bonus": heap([chance.choice(KINDS)])}
        bonus = chance.choice([bonus, bonus, {"bonus_thieves": 1}, {"bonus_thieves": 2}, {}])
        yield Location(icon, heap(kinds[thieves:]), int(thieves), **bonus)
