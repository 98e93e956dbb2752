"""Plays many solo games on every core, and sums them up."""

import os
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt
from multiprocessing import get_context
from statistics import NormalDist, fmean, stdev
from typing import Any

from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.playout import play_out
from companion.engine.setup import Setup
from companion.games import GAMES
from companion.table.workers import serve_the_parent

_Z = NormalDist().inv_cdf(0.975)
_BATCH = 10

SIMULATIONS = {key: game.simulation for key, game in GAMES.items() if game.simulation}


@dataclass(frozen=True)
class Plan:
    game: str
    games: int
    seed: str
    player: str
    options: Mapping[str, str]
    """A value for each house rule that the game's simulation offers."""


@dataclass(frozen=True)
class Trial:
    """What one game came to."""

    amounts: dict[str, float]
    score: int
    won: bool
    rank: str | None
    moves: int
    seconds: float


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def trials(plan: Plan, workers: int) -> Iterator[Trial]:
    """Each game has a seed of its own, and they come back in order, so cores change nothing."""
    trial, numbers = partial(_trial, plan), range(plan.games)
    if workers == 1 or plan.games <= _BATCH:
        yield from map(trial, numbers)
        return
    with get_context("spawn").Pool(workers, serve_the_parent) as pool:
        yield from pool.imap(trial, numbers, chunksize=_BATCH)


def play(plan: Plan, number: int) -> Match:
    """One finished game of the plan."""
    simulation = SIMULATIONS[plan.game]
    setup = Setup(("Player",), terms={**simulation.terms, **plan.options})
    match = Match.start(GAMES[plan.game], setup)
    bots = {0: simulation.players[plan.player], **simulation.opponents(match.setup)}
    return play_out(match, bots, Luck(f"{plan.seed}/{number}"))


def _trial(plan: Plan, number: int) -> Trial:
    start = time.process_time()
    match = play(plan, number)
    steps, ledger = match.steps(), match.ledger
    amounts = {measure.key: measure.of(steps) for measure in SIMULATIONS[plan.game].measures}
    seconds = time.process_time() - start
    return Trial(amounts, ledger.scores[0], 0 in ledger.winners, ledger.rank, len(steps), seconds)


def mean_interval(samples: Sequence[float]) -> list[float] | None:
    if len(samples) < 2:
        return None
    mean, margin = fmean(samples), _Z * stdev(samples) / sqrt(len(samples))
    return [round(mean - margin, 4), round(mean + margin, 4)]


def rate_interval(wins: int, games: int) -> list[float]:
    """Wilson's interval, which stays within 0 and 1 for rare results and short runs."""
    centre = wins + _Z**2 / 2
    margin = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return [round(abs(centre + side * margin) / (games + _Z**2), 4) for side in (-1, 1)]


def report(plan: Plan, played: Sequence[Trial]) -> dict[str, Any]:
    """Holds no timing, so that one seed always gives the same report."""
    summary: dict[str, Any] = {**vars(plan), **plan.options}
    del summary["options"]
    for name in played[0].amounts:
        samples = [trial.amounts[name] for trial in played]
        summary |= {name: round(fmean(samples), 4), f"{name}_interval": mean_interval(samples)}
    if SIMULATIONS[plan.game].has_winner:
        wins = sum(trial.won for trial in played)
        summary["win_rate"] = round(wins / len(played), 4)
        summary["win_rate_interval"] = rate_interval(wins, len(played))
        rising = sorted(played, key=lambda trial: trial.score)
        summary["ranks"] = dict(Counter(trial.rank for trial in rising if trial.rank))
    return summary | {"moves": sum(trial.moves for trial in played)}
