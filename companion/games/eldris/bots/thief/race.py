"""The race to $8, as if each turn's takings were a throw of a loaded die."""

from functools import cache, lru_cache
from math import fsum, prod
from operator import mul, sub
from typing import NamedTuple

from companion.games.eldris.rules.group import FORFEIT, GOAL, GUILD_REWARD

ROUNDS = 11
"""How far ahead it looks."""
USUAL_LEAD = 0.13
REVEAL = GUILD_REWARD + FORFEIT
_TAKINGS = ((0, 0.2), (2, 0.1), (3, 0.48), (4, 0.22))
"""In half-coins, on a turn with no Reveal."""


class Runner(NamedTuple):
    score: int
    lead: float = USUAL_LEAD
    """The chance on each turn of a correct Reveal, until one is made."""
    played: bool = False
    """Its turn of the coming round is already in its score."""


@lru_cache(maxsize=4096)
def chance(runner: Runner, rivals: tuple[Runner, ...]) -> float:
    """That it gets there first, when all of its rivals play before it in each round."""
    own = _curve(runner)
    arrives = map(sub, (1.0, *own), own)
    return fsum(map(mul, arrives, _all_short(rivals)))


@lru_cache(maxsize=1024)
def _all_short(rivals: tuple[Runner, ...]) -> list[float]:
    return list(map(prod, zip(*map(_curve, rivals), strict=True)))


@cache
def _curve(runner: Runner) -> tuple[float, ...]:
    """The chance of still being short after each round."""
    turns = range(1 - runner.played, ROUNDS + 1 - runner.played)
    return tuple(_short(runner.score, runner.lead, count) for count in turns)


@cache
def _short(score: int, lead: float, turns: int) -> float:
    if score >= GOAL or not turns:
        return score < GOAL
    steals = sum(odds * _short(score + loot, lead, turns - 1) for loot, odds in _TAKINGS)
    return lead * _short(score + REVEAL, USUAL_LEAD, turns - 1) + (1 - lead) * steals
