"""The answers of half-finished dialogues, in a small file of their own.

It is written at many presses, so it is never synced. A power cut can lose its last few seconds,
and with them an entry, but never a move.
"""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

NAME = "entries.json"
GAMES_KEPT = 8


@dataclass(frozen=True)
class Answered:
    prompt: str
    answer: Any
    source: str
    tag: str | None = None
    remembered: bool = False


@dataclass(frozen=True)
class Entry:
    origin: str
    """Which dialogue it belongs to."""
    answers: list[Answered]
    dice: list[tuple[int, int | str]]


@dataclass(frozen=True)
class _Position:
    at: str
    entries: list[Entry]


class EntryFile:
    def __init__(self, data: Path) -> None:
        self._path = data / NAME
        self._games: dict[str, _Position] = {}
        if self._path.exists():
            import msgspec  # Late, since a start with nothing to read is quicker without it.

            with suppress(OSError, msgspec.DecodeError):
                stored = self._path.read_bytes()
                self._games = msgspec.json.decode(stored, type=dict[str, _Position])

    def read(self, game: str, at: str) -> list[Entry]:
        """The entries that were begun at this point of this game."""
        kept = self._games.get(game)
        return kept.entries if kept and kept.at == at else []

    def write(self, game: str, at: str, entries: list[Entry]) -> None:
        position = _Position(at, entries) if entries else None
        if self._games.get(game) == position:
            return
        others = [(uid, kept) for uid, kept in self._games.items() if uid != game]
        self._games = dict(others[1 - GAMES_KEPT :])
        if position:
            self._games[game] = position
        with suppress(OSError):  # With the disk full, the next move says so.
            text = json.dumps(self._games, default=vars).encode()
            # Over the old text, as ext4 answers a rename or a truncation by writing to the card.
            with os.fdopen(os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
                file.write(text.ljust(os.fstat(file.fileno()).st_size))
