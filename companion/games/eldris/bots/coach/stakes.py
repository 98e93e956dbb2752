"""What a Nick Phase is worth, given who stands next to whom.

A worth is how many half-coins the player gains on the Rivals, added up over every
way that the Threats could be. That keeps it a whole number, so comparisons are exact.
"""

from itertools import combinations

from companion.games.eldris.components.cards import Card
from companion.games.eldris.components.square import DOLLAR
from companion.games.eldris.rules.solo.nick import STIFF_COMPETITION, WINNINGS
from companion.games.eldris.state.solo import STAKE, SoloState

Suspects = int
"""A set of Threat-marked characters, with a bit for each."""

LOST, LEFT, BESIDE, ACROSS = range(4)
"""A Target is next to a known Rival, or else out of the Cutpurse's reach, or in it."""

Prizes = tuple[tuple[int, int, Suspects], ...]
"""For each Target: which of those it is, its loot, and the suspects next to it."""

Ring = tuple[bool, Suspects, Suspects]
"""Around the Cutpurse: whether a known Rival is there, the suspects, and those open to a Wager."""


class Stakes:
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
