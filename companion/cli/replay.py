import json
import sys
from pathlib import Path
from typing import Any

import click

from companion.cli._options import json_option
from companion.cli._records import record_in, refusal_of
from companion.engine.errors import Refusal


@click.command("replay")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@json_option
def command(files: tuple[str, ...], as_json: bool) -> None:
    """Check game records against the rules, and print how each one stands."""
    refused = False
    for file in files:
        try:
            report = {"file": file, **record_in(Path(file)).match.outcome()}
        except Refusal as refusal:
            report, refused = refusal_of(file, refusal), True
        click.echo(json.dumps(report) if as_json else _in_words(report))
    sys.exit(refused)


def _in_words(report: dict[str, Any]) -> str:
    file = click.format_filename(report["file"])
    if "error" in report:
        return f"{file}:{report['line']}: {report['error']}"
    scores = ", ".join(f"{name} {score}" for name, score in report["scores"].items())
    winners = " and ".join(report["winners"])
    state = "unfinished" if not report["over"] else f"won by {winners}" if winners else "lost"
    return f"{file}: {state}; {scores}" + (f"; {report['rank']}" if report["rank"] else "")
