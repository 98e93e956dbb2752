"""The answers of half-finished dialogues, in a small file of their own.

It is written at many presses, so it is never synced. A power cut can lose its last few seconds,
and with them an entry, but never a move.
"""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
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
            if not self._games:
                self._path.unlink(missing_ok=True)
                return
            draft = self._path.with_suffix(".new")
            draft.touch(0o600)
            draft.write_text(json.dumps(self._games, default=asdict), "ascii")
            draft.replace(self._path)
