"""Whether to spend the Sigil, and whether to win it back.

What a reroll does for this round is exact: the best plan is found for all 56 throws. What the
Sigil would be worth in later rounds is an estimate.
"""

from itertools import combinations, combinations_with_replacement, product
from statistics import fmean
from typing import NamedTuple

from companion.games.eldris import moves
from companion.games.eldris.cards import TRAITS
from companion.games.eldris.coach.search import Faces, Plan, best_plan, values
from companion.games.eldris.dice import SLIP_DICE
from companion.games.eldris.solo.state import ROUNDS, Solo

THROWS = tuple(combinations_with_replacement(sorted(TRAITS), SLIP_DICE))
REROLLS = tuple(
    dice for count in range(1, SLIP_DICE + 1) for dice in combinations(range(SLIP_DICE), count)
)
KEEPING = (0.0, 0.3, 0.4, 0.45)
"""Dollars that an active Sigil is worth, by the rounds still to come. See docs/coach.md."""


class Reroll(NamedTuple):
    dice: tuple[int, ...]
    """Which to reroll, by their places in the throw."""
    gain: float
    """Dollars this round, on average, over the best plan with the dice as they lie."""
    better: float
    worse: float
    """The chances that the new dice are better, and that they are worse."""
    keeping: float

    @property
    def pays(self) -> bool:
        return self.gain > self.keeping


def keeping(state: Solo) -> float:
    return KEEPING[ROUNDS - state.ledger.round]


def outcomes(worth: dict[Faces, float], faces: Faces, dice: tuple[int, ...]) -> list[float]:
    """The worth of each equally likely result of rolling these dice again."""
    sides = [TRAITS if die in dice else [face] for die, face in enumerate(faces)]
    return [worth[tuple(sorted(throw))] for throw in product(*sides)]


def best_reroll(state: Solo, worth: dict[Faces, float] | None = None) -> Reroll | None:
    """The dice that it would pay best to reroll, if the Sigil can be spent now."""
    if not (state.sigil and state.throw.fresh):
        return None
    worth, faces = worth or values(state, THROWS), state.throw.faces
    now, rerolls = worth[tuple(sorted(faces))], []
    for dice in REROLLS:
        gains = [value - now for value in outcomes(worth, faces, dice)]
        better, worse = fmean(g > 0 for g in gains), fmean(g < 0 for g in gains)
        rerolls.append(Reroll(dice, round(fmean(gains), 9), better, worse, keeping(state)))
    return max(rerolls, key=lambda reroll: reroll.gain)


def plan_with_reset(state: Solo) -> Plan:
    """The best plan, unless its doubles would do more good by resetting a spent Sigil."""
    plan = best_plan(state)
    if state.throw.abilities and not (state.sigil or state.slipped) and keeping(state):
        plain = best_plan(state, abilities=False)
        if plain.value + keeping(state) > plan.value:
            return Plan((moves.Reset(), *plain.moves), plain.value)
    return plan
