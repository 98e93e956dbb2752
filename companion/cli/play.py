import signal
import sys
from io import BufferedReader
from pathlib import Path
from typing import cast

import click

from companion.cli.options import data_option
from companion.cli.saves import put, saves_in
from companion.engine.sight import narrate
from companion.store.importing import StreamImport
from companion.store.record_files import lines_arriving


@click.command("play")
@data_option
def command(data: Path) -> None:
    """Play in the terminal, or play a record from a pipe.

    From a pipe, each move is answered with a line starting "ok" once it would survive a power
    cut. Moves with no header carry on the latest unfinished game.
    """
    if sys.stdin is None:
        raise click.UsageError("There is no input to play from")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # As Ctrl-C, it closes the saves.
    if sys.stdin.isatty():
        from companion.app import play_in_terminal

        play_in_terminal(data)
    else:
        _play_from(cast(BufferedReader, sys.stdin.buffer), data)


def _play_from(pipe: BufferedReader, data: Path) -> None:
    """A refused line ends it, as the moves after it would be made by the wrong players."""
    with saves_in(data, writing=True) as saves:
        stream = StreamImport(saves)
        for line in lines_arriving(pipe.read1):
            if save := stream.take(line):
                told = narrate(save.match, save.match.steps(save.match.length - 1)[0])
                put(f"ok {save.match.length}: {told}")
        stream.finish()
