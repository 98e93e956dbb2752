"""Plays many games on every core, solo or among bots, and sums them up."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt
from multiprocessing import get_context
from statistics import NormalDist, fmean, stdev
from typing import Any, TypeVar

from companion.engine.errors import require
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.playable import Playable
from companion.engine.playout import play_out, seated_bots
from companion.engine.setup import Level, Setup
from companion.games import GAMES
from companion.table.workers import serve_the_parent

_Z = NormalDist().inv_cdf(0.975)
_BATCH = 10
T = TypeVar("T")

SIMULATIONS = {key: game.simulation for key, game in GAMES.items() if game.simulation}
"""Calling one imports its game."""


@dataclass(frozen=True)
class Plan:
    game: str
    games: int
    seed: str
    player: str
    options: Mapping[str, str]
    """A value for each house rule that the game's simulation offers."""


@dataclass(frozen=True)
class Contest:
    """Games among bots, who take it in turn to start."""

    game: str
    games: int
    seed: str
    levels: tuple[Level, ...]
    """In seat order."""


@dataclass(frozen=True)
class Bout:
    """What one game of a contest came to, for each of its bots."""

    scores: list[float]
    won: list[bool]
    moves: int
    seconds: float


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
    return _on_every_core(partial(_trial, plan), plan.games, workers)


def bouts(contest: Contest, workers: int) -> Iterator[Bout]:
    return _on_every_core(partial(_bout, contest), contest.games, workers)


def _on_every_core(one_game: Callable[[int], T], games: int, workers: int) -> Iterator[T]:
    """Each game has a seed of its own, and they come back in order, so cores change nothing."""
    if workers == 1 or games <= _BATCH:
        yield from map(one_game, range(games))
        return
    with get_context("spawn").Pool(workers, serve_the_parent) as pool:
        yield from pool.imap(one_game, range(games), chunksize=_BATCH)


def seated(contest: Contest, number: int) -> Match:
    """A game of the contest before its first move. Each game moves every bot on by one seat."""
    game, count = GAMES[contest.game], len(contest.levels)
    levels = {(bot + number) % count: level for bot, level in enumerate(contest.levels)}
    names = tuple(f"Bot {seat + 1}" for seat in range(count))
    match = Match.start(game, game.with_bots(game.complete(Setup(names, bots=levels))))
    alone = isinstance(match.rules, Playable) and len(seated_bots(match)) == count
    require(alone, f"{game.title} has no bots that can play without a table")
    return match


def _bout(contest: Contest, number: int) -> Bout:
    start, match = time.process_time(), seated(contest, number)
    match = play_out(match, seated_bots(match), Luck(f"{contest.seed}/{number}"))
    ledger, count = match.ledger, len(contest.levels)
    seats = [(bot + number) % count for bot in range(count)]
    scores: list[float] = [match.rules.currency.value(ledger.scores[seat]) for seat in seats]
    won = [seat in ledger.winners for seat in seats]
    return Bout(scores, won, match.length, time.process_time() - start)


def play(plan: Plan, number: int) -> Match:
    """One finished game of the plan."""
    simulation = SIMULATIONS[plan.game]()
    setup = Setup(("Player",), terms=plan.options)
    match = Match.start(GAMES[plan.game], setup)
    bots = {0: simulation.players[plan.player], **simulation.opponents(match.setup)}
    return play_out(match, bots, Luck(f"{plan.seed}/{number}"))


def _trial(plan: Plan, number: int) -> Trial:
    start = time.process_time()
    match = play(plan, number)
    steps, ledger = match.steps(), match.ledger
    amounts = {measure.key: measure.of(steps) for measure in SIMULATIONS[plan.game]().measures}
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
    if SIMULATIONS[plan.game]().has_winner:
        wins = sum(trial.won for trial in played)
        summary["win_rate"] = round(wins / len(played), 4)
        summary["win_rate_interval"] = rate_interval(wins, len(played))
        rising = sorted(played, key=lambda trial: trial.score)
        summary["ranks"] = dict(Counter(trial.rank for trial in rising if trial.rank))
    return summary | {"moves": sum(trial.moves for trial in played)}


def standings(contest: Contest, played: Sequence[Bout]) -> dict[str, Any]:
    """A shared win counts for each who shares it."""
    seats = []
    for bot, level in enumerate(contest.levels):
        wins, scores = sum(b.won[bot] for b in played), [b.scores[bot] for b in played]
        seats.append(
            {
                "level": level,
                "win_rate": round(wins / len(played), 4),
                "win_rate_interval": rate_interval(wins, len(played)),
                "score": round(fmean(scores), 4),
                "score_interval": mean_interval(scores),
            }
        )
    asked = {"game": contest.game, "games": contest.games, "seed": contest.seed}
    return asked | {"seats": seats, "moves": sum(bout.moves for bout in played)}
