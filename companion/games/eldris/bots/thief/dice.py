"""Which routes the dice allow."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import permutations, product
from random import Random

from companion.games.eldris.bots.coach.routes import Routes, RouteTables
from companion.games.eldris.components.cards import KIN, TRAITS, Trait
from companion.games.eldris.components.dice import rerolled
from companion.games.eldris.components.square import Layout

Faces = tuple[Trait, ...]


class Movers(dict[Trait, list[Routes]]):
    """For each Trait of one Square, the routes on which each slip moves a card of it."""

    def __init__(self, tables: RouteTables, square: Layout) -> None:
        self._tables, self._square = tables, square

    def __missing__(self, trait: Trait) -> list[Routes]:
        moved = (self._tables.moved[self._square.index(card)] for card in KIN[trait])
        return self.setdefault(trait, [a | b | c | d for a, b, c, d in zip(*moved, strict=True)])

    def allowed(self, dice: Sequence[Trait]) -> Routes:
        allowed = 0
        for order in set(permutations(dice)):
            routes = self._tables.every
            for slip, trait in enumerate(order):
                routes &= self[trait][slip]
            allowed |= routes
        return allowed


def any_one(routes: Routes, rng: Random) -> Routes:
    """One of these routes, each as likely as another."""
    above, low, high = rng.randrange(routes.bit_count()), 0, routes.bit_length()
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if (routes >> middle).bit_count() > above else (low, middle)
    return 1 << low


def at_least(questions: Iterable[Routes], routes: Routes, most: int) -> list[Routes]:
    """Those of the routes on which at least 0, 1 and so on of the questions get a yes."""
    tally = [routes] + [0] * most
    for question in questions:
        if question & routes:
            for count in range(most, 0, -1):
                tally[count] |= tally[count - 1] & question
    return tally


@cache
def after_reroll(faces: Faces, dice: tuple[int, ...]) -> dict[Faces, float]:
    """The chance of each throw, with its faces sorted."""
    throws = product(TRAITS, repeat=len(dice))
    counts = Counter(tuple(sorted(rerolled(faces, dice, new))) for new in throws)
    return {throw: count / counts.total() for throw, count in counts.items()}
