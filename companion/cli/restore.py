from pathlib import Path

import click

from companion.cli._options import data_option
from companion.cli._saves import put
from companion.games import GAMES
from companion.store.restore import restore


@click.command("restore")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def command(file: Path, data: Path) -> None:
    """Add a backup to the data folder. Nothing that is already there is lost."""
    put("\n".join(restore(file, data, GAMES)))
