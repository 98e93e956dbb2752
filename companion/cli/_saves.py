"""Opening the saves, for the commands that use them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from companion.games import GAMES
from companion.store.folder import make_folder
from companion.store.saves import Saves


@contextmanager
def saves_in(data: Path, *, writing: bool) -> Iterator[Saves]:
    """Whatever had to be set aside is told on stderr."""
    with Saves(make_folder(data), GAMES, writing=writing) as saves:
        try:
            yield saves
        finally:
            for notice in (*saves.notices, *saves.mended):
                click.echo(notice, err=True)


def put(text: str, end: str = "\n") -> None:
    """Print and flush in UTF-8, whatever the locale, so that every name survives a pipe."""
    click.echo((text + end).encode(errors="replace"), nl=False)
