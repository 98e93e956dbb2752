"""Copies whatever can still be read out of a damaged saves file, a game at a time."""

import sqlite3
from contextlib import closing, suppress

from companion.store.migrations import migrate
from companion.store.schema import create_first_tables

_DAMAGE = (sqlite3.Error, UnicodeDecodeError)
_WHERE_IDS_ARE = (
    "SELECT id FROM games NOT INDEXED",
    "SELECT id FROM games NOT INDEXED ORDER BY id DESC",
    "SELECT id FROM games ORDER BY counter",
    "SELECT id FROM games ORDER BY uid",
)


def salvage(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    with suppress(*_DAMAGE):
        old.execute("PRAGMA writable_schema = ON")  # Also lets SQLite read a file cut short.
    if "checksum" in (column[1] for column in _readable(old, "PRAGMA table_info(games)")):
        _copy(old, new)
        return
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as first_format:
        create_first_tables(first_format)
        _copy(old, first_format)
        migrate(first_format)
        _copy(first_format, new)


def _copy(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    ids = sorted({row[0] for query in _WHERE_IDS_ARE for row in _readable(old, query)})
    new.execute("BEGIN")
    for id in ids:
        if games := _readable(old, "SELECT * FROM games WHERE id = ?", id):
            _insert(new, "games", games)
            for table in ("moves", "rolls"):
                _insert(new, table, _readable(old, f"SELECT * FROM {table} WHERE game = ?", id))
    _insert(new, "rolls", _readable(old, "SELECT * FROM rolls WHERE game = 0"))  # The dice tool's.
    for table in ("preferences", "people"):
        _insert(new, table, _readable(old, f"SELECT * FROM {table}"))
    new.execute("COMMIT")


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
