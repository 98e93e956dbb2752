import json
import sys
from pathlib import Path
from typing import Any

import click

from companion.cli._options import json_option
from companion.cli._records import refusal_of
from companion.engine.errors import Refusal
from companion.engine.record import MAX_BYTES, BadLine, read_record
from companion.engine.text import decode
from companion.games import GAMES
from companion.games.eldris.coach.search import best_plan
from companion.games.eldris.solo.state import Phase, Solo
from companion.store.folder import read_file


@click.command("hint")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@json_option
def command(files: tuple[str, ...], as_json: bool) -> None:
    """Find the best play in solo Thieves of Eldris records that end with the dice."""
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
    if reason := _objection(match.state):
        lines = enumerate(text.split("\n"), 1)
        raise BadLine(max(number for number, line in lines if line.split("#")[0].strip()), reason)
    plan = best_plan(match.state)
    return {"moves": list(map(match.codec.write, plan.moves)), "value": round(plan.value, 9)}


def _objection(state: object) -> str | None:
    if not isinstance(state, Solo):
        return "Hints are for solo Thieves of Eldris"
    if state.ledger.over:
        return "The game is over, so there is nothing to hint"
    if not state.full:
        return "A hint needs the Square, which only a game with track: full records"
    if state.phase is not Phase.SLIP or state.slipped or state.throw.claimed:
        return "For a hint, the record has to end with the dice: a roll or a sigil line"
    return None


def _in_words(report: dict[str, Any]) -> str:
    file = click.format_filename(report["file"])
    if "error" in report:
        return f"{file}:{report['line']}: {report['error']}"
    worth = f"{'-' if report['value'] < 0 else '+'}${abs(report['value']):.2f}"
    return "\n".join([f"# {file}: worth {worth} this round, on average", *report["moves"]])
