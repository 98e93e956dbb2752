"""Two simple players of dealt Eldris, to measure the bots against.

Both choose the Cutpurse nearest to their Targets, spend the Sigil on a turn that would be a pass,
and use no ability but Strength. That leaves some habits open, so each comes in several versions.
"""

from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from companion.games.eldris import moves
from companion.games.eldris.bots.routes import Movers, any_one, route_tables
from companion.games.eldris.bots.thief_outlook import deduced_beliefs
from companion.games.eldris.components import steps_between
from companion.games.eldris.rules import dealt
from companion.games.eldris.rules.dealt_moves import apply, reach
from companion.games.eldris.state import DealtPhase


@dataclass(frozen=True)
class Yardstick:
    routes: int | None
    """It takes the best of so many random routes, or of all."""
    odds: float
    """The least chance of being right at which it Reveals."""
    thrifty: bool = True
    """It resets its Sigil, and on a pass it gets as near to a Target as it can."""
    eager: bool = False
    """It prefers a Reveal to any theft, and does not compare what they pay on average."""
    first: bool = False
    """Of equal routes it takes the first, and not one at random."""

    def __call__(self, seen, rng):
        state = seen.state
        if state.phase is DealtPhase.CUTPURSE:
            return [moves.Cutpurse(min(state.hand.others, key=lambda c: _distance(state, c)))]
        tables = route_tables(len(state.unspent))
        allowed = Movers(tables, state.square).allowed(state.unspent)
        if self.routes:
            allowed = reduce(or_, (any_one(allowed, rng) for _ in range(self.routes)))
        options = [
            (w, nick, r & allowed) for w, nick, r in self._nicks(state, tables) if r & allowed
        ]
        best = max(worth for worth, _, _ in options)
        _, nick, routes = rng.choice([option for option in options if option[0] == best])
        if nick == moves.Pass() and dealt.may_reroll(state):
            return [moves.Reroll((0, 1, 2))]
        slips = tables.slips(
            state.square, state.unspent, routes if self.first else any_one(routes, rng)
        )
        if nick != moves.Pass() and nick.card not in reach(reduce(apply, slips, state)):
            return [*slips, dealt.STRENGTH, nick]
        return [*[moves.Reset()] * (self.thrifty and dealt.may_reset(state)), *slips, nick]

    def _nicks(self, state, tables):
        """Each Nick with its worth in half-coins, and the routes that allow it."""
        spot, scores = state.square.index, state.ledger.scores
        here, targets = spot(state.hand.cutpurse), state.targets(state.seat)

        def near(card):
            strong = "str" in state.throw.abilities
            return tables.beside[here][spot(card)] | (strong and tables.across[here][spot(card)])

        for card in targets:
            for loot, on in tables.loot[spot(card)]:
                yield loot, moves.StealFrom(card), on & near(card)
        for seat, belief in deduced_beliefs(state, state.seat).items():
            pay = 4 + min(2, scores[seat])
            for card, chance in belief.items():
                if chance >= self.odds or not targets:
                    yield 10 * self.eager + chance * pay, moves.Accuse(seat, card), near(card)
        yield -99, moves.Pass(), tables.every
        for card in targets if self.thrifty else ():
            for mine, one in tables.lands[here]:
                for its, other in tables.lands[spot(card)]:
                    yield -steps_between(mine, its), moves.Pass(), one & other


def _distance(state, card):
    """To the nearest Target, and then to the others."""
    spot, targets = state.square.index, state.display or set(state.hand.others) - {card}
    return sorted(steps_between(spot(card), spot(target)) for target in targets)


CASUAL, GREEDY = Yardstick(routes=60, odds=1), Yardstick(routes=None, odds=0.5)
YARDSTICKS = {
    "casual": CASUAL,
    "casual-plain": replace(CASUAL, thrifty=False),
    "greedy": GREEDY,
    "greedy-eager": replace(GREEDY, eager=True),
    "greedy-plain": replace(GREEDY, thrifty=False, eager=True, first=True),
}
