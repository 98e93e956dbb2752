"""Every way to slip, whatever the cards and the dice, as the bits of one integer.

A route is the swaps that the slips make, in order. A set of routes is an integer with a bit for
each, so a single `&` answers a question about thousands of Squares. The tables here say on which
routes the card that starts in some cell ends in a corner, beside another card, and so on.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import permutations, product
from random import Random

from companion.engine.moves import Move
from companion.games.eldris.components import (
    CELLS,
    DIAGONAL,
    KIN,
    LOOT,
    ORTHOGONAL,
    TRAITS,
    Faces,
    Layout,
    Spot,
    Trait,
    place_of,
    rerolled,
    swapped,
    trait_of,
)
from companion.games.eldris.moves import Slip

Routes = int
RoutesByCells = list[list[Routes]]

SPOTS = range(len(CELLS))
SWAPS = [(one, other) for one in SPOTS for other in ORTHOGONAL[one] if one < other]


def _list_routes(slips: int) -> list[bytes]:
    """A column for each slip, holding every route's swap as an index of SWAPS."""
    # Swaps that share no cell give the same Square in either order, so one order is enough.
    may_follow = [
        [then for then, cells in enumerate(SWAPS) if then >= first or a in cells or b in cells]
        for first, (a, b) in enumerate(SWAPS)
    ]
    columns: list[list[bytes]] = []  # Each in blocks, by the swap that a route starts with.
    for _ in range(slips):
        columns = [[b"".join([old[i] for i in then]) for then in may_follow] for old in columns]
        sizes = map(len, columns[0]) if columns else [1] * len(SWAPS)
        columns.insert(0, [bytes([swap]) * size for swap, size in enumerate(sizes)])
    return [b"".join(blocks) for blocks in columns]


class RouteTables:
    """The routes of so many slips, and their tables."""

    def __init__(self, slips: int) -> None:
        self._columns = _list_routes(slips)
        self.every: Routes = (1 << len(self._columns[0])) - 1 if slips else 1
        self._makes = [self._by_swap(column) for column in self._columns]
        by_slip = [self._moved_by(slip) for slip in range(slips)]
        self.moved = [[moved[spot] for moved in by_slip] for spot in SPOTS]
        """For the card that starts in each cell, the routes on which each slip moves it."""
        ends = {loot: self._ends_on(loot) for loot in sorted(LOOT.values())}
        self.loot = [[(loot, on[spot]) for loot, on in ends.items() if on[spot]] for spot in SPOTS]
        """For the card from each cell, each loot that it may end up worth, and on which routes."""
        self.beside = self._meets(ORTHOGONAL)
        """For the cards from any two cells, the routes on which they end side by side."""

    @cached_property
    def across(self) -> RoutesByCells:
        """The same for diagonals, which only Strength needs."""
        return self._meets(DIAGONAL)

    @cached_property
    def lands(self) -> list[list[tuple[Spot, Routes]]]:
        """For the card from each cell, each cell that it may end in, and on which routes."""
        ends = [[self.every * (spot == end) for spot in SPOTS] for end in SPOTS]
        starts = [self._traced_back(facts, len(self._makes)) for facts in ends]
        return [[(end, on[spot]) for end, on in enumerate(starts) if on[spot]] for spot in SPOTS]

    def slips(self, square: Layout, dice: Sequence[Trait], routes: Routes) -> list[Move] | None:
        """The slips that make one of these routes, if some order of the dice allows it."""
        swaps = self.swaps(routes)
        for order in permutations(dice):
            moved, slips = square, list[Move]()
            for trait, (a, b) in zip(order, swaps, strict=True):
                if trait in (first := trait_of(moved[a]), trait_of(moved[b])):
                    slips.append(Slip(a, b) if first == trait else Slip(b, a))
                moved = swapped(moved, a, b)
            if len(slips) == len(swaps):
                return slips
        return None

    def swaps(self, routes: Routes) -> list[tuple[Spot, Spot]]:
        """One of these routes, spelled out."""
        return [SWAPS[column[-routes.bit_length()]] for column in self._columns]

    def _by_swap(self, column: bytes) -> list[Routes]:
        """The routes that make each swap, sorted out by one binary digit of its index at a time."""
        groups = [self.every]
        for digit in range(len(SWAPS).bit_length()):
            run = 1 << digit
            ones = int(column.translate((b"0" * run + b"1" * run) * (128 // run)), 2)
            groups = [group & half for half in (self.every ^ ones, ones) for group in groups]
        return groups[: len(SWAPS)]

    def _moved_by(self, slip: int) -> list[Routes]:
        touched = [0] * len(SPOTS)
        for (one, other), routes in zip(SWAPS, self._makes[slip], strict=True):
            touched[one] |= routes
            touched[other] |= routes
        return self._traced_back(touched, slip)

    def _ends_on(self, loot: int) -> list[Routes]:
        ends = [self.every * (LOOT[place_of(spot)] == loot) for spot in SPOTS]
        return self._traced_back(ends, len(self._makes))

    def _traced_back(self, facts: list[Routes], slips: int) -> list[Routes]:
        """Turn a fact about each cell after some slips into one about the card that began there."""
        for makes in reversed(self._makes[:slips]):
            earlier = facts.copy()
            for (one, other), routes in zip(SWAPS, makes, strict=True):
                # On the routes that make this swap, its two cells trade their facts.
                if trade := routes & (facts[one] ^ facts[other]):
                    earlier[one] ^= trade
                    earlier[other] ^= trade
            facts = earlier
        return facts

    def _meets(self, around: Sequence[Sequence[Spot]]) -> RoutesByCells:
        """`_traced_back` for a fact about two cells."""
        facts = [[self.every if b in around[a] else 0 for b in SPOTS] for a in SPOTS]
        for makes in reversed(self._makes):
            earlier = [row.copy() for row in facts]
            for (one, other), routes in zip(SWAPS, makes, strict=True):
                ones, others = earlier[one], earlier[other]
                for third, a, b in zip(SPOTS, facts[one], facts[other], strict=True):
                    if a is not b and one != third != other:
                        trade, thirds = routes & (a ^ b), earlier[third]
                        ones[third] = thirds[one] = ones[third] ^ trade
                        others[third] = thirds[other] = others[third] ^ trade
            facts = earlier
        return facts


@cache
def route_tables(slips: int) -> RouteTables:
    return RouteTables(slips)


def any_of(row: list[Routes], spots: Iterable[Spot]) -> Routes:
    routes = 0
    for spot in spots:
        if some := row[spot]:  # Even `| 0` would copy thousands of bits.
            routes = routes | some if routes else some
    return routes


def sort_out(routes: Routes, questions: Sequence[Routes]) -> list[tuple[int, Routes]]:
    """Group routes by their answers, which have a bit for each question that got a yes."""
    groups = [(0, routes)]
    for index, question in enumerate(questions):
        if question & routes:
            split = []
            for answers, group in groups:
                if (yes := group & question) != group:
                    split.append((answers, group ^ yes if yes else group))
                if yes:
                    split.append((answers | 1 << index, yes))
            groups = split
    return groups


# Which routes the dice allow.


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
