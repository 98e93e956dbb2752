import json
import signal
import sys
from collections.abc import Iterator
from typing import Any

import click

from companion.cli import _simulate
from companion.games.crits.pieces import Level

MOST_GAMES = 1_000_000
_AMOUNTS = {"challenge_pay": "Solo Challenge pay a round", "haul": "Haul", "rivals": "Rivals' haul"}


@click.command("simulate")
@click.argument("game", type=click.Choice(["crits", "eldris"], case_sensitive=False))
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=1000, show_default=True)
@click.option("--seed", default="0", show_default=True, help="The same seed plays the same games.")
@click.option(
    "--drakor",
    type=click.Choice([level.value for level in Level], case_sensitive=False),
    help="His level in Crits: book, the default, or a house variant.",
)
@click.option(
    "--player",
    type=click.Choice(["best", "random"], case_sensitive=False),
    default="best",
    show_default=True,
    help="The built-in player, or any legal play.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object on one line.")
def command(
    game: str, games: int, seed: str, drakor: str | None, player: str, as_json: bool
) -> None:
    """Play whole solo games on every core, and report means with 95% intervals."""
    if game == "eldris" and drakor:
        raise click.UsageError("Drakor plays Crits & Tricks, not Thieves of Eldris")
    level = (drakor or Level.BOOK.value) if game == "crits" else None
    plan = _simulate.Plan(game, games, seed.encode(errors="replace").decode(), player, level)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # As Ctrl-C, it stops the workers.
    played = list(_with_progress(_simulate.trials(plan, _simulate.cores()), games))
    report = _simulate.report(plan, played)
    if seconds := sum(trial.seconds for trial in played):
        pace = report["moves"] / seconds
        click.echo(f"{pace:,.0f} moves a second on each core, thinking included", err=True)
    click.echo(json.dumps(report) if as_json else "\n".join(_in_words(report)))


def _with_progress(trials: Iterator[_simulate.Trial], games: int) -> Iterator[_simulate.Trial]:
    """A terminal gets a bar that fills in place, and a log a line for each tenth."""
    if sys.stderr.isatty():
        with click.progressbar(trials, games, "Playing", show_pos=True, file=sys.stderr) as bar:
            yield from bar
        return
    for done, trial in enumerate(trials, start=1):
        if (tenths := done * 10 // games) > (done - 1) * 10 // games:
            click.echo(f"Playing  [{'#' * tenths:-<10}]  {done}/{games}", err=True)
        yield trial


def _in_words(report: dict[str, Any]) -> Iterator[str]:
    against = f", {report['drakor']} Drakor" if "drakor" in report else ""
    yield f"{report['games']:,} games of {report['game']}: {report['player']} player{against}"
    for key, label in _AMOUNTS.items():
        if key in report:
            span = report[f"{key}_interval"]
            interval = f" (95%: {span[0]:.2f} to {span[1]:.2f})" if span else ""
            yield f"{label}: ${report[key]:.2f}{interval}"
    if "win_rate" in report:
        low, high = report["win_rate_interval"]
        yield f"Win rate: {report['win_rate']:.1%} (95%: {low:.1%} to {high:.1%})"
        for rank, count in report["ranks"].items():
            yield f"{rank}: {count / report['games']:.1%}"
