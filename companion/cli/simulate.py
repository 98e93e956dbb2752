import json
import signal
import sys
from collections.abc import Iterator
from typing import Any

import click

from companion.cli import _simulate
from companion.cli._simulate import SIMULATIONS
from companion.games import GAMES

MOST_GAMES = 1_000_000
_RULES = {rule.key: rule for simulation in SIMULATIONS.values() for rule in simulation.options}


def _games_with(key: str) -> str:
    offered = (game for game, each in SIMULATIONS.items() if _RULES[key] in each.options)
    return " and ".join(GAMES[game].title for game in offered)


def _flags() -> list[click.Parameter]:
    """One for each house rule that some game's simulation offers."""
    return [
        click.Option(
            [f"--{key}"],
            type=click.Choice(list(rule.choices), case_sensitive=False),
            help=f"{rule.label}, in {_games_with(key)}. The default is {rule.default}.",
        )
        for key, rule in _RULES.items()
    ]


@click.command("simulate", params=_flags())
@click.argument("game", type=click.Choice(list(SIMULATIONS), case_sensitive=False))
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=1000, show_default=True)
@click.option("--seed", default="0", show_default=True, help="The same seed plays the same games.")
@click.option(
    "--player",
    type=click.Choice(["best", "random"], case_sensitive=False),
    default="best",
    show_default=True,
    help="The built-in player, or any legal play.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object on one line.")
def command(
    game: str, games: int, seed: str, player: str, as_json: bool, **flags: str | None
) -> None:
    """Play whole solo games on every core, and report means with 95% intervals."""
    options = {rule.key: rule.default for rule in SIMULATIONS[game].options}
    for key in _RULES:
        if value := flags[key.replace("-", "_")]:
            if key not in options:
                raise click.UsageError(
                    f"--{key} is for {_games_with(key)}, not {GAMES[game].title}"
                )
            options[key] = value
    plan = _simulate.Plan(game, games, seed.encode(errors="replace").decode(), player, options)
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
    simulation = SIMULATIONS[report["game"]]
    against = "".join(f", {report[rule.key]} {rule.label}" for rule in simulation.options)
    yield f"{report['games']:,} games of {report['game']}: {report['player']} player{against}"
    for measure in simulation.measures:
        span = report[f"{measure.key}_interval"]
        interval = f" (95%: {span[0]:.2f} to {span[1]:.2f})" if span else ""
        yield f"{measure.label}: ${report[measure.key]:.2f}{interval}"
    if "win_rate" in report:
        low, high = report["win_rate_interval"]
        yield f"Win rate: {report['win_rate']:.1%} (95%: {low:.1%} to {high:.1%})"
        for rank, count in report["ranks"].items():
            yield f"{rank}: {count / report['games']:.1%}"
