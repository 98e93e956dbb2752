"""Checks every checksum in the saves. It replays nothing, and changes nothing."""

from collections.abc import Iterator
from sqlite3 import Connection

from companion.engine.errors import Refusal
from companion.store.saves import person, preferences, rows, standing
from companion.store.saves.games import Saves


def damage_in(saves: Saves) -> list[str]:
    """Each in a player's words, with no seed and no move."""
    with saves.database.reading() as db:
        found = list(_in_games(saves, db))
        if not all(map(person.is_intact, db.execute("SELECT * FROM people"))):
            found.append("A remembered player is damaged")
        for row in db.execute("SELECT * FROM preferences"):
            if not preferences.is_intact(row):
                found.append(f"The remembered value {str(row['key'])[:40]!r} is damaged")
    return found


def _in_games(saves: Saves, db: Connection) -> Iterator[str]:
    for row in db.execute("SELECT * FROM games"):
        if rows.is_newer(row, saves.games):
            continue
        try:
            rows.checked_moves(db, row)
        except (Refusal, TypeError):
            yield f"Saved game {row['id']} is damaged"
        else:
            if not standing.is_intact(dict(row)):
                yield f"Saved game {row['id']} has a damaged result"
