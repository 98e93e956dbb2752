"""What comes before a plan: spending the Sigil, winning it back, and looking at the deck.

What a reroll does for this round is exact, since the best plan is found for all 56 throws. What the
Sigil would be worth in later rounds is an estimate.
"""

from collections.abc import Mapping
from itertools import combinations_with_replacement, product
from statistics import fmean
from typing import Literal, NamedTuple, TypeVar

from companion.games.eldris import moves
from companion.games.eldris.bots.coach.search import Faces, Plan, best_plan, values
from companion.games.eldris.components.cards import TRAITS
from companion.games.eldris.components.dice import REROLLS, SLIP_DICE
from companion.games.eldris.rules.solo import apply, legal
from companion.games.eldris.state.solo import ROUNDS, SoloState

T = TypeVar("T")

THROWS = tuple(combinations_with_replacement(sorted(TRAITS), SLIP_DICE))
_KEEPING = (0.0, 0.75, 0.9, 0.9)
"""Dollars that an active Sigil is worth, by the rounds to come: `run.py bench coach --sigil`."""


class Reroll(NamedTuple):
    dice: tuple[int, ...]
    """Which to reroll, by their places in the throw."""
    gain: float
    """Dollars this round, on average, over the best plan with the dice as they lie."""
    better: float
    worse: float
    """The chances that the new dice are better for this round, and that they are worse."""
    cost: float
    """Dollars that later rounds are likely to lose for want of the Sigil."""

    @property
    def pays(self) -> bool:
        return self.gain > self.cost


def keeping(state: SoloState) -> float:
    return _KEEPING[ROUNDS - state.ledger.round]


def regains(state: SoloState, faces: Faces) -> bool:
    """Whether these are doubles that can reset the Sigil at no cost to the plan."""
    idle = ["cha", "int"] if state.house.constitution_swaps else ["cha", "int", "con"]
    return any(faces.count(trait) == 2 for trait in idle)


def outcomes(by_throw: Mapping[Faces, T], faces: Faces, dice: tuple[int, ...]) -> list[T]:
    """An entry for each equally likely result of rolling these dice again."""
    sides = [TRAITS if die in dice else [face] for die, face in enumerate(faces)]
    return [by_throw[tuple(sorted(throw))] for throw in product(*sides)]


def best_reroll(state: SoloState) -> Reroll | None:
    """The dice that it would pay best to reroll, if the Sigil can be spent now."""
    if not state.throw.may_reroll(state.sigil):
        return None
    worth, faces, rerolls = values(state, THROWS), state.throw.faces, []
    costs = {throw: 0 if regains(state, throw) else keeping(state) for throw in THROWS}
    for dice in REROLLS:
        gains = [value - worth[tuple(sorted(faces))] for value in outcomes(worth, faces, dice)]
        better, worse = fmean(g > 0 for g in gains), fmean(g < 0 for g in gains)
        cost = fmean(outcomes(costs, faces, dice))
        rerolls.append(Reroll(dice, round(fmean(gains), 9), better, worse, cost))
    return max(rerolls, key=lambda reroll: reroll.gain - reroll.cost)


def plan(state: SoloState) -> Plan:
    """The best plan, also halfway through Intelligence, or with doubles better spent on a reset."""
    if state.drawn:
        returns = legal.legal_moves(state)
        plans = {move: best_plan(apply(state, move)) for move in returns}
        move = max(returns, key=lambda move: plans[move].value)
        return Plan((move, *plans[move].moves), plans[move].value)
    best = best_plan(state)
    if state.may_reset and not state.slipped and keeping(state):
        plain = best_plan(state, abilities=False)
        if plain.value + keeping(state) > best.value:
            return Plan((moves.Reset(), *plain.moves), plain.value)
    return best


def free_look(state: SoloState, chosen: Plan) -> Literal["int", "cha"] | None:
    """Intelligence or Charisma, if the plan leaves the doubles unused. Neither can do harm."""
    unused = all(isinstance(move, moves.Slip | moves.Wager) for move in chosen.moves)
    usable = legal.usable_abilities(state) if unused else ()
    if "int" in usable:
        return "int"
    return "cha" if "cha" in usable else None
