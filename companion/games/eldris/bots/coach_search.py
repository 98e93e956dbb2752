"""The best ability, slips and Wagers of a solo round, exactly.

`best_plan` tries each way to open the round. For each, a `_Sieve` narrows down the routes, and
`_Stakes` prices those that are left.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, permutations
from operator import itemgetter
from typing import NamedTuple

from companion.engine.moves import Move
from companion.games.eldris import moves
from companion.games.eldris.bots.routes import Routes, RouteTables, any_of, route_tables, sort_out
from companion.games.eldris.components import (
    DOLLAR,
    KIN,
    LOOT,
    ORTHOGONAL,
    Card,
    Faces,
    Spot,
    Throw,
    Trait,
)
from companion.games.eldris.rules.solo_nick import STIFF_COMPETITION, WINNINGS
from companion.games.eldris.state import STAKE, SoloState

# The ways to begin a round: with no ability, or with each use of one that changes the Nick.


Where = dict[Card, Spot]
Use = tuple[tuple[Spot, ...], Where]
"""The cells that an ability's line names, and where it leaves each card."""


class _Opening(NamedTuple):
    """Where the cards that count stand before the slips."""

    cutpurse: Spot
    targets: frozenset[Spot]
    rivals: frozenset[Spot]
    suspects: tuple[Spot, ...]
    strength: bool


def _openings(state: SoloState, ability: Trait | None) -> dict[_Opening, list[Use]]:
    """Uses that differ only in the bystanders, or in which Rival is which, share an opening."""
    assert state.cutpurse
    found: dict[_Opening, list[Use]] = {}
    suspects, strength = state.marked, state.strength or ability == "str"
    for use in _uses(state, ability):
        cells, spot = use[0], use[1].__getitem__
        cutpurse, targets = spot(state.cutpurse), frozenset(map(spot, state.targets))
        if ability == "con":
            cutpurse, targets = cells[0], targets ^ {cutpurse, cells[0]}
        rivals = frozenset(map(spot, state.rivals))
        opening = _Opening(cutpurse, targets, rivals, tuple(map(spot, suspects)), strength)
        found.setdefault(opening, []).append(use)
    return found


def _uses(state: SoloState, ability: Trait | None) -> Iterator[Use]:
    square = state.square
    where = {card: spot for spot, card in enumerate(square)}
    if ability in (None, "str"):
        yield (), where
    elif ability == "con" and state.house.constitution_swaps:
        for target in state.targets:
            yield (where[target],), where
    elif ability == "wis":
        for kin in KIN.values():
            for one, other in combinations(kin, 2):
                yield (where[one], where[other]), {**where, one: where[other], other: where[one]}
    elif ability == "dex":
        steps = [(start, to) for start, around in enumerate(ORTHOGONAL) for to in around]
        for a, b in steps:
            if a < b:
                yield (a, b), {**where, square[a]: b, square[b]: a}
        for a, b in steps:
            for c in ORTHOGONAL[b]:
                if c != a:
                    yield (a, b, c), {**where, square[a]: c, square[b]: a, square[c]: b}


def _move_for(state: SoloState, ability: Trait, cells: tuple[Spot, ...]) -> Move:
    if ability == "con":
        return moves.Constitution(state.square[cells[0]])
    if ability == "str":
        return moves.Ability(ability)
    return moves.Dexterity(*cells) if ability == "dex" else moves.Wisdom(*cells)


# What a Nick Phase is worth, given who stands next to whom.
#
# A worth is how many half-coins the player gains on the Rivals, added up over every
# way that the Threats could be. That keeps it a whole number, so comparisons are exact.


Suspects = int
"""A set of Threat-marked characters, with a bit for each."""

LOST, LEFT, BESIDE, ACROSS = range(4)
"""A Target is next to a known Rival, or else out of the Cutpurse's reach, or in it."""

Prizes = tuple[tuple[int, int, Suspects], ...]
"""For each Target: which of those it is, its loot, and the suspects next to it."""

Ring = tuple[bool, Suspects, Suspects]
"""Around the Cutpurse: whether a known Rival is there, the suspects, and those open to a Wager."""


class _Stakes:
    def __init__(self, state: SoloState) -> None:
        self.suspects = state.marked
        self._haul, self._one_diagonal = state.haul, state.house.one_diagonal
        self._placed = self._set_of(state.wagers)
        self._threats = [self._set_of(cards) for cards in state.possible_threats]
        self.ways = len(self._threats)
        self.diagonal_wagers = state.house.diagonal_wagers
        self._risks: dict[Suspects, int] = {}
        self._settled: dict[tuple[Ring, Prizes], tuple[int, Suspects]] = {}
        self.risks = [self.risk(1 << index) for index in range(len(self.suspects))]
        gains = [(STAKE + WINNINGS) * risk - STAKE * self.ways for risk in self.risks]
        good = [(gain, index) for index, gain in enumerate(gains) if gain > 0]
        self.most_wagers = state.haul // STAKE + len(state.wagers)
        self.good_bets = sorted(good, reverse=True) if self.most_wagers else []
        """What a Wager gains by its payout alone, and on which suspect, where it does gain."""
        other_neighbours = 7 if self.diagonal_wagers else 3  # Than the Rival in `least_stiff`.
        self._least_purse = max(state.haul % STAKE, state.haul - STAKE * other_neighbours)
        self.poor = state.haul < STIFF_COMPETITION

    def _set_of(self, cards: tuple[Card, ...]) -> Suspects:
        return sum(1 << self.suspects.index(card) for card in cards)

    def cards(self, suspects: Suspects) -> list[Card]:
        return [card for index, card in enumerate(self.suspects) if suspects >> index & 1]

    def dollars(self, worth: int) -> float:
        return worth / (self.ways * DOLLAR)

    def risk(self, suspects: Suspects) -> int:
        """In how many of the ways one of them is a Threat."""
        if suspects not in self._risks:
            self._risks[suspects] = sum(bool(threats & suspects) for threats in self._threats)
        return self._risks[suspects]

    def least_stiff(self, loot: int) -> int:
        """The least that a Rival next to the Cutpurse costs in one way, after robbing this much.

        A player who has money cannot dodge it all by Wagers: a wrong one loses its stake, and a
        right one brings money for the Rival to take.
        """
        paid = min(STIFF_COMPETITION, self._least_purse + loot)
        return max(2 * paid, min(STAKE, 2 * self._haul))

    def best(self, ring: Ring, prizes: Prizes = ()) -> tuple[int, Suspects]:
        """The worth with the best Wagers, and those Wagers: the fewest, among equals."""
        prizes = tuple(sorted(prizes))
        if found := self._settled.get((ring, prizes)):
            return found
        free = ring[2] & ~self._placed
        singles = [1 << index for index in range(free.bit_length()) if free >> index & 1]
        for count in range(min(len(singles), self._haul // STAKE) + 1):
            for wagers in map(sum, combinations(singles, count)):
                worth = self._settle(ring, prizes, wagers)
                if not found or worth > found[0]:
                    found = worth, wagers
        assert found
        self._settled[ring, prizes] = found
        return found

    def _settle(self, ring: Ring, prizes: Prizes, new: Suspects) -> int:
        wagers, (rival, beside, _) = new | self._placed, ring
        purse = self._haul - STAKE * new.bit_count()
        worth = -STAKE * wagers.bit_count() * self.ways
        for threats in self._threats:
            loose = threats & ~wagers
            gain, across = (STAKE + WINNINGS) * (threats & wagers).bit_count(), 0
            for fate, loot, near in prizes:
                if fate == LOST or near & loose:
                    worth -= loot
                elif fate == BESIDE:
                    gain += loot
                elif fate == ACROSS:
                    across = max(across, loot) if self._one_diagonal else across + loot
            gain += across
            worth += gain
            if rival or beside & loose:
                # It counts twice: the player loses it, and the Rivals gain it.
                worth -= 2 * min(STIFF_COMPETITION, purse + gain)
        return worth


# The best route from one opening, by branch and bound on whole sets of routes.
#
# Routes are split by what decides the Nick Phase, and a set is dropped once its ceiling, the most
# that it could be worth, is no better than the plan in hand. Coarse facts that simply add up come
# first, and leave few sets. Those are split by where each suspect stands, and then settled exactly.
#
# The ceilings rest on one fact: a Rival taking a Target never helps. It costs at least the loot, or
# twice the loot if the player would have had it, which is as much as Stiff Competition could take.


Branch = tuple[int, Routes, int, int]
"""One way that a fact can turn out: the most that it adds, and its routes. Then, if the fact is a
Target's, its fate and its loot."""
Path = tuple[Branch, ...]

_LEAST_LOOT = min(LOOT.values())


class _Sieve:
    """`among` is all the routes that it may be asked about: the fewer, the lower its ceilings."""

    def __init__(
        self, tables: RouteTables, stakes: _Stakes, opening: _Opening, among: Routes
    ) -> None:
        self._tables, self._stakes, self._opening = tables, stakes, opening
        self._targets = tuple(opening.targets)
        self._reaches = [(BESIDE, tables.beside[opening.cutpurse])]
        if opening.strength:
            self._reaches.append((ACROSS, tables.across[opening.cutpurse]))
        far = opening.strength and stakes.diagonal_wagers
        self._wager_reaches = [reach for _, reach in self._reaches[: 1 + far]]
        self._facts = [self._fates(target, among) for target in self._targets]
        if stakes.good_bets:
            self._facts.append(self._bets(among))
        self._ceiling = sum([branches[0][0] for branches in self._facts])
        self._stiff: Routes | None = None
        self._floor = 0
        self._found: tuple[int, Routes, Suspects] | None = None

    def beat(self, floor: int, routes: Routes) -> tuple[int, Routes, Suspects] | None:
        """The best worth above the floor, some routes that have it, and their Wagers."""
        self._floor, self._found = floor, None
        if self._ceiling > floor:
            self._by_facts(routes, self._ceiling, ())
        return self._found

    def _fates(self, target: Spot, among: Routes) -> list[Branch]:
        """What becomes of a Target if no suspect is a Threat, best first."""
        ways, loots = self._stakes.ways, self._tables.loot[target]
        lost = among & any_of(self._tables.beside[target], self._opening.rivals)
        left, fates = among ^ lost, []
        for fate, reach in self._reaches:
            if mine := left & reach[target]:
                left ^= mine
                fates += [(n * ways, some, fate, n) for n, on in loots if (some := mine & on)]
        if left:
            fates.append((0, left, LEFT, 0))
        if lost:
            fates += [(-n * ways, some, LOST, n) for n, on in loots if (some := lost & on)]
        return sorted(fates, reverse=True)

    def _bets(self, among: Routes) -> list[Branch]:
        """What the good Wagers within reach would pay, as many as there is money for."""
        tallies = {(0, 0): among}
        for gain, index in self._stakes.good_bets:
            reaches, spot = self._wager_reaches, self._opening.suspects[index]
            near = reaches[0][spot] | reaches[1][spot] if reaches[1:] else reaches[0][spot]
            for (count, total), routes in sorted(tallies.items(), reverse=True):
                if count < self._stakes.most_wagers and (some := routes & near):
                    tally = count + 1, total + gain
                    tallies[count, total] = routes ^ some
                    tallies[tally] = tallies[tally] | some if tally in tallies else some
        return sorted([(gain, on, 0, 0) for (_, gain), on in tallies.items() if on], reverse=True)

    def _by_facts(self, routes: Routes, ceiling: int, path: Path) -> None:
        branches = self._facts[len(path)]
        deeper = self._by_facts if len(path) + 1 < len(self._facts) else self._by_rivals
        ceiling -= branches[0][0]
        for branch in branches:
            if ceiling + branch[0] <= self._floor:
                break
            if some := routes & branch[1]:
                deeper(some, ceiling + branch[0], (*path, branch))

    def _by_rivals(self, routes: Routes, ceiling: int, path: Path) -> None:
        """Whether a known Rival is next to the Cutpurse."""
        opening, thefts, sure = self._opening, 0, 0
        for gain, _, fate, loot in path[: len(self._targets)]:
            thefts += gain
            if fate == BESIDE:
                sure += loot
        if self._stiff is None:
            self._stiff = any_of(self._tables.beside[opening.cutpurse], opening.rivals)
        stiff, cost = routes & self._stiff, self._stakes.least_stiff(sure)
        if safe := routes ^ stiff:
            safe = self._unspoiled(safe, ceiling, path, 0, cost)
            self._by_ring(safe, thefts, path, rival=False)
        if stiff and ceiling - (paid := cost * self._stakes.ways) > self._floor:
            self._by_ring(self._unspoiled(stiff, ceiling, path, paid, 0), thefts, path, rival=True)

    def _unspoiled(self, routes: Routes, ceiling: int, path: Path, paid: int, stiff: int) -> Routes:
        """Drop the routes on which a single suspect, whom no Wager can stop, costs too much.

        `paid` is what a known Rival beside the Cutpurse already takes off the ceiling, and `stiff`
        what a Threat there would cost.
        """
        stakes, slack = self._stakes, ceiling - self._floor
        hazards = [] if stakes.most_wagers else [(self._opening.cutpurse, stiff, slack)]
        for target, (_, _, fate, loot) in zip(self._targets, path, strict=False):
            # Two neighbours of one cell never touch, so a suspect here is not beside the Cutpurse.
            if fate == BESIDE and len(self._wager_reaches) == 1:
                hazards.append((target, 2 * loot, slack))
            elif fate == LEFT and not stakes.most_wagers:
                hazards.append((target, _LEAST_LOOT, slack - paid))
        for spot, cost, affordable in hazards:
            near = self._tables.beside[spot]
            for suspect, risk in zip(self._opening.suspects, stakes.risks, strict=True):
                if cost * risk >= affordable and (spoiled := routes & near[suspect]):
                    routes ^= spoiled
        return routes

    def _by_ring(self, routes: Routes, thefts: int, path: Path, *, rival: bool) -> None:
        """Which suspects are around the Cutpurse."""
        if not routes:
            return
        stakes, suspects = self._stakes, self._opening.suspects
        prizes = tuple([(fate, loot, 0) for _, _, fate, loot in path[: len(self._targets)]])
        questions = [reach[suspect] for reach in self._wager_reaches for suspect in suspects]
        for answers, some in sort_out(routes, questions):
            across, beside = divmod(answers, 1 << len(suspects))
            ring = rival, beside, beside | across
            if (ceiling := thefts + stakes.best(ring)[0]) > self._floor:
                self._by_prizes(some, ceiling, ring, prizes, 0)

    def _by_prizes(
        self, routes: Routes, ceiling: int, ring: Ring, prizes: Prizes, done: int
    ) -> None:
        """Which suspects are around each Target in turn. After the last, all is known."""
        stakes, last = self._stakes, done == len(prizes)
        # Stiff Competition may take back what a poor player robs, which no sum of parts can show.
        if last or (stakes.poor and (ring[0] or ring[1])):
            worth, wagers = stakes.best(ring, prizes)
            if worth <= self._floor:
                return
            if last:
                self._floor, self._found = worth, (worth, routes, wagers)
                return
        target, (fate, loot, _) = self._targets[done], prizes[done]
        beside = self._tables.beside[target]
        questions = [] if fate == LOST else [beside[spot] for spot in self._opening.suspects]
        for near, group in sort_out(routes, questions):
            risk = stakes.risk(near & ~ring[2]) * (1 if fate == LEFT else 2)
            # The loot of a Target out of reach has not mattered until now.
            loots = self._tables.loot[target] if fate == LEFT and near else [(loot, group)]
            for amount, on in loots:
                if (lower := ceiling - amount * risk) > self._floor and (some := group & on):
                    known = (*prizes[:done], (fate, amount, near), *prizes[done + 1 :])
                    self._by_prizes(some, lower, ring, known, done + 1)


# The search, over every opening.


_SPOTS_OF = {trait: itemgetter(*kin) for trait, kin in KIN.items()}


class Plan(NamedTuple):
    moves: tuple[Move, ...]
    """Up to, but without, the unmasking."""
    value: float
    """How many dollars the player gains on the Rivals this round, on average."""


class _Best(NamedTuple):
    worth: int = -(10**6)
    routes: Routes = 0
    wagers: Suspects = 0
    ability: Trait | None = None
    uses: Sequence[Use] = ()


def best_plan(state: SoloState, *, abilities: bool = True) -> Plan:
    """From any point between the roll and the unmasking. An ability is used only if it gains."""
    offered = [t for t in state.throw.abilities if abilities and (t == "str" or not state.slipped)]
    dice, stakes = state.unspent, _Stakes(state)
    best, tables = _search(state, stakes, {dice: offered})[dice], route_tables(len(dice))
    for cells, where in best.uses:
        square = tuple(sorted(where, key=where.__getitem__))
        if (slips := tables.slips(square, dice, best.routes)) is not None:
            ability = [_move_for(state, best.ability, cells)] if best.ability else []
            wagers = map(moves.Wager, stakes.cards(best.wagers))
            return Plan((*ability, *slips, *wagers), stakes.dollars(best.worth))
    raise AssertionError("The search chose a route that the dice do not allow")


def worth_by_throw(state: SoloState, throws: Collection[Faces]) -> dict[Faces, float]:
    """What the best plan would be worth with each of these throws in place of the real one."""
    stakes = _Stakes(state)
    found = _search(state, stakes, {faces: Throw(faces).abilities for faces in throws})
    return {faces: stakes.dollars(best.worth) for faces, best in found.items()}


def _search(
    state: SoloState, stakes: _Stakes, offers: dict[Faces, Sequence[Trait]]
) -> dict[Faces, _Best]:
    """The dice only say which routes are allowed, so all the throws share an opening's sieve."""
    tables, best = route_tables(len(state.unspent)), dict.fromkeys(offers, _Best())
    orders = {dice: set(permutations(dice)) for dice in offers}
    movers = _Movers(tables)
    # The small abilities come first: what they find lets the sieve drop more of Dexterity.
    for ability in (None, "str", "con", "wis", "dex"):
        if not (throws := [dice for dice in offers if ability in (None, *offers[dice])]):
            continue
        traits = sorted({trait for dice in throws for trait in dice})
        for opening, uses in _openings(state, ability).items():
            layouts = movers.after(uses, traits)
            allowed = [_allowed(layouts, orders[dice]) for dice in throws]
            sieve = _Sieve(tables, stakes, opening, tables.every if allowed[1:] else allowed[0])
            for dice, routes in zip(throws, allowed, strict=True):
                if better := sieve.beat(best[dice].worth, routes):
                    best[dice] = _Best(*better, ability, uses)
    return best


class _Movers(dict[tuple[Spot, ...], list[Routes]]):
    """For the cards from four cells, the routes on which each slip moves one of them."""

    def __init__(self, tables: RouteTables) -> None:
        self._moved = tables.moved

    def __missing__(self, spots: tuple[Spot, ...]) -> list[Routes]:
        slips = zip(*map(self._moved.__getitem__, spots), strict=True)
        return self.setdefault(spots, [a | b | c | d for a, b, c, d in slips])

    def after(self, uses: list[Use], traits: list[Trait]) -> list[dict[Trait, list[Routes]]]:
        """The same by Trait, for each different way that the uses leave these Traits' cards."""
        ways = {tuple([_SPOTS_OF[trait](where) for trait in traits]) for _, where in uses}
        return [dict(zip(traits, map(self.__getitem__, way), strict=True)) for way in ways]


def _allowed(layouts: list[dict[Trait, list[Routes]]], orders: set[Faces]) -> Routes:
    """The routes on which each slip moves a card that matches a die of its own."""
    allowed = 0
    for movers in layouts:
        for order in orders:
            routes = movers[order[0]][0] if order else 1
            for slip in range(1, len(order)):
                routes &= movers[order[slip]][slip]
            allowed = allowed | routes if allowed else routes
    return allowed
