"""Brings the tables of an older saves file up to date, one format at a time.

To change the tables, add a function to `STEPS`. A new file takes the same steps. A step never
commits, and it copes with rows that are damaged.
"""

import json
import re
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from companion.engine.errors import Refusal
from companion.engine.names import check_text, fold
from companion.engine.words import split_items
from companion.store import checksums
from companion.store.checksums import checksum
from companion.store.person import NOBODY, id_from_name

# Format 2 adds checksums, people, and an index that finds a game by its moves.


_CHANGES = (
    "ALTER TABLE games ADD COLUMN people TEXT",  # An id for each seat, with spaces between.
    "ALTER TABLE games ADD COLUMN digest INTEGER",
    "ALTER TABLE games ADD COLUMN checksum INTEGER",
    "ALTER TABLE games ADD COLUMN standing_checksum INTEGER",
    "CREATE INDEX games_by_digest ON games (digest, date)",
    "ALTER TABLE moves ADD COLUMN chain INTEGER",
    "ALTER TABLE moves ADD COLUMN checksum INTEGER",
    "ALTER TABLE preferences ADD COLUMN checksum INTEGER",
    """CREATE TABLE people (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        folded TEXT NOT NULL,
        former TEXT NOT NULL,  -- JSON: the earlier names, oldest first
        place INTEGER,  -- in the list of players, or NULL
        removed INTEGER NOT NULL,
        merged_into TEXT,
        checksum INTEGER
    )""",
    "CREATE INDEX people_by_name ON people (folded)",
)


def _to_format_2(db: Connection) -> None:
    for change in _CHANGES:
        db.execute(change)
    for place, name in enumerate(_players(db)):
        _person(db, name, place)
    db.execute("DELETE FROM preferences WHERE key = 'players'")
    for key, value in db.execute("SELECT key, value FROM preferences").fetchall():
        db.execute("UPDATE preferences SET checksum = ? WHERE key = ?", (checksum(key, value), key))
    # The latest first, so that each person is spelt as in their latest game.
    for (id,) in db.execute("SELECT id FROM games ORDER BY counter DESC").fetchall():
        found = db.execute("SELECT * FROM games WHERE id = ?", (id,))
        columns = [column[0] for column in found.description]
        for row in found.fetchall():
            _upgrade_game(db, dict(zip(columns, row, strict=True)))


def _players(db: Connection) -> list[str]:
    with suppress(Refusal, TypeError, ValueError):
        (value,) = db.execute("SELECT value FROM preferences WHERE key = 'players'").fetchone()
        return [check_text(name) for name in json.loads(value)]
    return []


def _person(db: Connection, name: str, place: int | None = None) -> str:
    if re.fullmatch("player [1-9]", fold(name)):  # The unnamed seats of that release.
        return NOBODY
    row = (id_from_name(name), name, fold(name), "[]", place, 0, None)
    query = "INSERT OR IGNORE INTO people VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    db.execute(query, (*row, checksum(*row)))
    return row[0]


def _upgrade_game(db: Connection, game: dict[str, Any]) -> None:
    header = str(game["header"]).split("\n")
    names: list[str] = []
    with suppress(Refusal, LookupError):
        names = [check_text(name) for name in split_items(header[1].removeprefix("players:"))]
    game["people"] = " ".join(_person(db, name) for name in names)
    chained, last_line = _upgrade_moves(db, game["id"], game["length"])
    with suppress(TypeError, ValueError):
        game["standing"] = json.dumps(
            json.loads(game["standing"]) | {"ended_early": last_line == "stop"}
        )
    sums = checksums.digest(header, chained), checksums.of_game(game), checksums.of_standing(game)
    db.execute(
        "UPDATE games SET people = ?, standing = ?, digest = ?, checksum = ?, standing_checksum = ?"
        " WHERE id = ?",
        (game["people"], game["standing"], *sums, game["id"]),
    )


def _upgrade_moves(db: Connection, id: int, length: int) -> tuple[int, str]:
    """Gives the chain and the line of the last move played, before those that redo would play."""
    chained, last, sums = 0, (0, ""), []
    query = "SELECT number, line, automatic FROM moves WHERE game = ? ORDER BY number"
    for number, line, automatic in db.execute(query, (id,)).fetchall():
        chained = checksums.chain(chained, str(line))
        sums.append((chained, checksum(number, line, automatic), id, number))
        if number == length:
            last = (chained, line)
    db.executemany("UPDATE moves SET chain = ?, checksum = ? WHERE game = ? AND number = ?", sums)
    return last


STEPS = (_to_format_2,)
VERSION = 1 + len(STEPS)


def version_of(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: Connection) -> None:
    """Every step and the new number are one transaction, so a power cut leaves all or none."""
    db.execute("BEGIN IMMEDIATE")
    try:
        for step in STEPS[version_of(db) - 1 :]:
            step(db)
        db.execute(f"PRAGMA user_version = {VERSION}")
        db.execute("COMMIT")
    finally:
        db.rollback()
