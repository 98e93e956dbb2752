"""What a scripted person thinks that its tokens and the Fences on offer are worth, in Prestige."""

from functools import cache
from operator import add, sub

from tests.games.den.simulated.box import KINDS, heap

NOTHING = heap()


class Appraisal:
    def __init__(self, table, me):
        self.table, self.me, self.plans = table, me, me.person.plans
        self.last = table.round == 3
        self.treasure, self.thief = (0.3, 0.2) if self.last else (1.1, 1.5)
        self._look()

    def _look(self):
        self.prizes = [(fence, self._prize(fence)) for fence in self.table.offer]
        self.profits = [
            (fence.needs, prize - self.treasure * fence.size - self.thief)
            for fence, prize in self.prizes
            if self.plans
        ]
        self._worth = cache(self._work_out_worth)
        self.now = self._worth(tuple(self.me.treasures), self.me.thieves)

    def _prize(self, fence):
        if not self.plans:
            return fence.prestige
        # It remembers the Fences that it saw the others take.
        rivals = max(b.count(fence.type) for b in self.table.boards if b is not self.me)
        share = {-1: 0.4, 0: 0.7, 1: 0.2}.get(self.me.count(fence.type) - rivals, 0)
        return fence.prestige + share * self.table.box.bonuses[fence.type]

    def _work_out_worth(self, treasures, thieves):
        best = second = 0
        for needs, profit in self.profits:
            missing = 0
            for kind, count in needs:
                if count > treasures[kind]:
                    missing += count - treasures[kind]
            hope = 0.8 * 0.6**missing * profit
            if thieves < 1 + (missing + 1) // 2:
                hope *= 0.1 if self.last else 0.5
            if hope > second:
                best, second = (hope, best) if hope > best else (best, hope)
        tokens = self.treasure * min(sum(treasures), 8) + self.thief * min(thieves, 6)
        return tokens + best + second / 4

    def _gain(self, get=NOTHING, pay=NOTHING, thieves=0):
        held = map(add, map(sub, self.me.treasures, pay), map(min, get, self.table.supply))
        return self._worth(tuple(held), self.me.thieves + thieves) - self.now

    def _wanted(self, count=1):
        return heap(sorted(KINDS, key=lambda kind: -self._gain(heap([kind])))[:count])

    def _spare(self, count=1):
        held = [kind for kind in KINDS for _ in range(self.me.treasures[kind])]
        loss = {kind: -self._gain(pay=heap([kind])) for kind in set(held)}
        return heap(sorted(held, key=loss.get)[:count])
