import sys
from collections import Counter
from functools import partial
from pathlib import Path

import click

from companion.cli._options import data_option
from companion.cli._saves import saves_in
from companion.engine.errors import Refusal
from companion.engine.record import BadLine
from companion.store.folder import read_file
from companion.store.importing import import_records
from companion.store.record_files import MAX_FILE, records_in
from companion.store.saves import Saves


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@data_option
def command(files: tuple[str, ...], data: Path) -> None:
    """Add game records to the history: each file whole or not at all, and no game twice."""
    refused = False
    with saves_in(data, writing=True) as saves:
        for file in files:
            name = click.format_filename(file)
            try:
                click.echo(f"{name}: {_import(saves, Path(file))}")
            except Refusal as refusal:
                told = f"{refusal.line}: {refusal.reason}" if isinstance(refusal, BadLine) else None
                click.echo(f"{name}:{told or f' {refusal}'}", err=True)
                refused = True
    sys.exit(refused)


def _import(saves: Saves, path: Path) -> str:
    arrivals = import_records(saves, partial(records_in, read_file(path, MAX_FILE), saves.games))
    if len(arrivals) == 1:
        return arrivals[0]
    return ", ".join(f"{count} {arrival}" for arrival, count in Counter(arrivals).items())
