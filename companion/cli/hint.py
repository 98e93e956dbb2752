import json
import sys
from pathlib import Path
from typing import Any

import click

from companion.cli.options import json_option
from companion.cli.records import refusal_of
from companion.engine import sight
from companion.engine.errors import Refusal
from companion.engine.game import Hint
from companion.engine.match import Match
from companion.engine.record import MAX_BYTES, BadLine, read_record
from companion.engine.text import decode
from companion.engine.words import either
from companion.games import GAMES
from companion.store.folder import read_file


@click.command("hint")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@json_option
def command(files: tuple[str, ...], as_json: bool) -> None:
    """Find the best play for the rest of the round, in solo records of a game that has a coach."""
    refused = False
    for file in files:
        try:
            report = {"file": file, **_hint(decode(read_file(Path(file), MAX_BYTES)))}
        except Refusal as refusal:
            report, refused = refusal_of(file, refusal), True
        click.echo(json.dumps(report) if as_json else _in_words(report))
    sys.exit(refused)


def _hint(text: str) -> dict[str, Any]:
    match = read_record(text, GAMES).match
    try:
        hint = _best_play(match)
    except Refusal as refusal:
        lines = enumerate(text.split("\n"), 1)
        last = max(number for number, line in lines if line.split("#")[0].strip())
        raise BadLine(last, str(refusal)) from None
    return {"moves": list(map(match.codec.write, hint.moves)), "value": round(hint.value, 9)}


def _best_play(match: Match) -> Hint:
    if not match.game.hint:
        titles = either(game.title for game in GAMES.values() if game.hint)
        raise Refusal(f"Hints are for solo {titles}")
    return match.game.hint(sight.state(match, 0))


def _in_words(report: dict[str, Any]) -> str:
    file = click.format_filename(report["file"])
    if "error" in report:
        return f"{file}:{report['line']}: {report['error']}"
    worth = f"{'-' if report['value'] < 0 else '+'}${abs(report['value']):.2f}"
    return "\n".join([f"# {file}: worth {worth} this round, on average", *report["moves"]])
