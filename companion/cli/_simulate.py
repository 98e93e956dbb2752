"""Plays many solo games on every core, and sums them up."""

import os
import time
from collections import Counter
from collections.abc import Iterator, Sequence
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
from companion.games.crits import simulation as crits
from companion.games.crits.pieces import Level
from companion.table.workers import serve_the_parent

_Z = NormalDist().inv_cdf(0.975)
_BATCH = 10


@dataclass(frozen=True)
class Plan:
    game: str
    games: int
    seed: str
    player: str
    drakor: str | None


@dataclass(frozen=True)
class Trial:
    """What one game came to."""

    amounts: dict[str, float]
    won: bool
    rank: str | None
    moves: int
    seconds: float


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def trials(plan: Plan, workers: int) -> Iterator[Trial]:
    """Each game has a seed of its own, and they come back in order, so cores change nothing."""
    play, numbers = partial(_trial, plan), range(plan.games)
    if workers == 1 or plan.games <= _BATCH:
        yield from map(play, numbers)
        return
    with get_context("spawn").Pool(workers, serve_the_parent) as pool:
        yield from pool.imap(play, numbers, chunksize=_BATCH)


def _trial(plan: Plan, number: int) -> Trial:
    seed, best, start = f"{plan.seed}/{number}", plan.player == "best", time.process_time()
    if plan.drakor:
        match = crits.play(seed, Level(plan.drakor), skilled=best)
        # A game's rounds are averaged first, which keeps the samples independent.
        amounts = {"challenge_pay": fmean(crits.challenge_pays(match))}
    else:
        match = _eldris(seed, best)
        amounts = dict(zip(("haul", "rivals"), match.outcome()["scores"].values(), strict=True))
    ledger = match.ledger
    seconds = time.process_time() - start
    return Trial(amounts, bool(ledger.winners), ledger.rank, match.length, seconds)


def _eldris(seed: str, coached: bool) -> Match:
    game = GAMES["eldris"]
    assert game.simulation
    player = game.simulation.players["best" if coached else "random"]
    return play_out(Match.start(game, Setup(("Player",))), {0: player}, Luck(seed))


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
    summary: dict[str, Any] = {key: value for key, value in vars(plan).items() if value is not None}
    for name in played[0].amounts:
        samples = [trial.amounts[name] for trial in played]
        summary |= {name: round(fmean(samples), 4), f"{name}_interval": mean_interval(samples)}
    if plan.game == "eldris":
        wins = sum(trial.won for trial in played)
        summary["win_rate"] = round(wins / len(played), 4)
        summary["win_rate_interval"] = rate_interval(wins, len(played))
        by_haul = sorted(played, key=lambda trial: trial.amounts["haul"])
        summary["ranks"] = dict(Counter(trial.rank for trial in by_haul))
    return summary | {"moves": sum(trial.moves for trial in played)}
