"""The saved games of one data folder."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import datetime
from itertools import islice
from pathlib import Path
from sqlite3 import Connection, Row
from typing import Any, Self, cast

from companion.engine.errors import Malformed, Refusal
from companion.engine.game import Game
from companion.engine.match import Match
from companion.engine.record import NOTES, Record
from companion.engine.sight import status
from companion.store import checksums, preferences, rows, standing
from companion.store.database import NAME, Database
from companion.store.folder import WriterLock, make_folder
from companion.store.people import People
from companion.store.person import seated_clause
from companion.store.save import Save, Summary, new_uid

_PAGE = 32


class Saves:
    """Whatever a method stores would survive a power cut by the time that it returns.

    with Saves(data, GAMES) as saves:
        save = saves.create(match)
        saves.commit(save, replace(save, match=match.play(move)))

    There is one writer to a folder. With `writing=False`, any number read beside it.
    """

    def __init__(self, data: Path, games: Mapping[str, Game], *, writing: bool = True) -> None:
        self.folder, self.games = data, games
        self.notices: list[str] = []
        """What was set aside, in a player's words. It grows as damage is found."""
        self.mended: list[str] = []
        """The damage that was put right from the moves, and so cost nothing."""
        self._aside: dict[int, str] = {}
        self._standings: dict[tuple[int, ...], dict[str, Any]] = {}
        with ExitStack() as opened:
            if writing:
                opened.callback(WriterLock(make_folder(data)).release)
            self.database = Database(data / NAME, writing=writing, notify=self._notify)
            opened.callback(self.database.close)
            self._opened = opened.pop_all()
        self.people = People(self.database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._opened.close()

    def create(
        self, match: Match, *, seed: str | None = None, people: Sequence[str | None] = ()
    ) -> Save:
        """`people` may give the ids of those who sit. The other seats are linked by name."""
        return self.add(replace(Save.of(Record(match), seed), people=tuple(people)))

    def add(self, save: Save) -> Save:
        """Store a game as a new one, under another uid if its own is taken."""

        def change(db: Connection) -> Save:
            taken = db.execute("SELECT 1 FROM games WHERE uid = ?", (save.uid,)).fetchone()
            return rows.insert(db, replace(save, id=0, uid=new_uid() if taken else save.uid))

        added = self.database.write(change)
        self._aside.pop(added.id, None)  # A number is used again if its game went with the file.
        return added

    def commit(
        self, old: Save, new: Save, rolls: rows.Rolls = (), *, keep_place: bool = False
    ) -> None:
        """Store how `new` differs from `old`, and make it the latest game.

        With `keep_place`, as for a correction, it keeps its stored date and its place in history.
        """

        def change(db: Connection) -> None:
            rows.update(db, old, new, keep_place=keep_place)
            rows.count_rolls(db, new.id, rolls)

        self.database.write(change)

    def set_date(self, id: int, date: str | None) -> None:
        """A day, a UTC time as "2026-12-25 20:45:00", or None. The game keeps its place."""
        if date is not None and not _is_date(date):
            raise Malformed(f"The date is {NOTES['date'][1]}")

        def change(db: Connection) -> None:
            self.load(id)  # Damage must not be given a fresh checksum.
            row = {**_row(db, id), "date": date}
            rows.change(db, id, {"date": date, "checksum": checksums.of_game(row)})

        self.database.write(change)

    def delete(self, id: int) -> None:
        self.database.write(lambda db: rows.delete(db, id))

    def load(self, id: int) -> Save:
        """The game, with its people under the names that they have today."""
        with self.database.reading() as db:
            row = _row(db, id)
            if self._usable(row):
                try:
                    return rows.read_save(db, row, self.games)
                except Exception:  # Damage can be anything, and its details may be secrets.
                    self._set_aside(id, "is damaged")
        raise Refusal(self._aside[id])

    def mend(self, id: int) -> dict[str, Any]:
        """Work a damaged standing out again from the moves. A writer also stores it."""
        columns = standing.columns(self.load(id).match)
        if self.database.writable:
            with suppress(Refusal):
                self.database.write(lambda db: rows.change(db, id, columns))
        told = f"Saved game {id} had a damaged result, which is worked out again from its moves"
        if told not in self.mended:
            self.mended.append(told)
        return columns

    def take_back(self, id: int) -> None:
        """Try a game that was set aside again, as its rows have been replaced."""
        if (notice := self._aside.pop(id, None)) in self.notices:
            self.notices.remove(notice)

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
        self,
        *,
        over: bool | None = None,
        limit: int = 50,
        before: int | None = None,
        game: str | None = None,
        person: str | None = None,
    ) -> list[Summary]:
        """Newest first, from those whose counter is below `before`. `person` is an id."""
        found = self.each_summary(over=over, before=before, game=game, person=person)
        return list(islice(found, limit))

    def each_summary(
        self,
        *,
        over: bool | None = None,
        before: int | None = None,
        game: str | None = None,
        person: str | None = None,
    ) -> Iterator[Summary]:
        """Newest first, read a page at a time."""
        before = 2**62 if before is None else max(0, min(before, 2**62))
        while True:
            try:
                with self.database.reading() as db:
                    page = _page(db, before, over, game, person)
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
                if not (row and self._usable(row)):
                    return None
                people = rows.people_in(db, row)
            columns = dict(row)
            if not standing.is_intact(columns):
                columns |= self.mend(id)
            if standing.lacks_sides(columns, self.games[row["game"]]):
                columns |= self._worked_out(id, row["checksum"], row["standing_checksum"])
            summary = standing.summary(columns, people)
            if summary.over or list(summary.players) == json.loads(columns["standing"])["players"]:
                return summary
            return replace(summary, status=status(self.load(id).match))  # It may hold a name.
        except (Refusal, LookupError, TypeError, ValueError):
            self._set_aside(id, "is damaged")
            return None

    def _worked_out(self, id: int, *version: int) -> dict[str, Any]:
        if (id, *version) not in self._standings:
            self._standings[id, *version] = standing.columns(self.load(id).match)
        return self._standings[id, *version]

    def preference(self, key: str, default: Any = None) -> Any:
        """A value that is missing or damaged gives the default."""
        with suppress(Refusal, TypeError, ValueError), self.database.reading() as db:
            return preferences.read(db, key, default)
        return default

    def prefer(self, key: str, value: Any) -> None:
        """Remember any JSON value. An unchanged one writes nothing."""
        self.database.write(lambda db: preferences.write(db, key, value))

    def _usable(self, row: Row) -> bool:
        if row["game"] not in self.games and rows.is_intact(row):
            self._set_aside_its_game(row)
        elif rows.is_newer(row, self.games):
            self._set_aside(row["id"], "is from a newer release")
        elif not rows.is_intact(row):
            self._set_aside(row["id"], "is damaged")
        return row["id"] not in self._aside

    def _set_aside(self, id: int, reason: str) -> None:
        """Only in memory: its rows stay as they are, for a release that can read them."""
        self._aside[id] = f"Saved game {id} {reason}, and is set aside untouched"
        self._notify(self._aside[id])

    def _set_aside_its_game(self, row: Row) -> None:
        """One notice stands for all the saves of a game."""
        told = f"The game {row['game']} is not installed, so its saves are kept until it is back"
        self._aside[row["id"]] = told
        self._notify(told)

    def _notify(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)


def _row(db: Connection, id: int) -> Row:
    if 0 < id < 2**63 and (row := db.execute("SELECT * FROM games WHERE id = ?", (id,)).fetchone()):
        return cast(Row, row)
    raise Refusal(f"There is no saved game {id}")


def _page(
    db: Connection, before: int, over: bool | None, game: str | None, person: str | None
) -> list[Row]:
    wanted = {"counter < ?": before, "over = ?": over, "game = ?": game}
    clauses = [clause for clause, value in wanted.items() if value is not None]
    values = [wanted[clause] for clause in clauses]
    if person is not None:
        clause, ids = seated_clause(db, person)
        clauses.append(clause)
        values += ids
    query = f"SELECT id, counter FROM games WHERE {' AND '.join(clauses)} ORDER BY counter DESC"
    return db.execute(f"{query} LIMIT {_PAGE}", values).fetchall()


def _is_date(text: str) -> bool:
    try:
        datetime.fromisoformat(text)
    except ValueError:
        return False
    return bool(re.fullmatch(NOTES["date"][0], text, re.ASCII))
