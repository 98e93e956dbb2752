from pathlib import Path

import click

from companion.cli._options import data_option
from companion.cli._saves import put
from companion.games import GAMES
from companion.store.backup import back_up


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def command(file: Path, data: Path) -> None:
    """Write the saves, boxes, settings and taught dice to one zip file.

    The companion may be running. The file holds the secrets of unfinished games.
    A backup that is already there is kept beside the new one.
    """
    put("\n".join(back_up(data, GAMES, file)))
