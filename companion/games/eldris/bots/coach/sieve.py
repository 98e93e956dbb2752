"""The best route from one opening, by branch and bound on whole sets of routes.

Routes are split by what decides the Nick Phase, and a set is dropped once its ceiling, the most
that it could be worth, is no better than the plan in hand. Coarse facts that simply add up come
first, and leave few sets. Those are split by where each suspect stands, and then settled exactly.

The ceilings rest on one fact: a Rival taking a Target never helps. It costs at least the loot, or
twice the loot if the player would have had it, which is as much as Stiff Competition could take.
"""

from companion.games.eldris.bots.coach.openings import Opening
from companion.games.eldris.bots.coach.routes import Routes, RouteTables, any_of, sort_out
from companion.games.eldris.bots.coach.stakes import (
    ACROSS,
    BESIDE,
    LEFT,
    LOST,
    Prizes,
    Ring,
    Stakes,
    Suspects,
)
from companion.games.eldris.components.square import LOOT, Spot

Branch = tuple[int, Routes, int, int]
"""One way that a fact can turn out: the most that it adds, and its routes. Then, if the fact is a
Target's, its fate and its loot."""
Path = tuple[Branch, ...]

_LEAST_LOOT = min(LOOT.values())


class Sieve:
    """`among` is all the routes that it may be asked about: the fewer, the lower its ceilings."""

    def __init__(
        self, tables: RouteTables, stakes: Stakes, opening: Opening, among: Routes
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
