"""The saved games of one data folder."""

import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from sqlite3 import Connection, Row
from typing import Any, Self

from companion.engine.errors import Refusal
from companion.engine.game import Game
from companion.engine.match import Match
from companion.engine.record import Record
from companion.store.folder import make_folder
from companion.store.saves import rows
from companion.store.saves.database import NAME, Database
from companion.store.saves.lock import WriterLock
from companion.store.saves.save import Save, Summary, new_uid

__all__ = ["Save", "Saves", "Summary"]

_PAGE = 32


class Saves:
    """Whatever a method stores would survive a power cut by the time that it returns.

    with Saves(data, GAMES) as saves:
        save = saves.create(match)
        saves.commit(save, replace(save, match=match.play(move)))

    There is one writer to a folder. With `writing=False`, any number read beside it.
    """

    def __init__(self, data: Path, games: Mapping[str, Game], *, writing: bool = True) -> None:
        self.games = games
        self.notices: list[str] = []
        """What was set aside, in a player's words. It grows as damage is found."""
        self._aside: dict[int, str] = {}
        with ExitStack() as opened:
            if writing:
                opened.callback(WriterLock(make_folder(data)).release)
            self.database = Database(data / NAME, writing=writing, notify=self._notify)
            opened.callback(self.database.close)
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._opened.close()

    def create(self, match: Match, *, seed: str | None = None) -> Save:
        return self.add(Save.of(Record(match), seed))

    def add(self, save: Save) -> Save:
        """Store a game as a new one, under another uid if its own is taken."""

        def change(db: Connection) -> Save:
            taken = db.execute("SELECT 1 FROM games WHERE uid = ?", (save.uid,)).fetchone()
            return rows.insert(db, replace(save, id=0, uid=new_uid() if taken else save.uid))

        added = self.database.write(change)
        self._aside.pop(added.id, None)  # A number is used again if its game went with the file.
        return added

    def commit(self, old: Save, new: Save, rolls: rows.Rolls = ()) -> None:
        """Store how `new` differs from `old`, and make it the latest game."""

        def change(db: Connection) -> None:
            rows.update(db, old, new)
            rows.count_rolls(db, new.id, rolls)

        self.database.write(change)

    def delete(self, id: int) -> None:
        self.database.write(lambda db: rows.delete(db, id))

    def load(self, id: int) -> Save:
        with self.database.reading() as db:
            row = db.execute(
                "SELECT * FROM games WHERE id = ?", (id * (0 < id < 2**63),)
            ).fetchone()
            if row is None:
                raise Refusal(f"There is no saved game {id}")
            if self._usable(row):
                try:
                    return rows.read_save(db, row, self.games)
                except Exception:  # Damage can be anything, and its details may be secrets.
                    self._set_aside(id, "is damaged")
        raise Refusal(self._aside[id])

    def latest(self, *, over: bool | None = None) -> Save | None:
        """The game most recently played or imported, of those that open."""
        for summary in self.each_summary(over=over):
            if save := self.load_if_sound(summary.id):
                return save
        return None

    def load_if_sound(self, id: int) -> Save | None:
        """As `load`, with a notice in place of a refusal."""
        try:
            return self.load(id)
        except Refusal as refusal:
            self._notify(str(refusal))
            return None

    def summaries(
        self, *, over: bool | None = None, limit: int = 50, before: int | None = None
    ) -> list[Summary]:
        """Newest first, from those whose counter is below `before`."""
        return list(islice(self.each_summary(over=over, before=before), limit))

    def each_summary(
        self, *, over: bool | None = None, before: int | None = None
    ) -> Iterator[Summary]:
        """Newest first, read a page at a time."""
        state = "" if over is None else f"over = {over:d} AND"
        query = f"SELECT id, counter FROM games WHERE {state} counter < ? ORDER BY counter DESC"
        before = 2**62 if before is None else max(0, min(before, 2**62))
        while True:
            try:
                with self.database.reading() as db:
                    page = db.execute(f"{query} LIMIT {_PAGE}", (before,)).fetchall()
            except Refusal as refusal:
                self._notify(str(refusal))
                return
            yield from filter(None, (self._summary(id) for id, _ in page))
            if len(page) < _PAGE or page[-1]["counter"] >= before:
                return
            before = page[-1]["counter"]

    def _summary(self, id: int) -> Summary | None:
        try:
            with self.database.reading() as db:
                row = db.execute("SELECT * FROM games WHERE id = ?", (id,)).fetchone()
            return rows.read_summary(row) if row and self._usable(row) else None
        except (Refusal, LookupError, TypeError, ValueError):
            self._set_aside(id, "is damaged")
            return None

    def preference(self, key: str, default: Any = None) -> Any:
        with suppress(Refusal, TypeError, ValueError), self.database.reading() as db:
            if row := db.execute("SELECT value FROM preferences WHERE key = ?", (key,)).fetchone():
                return json.loads(row["value"])
        return default

    def prefer(self, key: str, value: Any) -> None:
        """Remember any JSON value. An unchanged one writes nothing."""
        query = (
            "INSERT INTO preferences VALUES (?, ?) ON CONFLICT (key)"
            " DO UPDATE SET value = excluded.value WHERE value != excluded.value"
        )
        self.database.write(lambda db: db.execute(query, (key, json.dumps(value))))

    def _usable(self, row: Row) -> bool:
        if rows.is_newer(row, self.games):
            self._set_aside(row["id"], "is from a newer release")
        return row["id"] not in self._aside

    def _set_aside(self, id: int, reason: str) -> None:
        """Only in memory: its rows stay as they are, for a release that can read them."""
        self._aside[id] = f"Saved game {id} {reason}, and is set aside untouched"
        self._notify(self._aside[id])

    def _notify(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)
