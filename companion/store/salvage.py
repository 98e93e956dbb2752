"""Copies whatever can still be read out of a damaged saves file, a game at a time."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress

from companion.store.migrations import migrate
from companion.store.schema import create_tables, format_of_tables

_DAMAGE = (sqlite3.Error, UnicodeDecodeError)
_WHERE_IDS_ARE = (
    "SELECT id FROM games NOT INDEXED",
    "SELECT id FROM games NOT INDEXED ORDER BY id DESC",
    "SELECT id FROM games ORDER BY counter",
    "SELECT id FROM games ORDER BY uid",
)


def salvage(
    old: sqlite3.Connection,
    new: sqlite3.Connection,
    finish: Callable[[sqlite3.Connection], None] = lambda db: None,
) -> None:
    """`new` is blank. It is filled in the old file's format, and then brought up to date."""
    version = 1
    with suppress(*_DAMAGE):
        old.execute("PRAGMA writable_schema = ON")  # Also lets SQLite read a file cut short.
        version = format_of_tables(old)
    create_tables(new, version)
    new.execute("BEGIN")
    _copy(old, new)
    new.execute("COMMIT")
    migrate(new, finish)


def _copy(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    ids = sorted({row[0] for query in _WHERE_IDS_ARE for row in _readable(old, query)})
    for id in ids:
        if games := _readable(old, "SELECT * FROM games WHERE id = ?", id):
            _insert(new, "games", games)
            for table in ("moves", "rolls"):
                _insert(new, table, _readable(old, f"SELECT * FROM {table} WHERE game = ?", id))
    _insert(new, "rolls", _readable(old, "SELECT * FROM rolls WHERE game = 0"))  # The dice tool's.
    for table in ("preferences", "people", "versions"):
        _insert(new, table, _readable(old, f"SELECT * FROM {table}"))


def _readable(old: sqlite3.Connection, query: str, *values: object) -> list[sqlite3.Row]:
    """The rows that come before the damage."""
    rows = []
    with suppress(*_DAMAGE):
        for row in old.execute(query, values):
            rows.append(row)
    return rows


def _insert(new: sqlite3.Connection, table: str, rows: list[sqlite3.Row]) -> None:
    width = len(new.execute(f"PRAGMA table_info({table})").fetchall())
    for row in rows:
        if len(row) == width:
            with suppress(sqlite3.IntegrityError):
                new.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * width)})", tuple(row))
