import json
import sys
from pathlib import Path
from typing import Any

import click

from companion.cli._options import json_option
from companion.cli._records import record_in, refusal_of
from companion.engine.errors import Refusal
from companion.engine.luck import Luck
from companion.engine.playout import advance


@click.command("advance")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--seed", default="0", show_default=True, help="With the record's id, it fixes luck.")
@json_option
def command(files: tuple[str, ...], seed: str, as_json: bool) -> None:
    """Print the bots' moves, and the deals and draws, until a person has to act.

    The files are not changed. The lines may hold secrets, as a record does.
    """
    refused = False
    for file in files:
        try:
            report = {"file": file, "moves": _lines_after(Path(file), seed)}
        except Refusal as refusal:
            report, refused = refusal_of(file, refusal), True
        click.echo(json.dumps(report) if as_json else _in_words(report))
    sys.exit(refused)


def _lines_after(path: Path, seed: str) -> list[str]:
    record = record_in(path)
    luck = Luck(f"{seed.encode(errors='replace').decode()}/{record.notes.get('id', '')}")
    return list(map(record.match.codec.write, advance(record.match, luck)))


def _in_words(report: dict[str, Any]) -> str:
    file = click.format_filename(report["file"])
    if "error" in report:
        return f"{file}:{report['line']}: {report['error']}"
    heading = f"# {file}" if report["moves"] else f"# {file}: nothing is due"
    return "\n".join([heading, *report["moves"]])
