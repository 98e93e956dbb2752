"""Looks over the saves and the box files, and changes nothing."""

import sqlite3
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from sqlite3 import Connection

from companion.engine.errors import Refusal
from companion.engine.game import Game
from companion.store import climbs, person, preferences, revision, rows, standing, totals
from companion.store.boxes import Boxes
from companion.store.database import set_aside_as_newer
from companion.store.saves import Saves
from companion.store.schema import is_sound
from companion.store.sheets import Sheets

REPLAYED = 100
"""Of the unfinished games, and again of the finished. Replaying thousands takes a Pi minutes,
so the others have only their checksums checked."""


def check(data: Path, games: Mapping[str, Game]) -> list[str]:
    """The faults found, each with its fix. None holds a seed or a move."""
    boxes = [*map(_with_box_fix, [*Boxes(data, games).notices, *Sheets(data).faults])]
    try:
        faults = _in_saves(data, games)
    except Refusal as refusal:
        return [f"{refusal}. Check who owns the data folder, and its free space.", *boxes]
    return [*map(_with_fix, faults), *boxes]


def _in_saves(data: Path, games: Mapping[str, Game]) -> list[str]:
    with Saves(data, games, writing=False) as saves:
        for over in (False, True):
            for summary in islice(list(saves.each_summary(over=over)), REPLAYED):
                saves.load_if_sound(summary.id)
        with saves.database.reading() as db:
            sound = is_sound(db) and not saves.database.salvaged
        if not sound:
            return [f"{saves.database.path.name} has damaged pages", *saves.notices]
        unsaid = [d for d in damage_in(saves) if not any(n.startswith(d) for n in saves.notices)]
        faults = [*saves.notices, *unsaid]
        return [*(faults or _in_totals(saves)), *_waiting(saves)]


def _in_totals(saves: Saves) -> list[str]:
    """They have no checksums, so they are added up again in memory."""

    def read(db: Connection) -> list[set[tuple[object, ...]]]:
        tables = ("seats", "totals WHERE plays != 0 OR wins != 0", "climbs")
        return [set(map(tuple, db.execute(f"SELECT * FROM {table}"))) for table in tables]

    def agree(db: Connection) -> bool:
        climbs.settle(db, (), saves.games)
        stored = read(db)
        totals.add_up(db, saves.games)
        return read(db) == stored

    try:
        sound = saves.database.rehearse(agree)
    except (sqlite3.Error, TypeError, ValueError):
        sound = False
    return [] if sound else ["The count of the players' totals has a damaged entry"]


def _waiting(saves: Saves) -> Iterator[str]:
    for file in set_aside_as_newer(saves.database.path):
        if any(file.name in told for told in saves.mended):
            yield f"An older release set {file.name} aside, with its games"


def _with_box_fix(fault: str) -> str:
    if "Cannot read" in fault:
        return f"{fault}. Check who owns it, and who may read it."
    return f"{fault}. Mend that file, or delete it."


def _with_fix(fault: str) -> str:
    if "is not installed" in fault:
        return f"{fault}. Install its package again."
    if "An older release" in fault:
        return f"{fault}. Start the companion, which takes it back."
    if "newer release" in fault:
        return f"{fault}. Upgrade the companion."
    return f"{fault}. Restore a backup, and think of a new SD card if it happens again."


# Checks every checksum in the saves. It replays nothing, and changes nothing.


def damage_in(saves: Saves) -> list[str]:
    """Each in a player's words, with no seed and no move."""
    with saves.database.reading() as db:
        found = list(_in_games(db))
        if not all(map(person.is_intact, db.execute("SELECT * FROM people"))):
            found.append("A remembered player is damaged")
        for row in db.execute("SELECT * FROM preferences"):
            if not preferences.is_intact(row):
                found.append(f"The remembered value {str(row['key'])[:40]!r} is damaged")
    return found


def _in_games(db: Connection) -> Iterator[str]:
    for row in db.execute("SELECT * FROM games"):
        if rows.is_newer(row):
            continue
        try:
            rows.check(row, rows.moves_of(db, row["id"]))
        except (Refusal, TypeError):
            yield f"Saved game {row['id']} is damaged"
        else:
            if not standing.is_intact(dict(row)):
                yield f"Saved game {row['id']} has a damaged result"
            elif not revision.is_intact(dict(row)):
                yield f"Saved game {row['id']} has a damaged revision"
