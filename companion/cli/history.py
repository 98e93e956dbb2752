import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from companion.cli._options import data_option, json_option
from companion.cli._saves import put, saves_in
from companion.store.history import careers, histogram
from companion.store.save import Summary
from companion.store.saves import Saves

Entries = Iterator[tuple[dict[str, Any], str]]
"""Each as JSON, and in words."""


@click.command("history")
@click.option("--players", is_flag=True, help="Each player's plays, wins and bests instead.")
@click.option("--rolls", is_flag=True, help="The companion's own rolls instead, by face.")
@json_option
@data_option
def command(players: bool, rolls: bool, as_json: bool, data: Path) -> None:
    """List the saved games, the latest first."""
    if players and rolls:
        raise click.UsageError("Give either --players or --rolls")
    with saves_in(data, writing=False) as saves:
        entries = list((_players if players else _rolls if rolls else _games)(saves))
        for facts, words in entries:
            put(json.dumps(facts) if as_json else words)
        if not (entries or as_json or saves.notices):
            put("Nothing yet.")


def _games(saves: Saves) -> Entries:
    for play in saves.each_summary():
        facts = asdict(play)
        del facts["shown"], facts["counter"], facts["uid"]
        facts |= {"number": play.id, "id": play.uid, "day": play.day}
        day, title = play.day or "undated", play.title or saves.games[play.game].title
        yield facts, f"{play.id:>4}  {day:<10}  {title}: {_standing(play)}"


def _standing(play: Summary) -> str:
    names = {name: f"{name} ({level} bot)" for name, level in play.bots.items()}
    scores = [f"{names.get(name, name)} {score}" for name, score in (play.shown or {}).items()]
    parts = (
        ", ".join(scores or (names.get(name, name) for name in play.players)),
        "ended early" if play.ended_early else None,
        _result(play),
        play.rank,
        "coached" if play.coached else None,
        "assisted" if play.assisted else None,
    )
    return "; ".join(filter(None, parts))


def _result(play: Summary) -> str:
    if not play.over:
        return f"unfinished, at {play.status}"
    if not play.decided:
        return "no result"
    return f"won by {' and '.join(play.winners)}" if play.winners else "lost"


def _players(saves: Saves) -> Entries:
    for career in careers(saves):
        facts = asdict(career)
        best = ", ".join(filter(None, (facts.pop("best_shown"), career.best_rank)))
        who = f"{career.player}, {career.title or saves.games[career.game].title}"
        bots = "".join(
            f"; {tally.wins} of {tally.plays} against {level} bots"
            for level, tally in career.against_bots.items()
        )
        yield facts, f"{who}: won {career.wins} of {career.plays}; best {best}{bots}"


def _rolls(saves: Saves) -> Entries:
    for die, faces in histogram(saves).items():
        counts = "  ".join(f"{face}:{count}" for face, count in faces.items())
        yield {"die": die.name, "faces": faces}, f"{die.name:<4}  {counts}"
