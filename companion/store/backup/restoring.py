"""Adds a backup to a data folder, losing nothing that is already there."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection, Row
from tempfile import TemporaryDirectory
from zlib import crc32

from companion.engine.errors import Malformed, Refusal
from companion.engine.game import Game
from companion.store.backup.archive import MAX_BYTES, unpack
from companion.store.boxes.shelf import Boxes
from companion.store.exchange.importing import Arrival, take_in
from companion.store.folder import read_file, unused_name, write_file
from companion.store.saves import rows
from companion.store.saves.games import Saves
from companion.store.saves.schema import is_sound


def restore(file: Path, data: Path, games: Mapping[str, Game]) -> list[str]:
    """Say what was done. One that is cut short can be run again."""
    with TemporaryDirectory() as scratch:
        backup = Path(scratch)
        names = unpack(file, backup)
        for name in names:
            if not (data / name).parent.resolve().is_relative_to(data.resolve()):
                raise Refusal(f"{(data / name).parent} is a link out of the data folder")
            if (data / name).parent.is_file():
                raise Refusal(f"{(data / name).parent} is a file, not a folder")
        with Saves(backup, games, writing=False) as theirs, theirs.database.reading() as source:
            if theirs.notices or not is_sound(source):
                raise Malformed("The saves in this backup are damaged, or from a newer release")
            with Saves(data, games) as ours:
                arrivals = ours.database.write(lambda db: _merge(theirs, source, ours, db))
                replaced = _restore_files(backup, names, data, games)
    counts = ", ".join(f"{count} {arrival}" for arrival, count in arrivals.items()) or "none"
    return [*ours.notices, *replaced, f"Restored. Games: {counts}. Other files: {len(names)}."]


def _merge(theirs: Saves, source: Connection, ours: Saves, db: Connection) -> Counter[Arrival]:
    arrivals = Counter[Arrival]()
    for game in source.execute("SELECT * FROM games ORDER BY counter").fetchall():
        here = db.execute("SELECT * FROM games WHERE uid = ?", (game["uid"],)).fetchone()
        if here is None:
            # As it is, so that a game which this release cannot read is carried along too.
            arrival, id = Arrival.ADDED, rows.insert_row(db, _portable(game))
            moves = [(id, *move) for move in _moves(source, game)]
            db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", moves)
        elif (_portable(here), _moves(db, here)) == (_portable(game), _moves(source, game)) or not (
            save := theirs.load_if_sound(game["id"])
        ):
            arrival, id = Arrival.KNOWN, here["id"]
        else:
            arrival, id = take_in(ours, db, save)
        arrivals[arrival] += 1
        if arrival is not Arrival.FORKED:  # Its rolls are counted under the other version.
            rolls = source.execute("SELECT * FROM rolls WHERE game = ?", (game["id"],))
            query = "INSERT OR IGNORE INTO rolls VALUES (?, ?, ?, ?, ?)"
            db.executemany(query, [(id, *roll[1:]) for roll in rolls])
    preferences = map(tuple, source.execute("SELECT * FROM preferences"))
    db.executemany("INSERT OR IGNORE INTO preferences VALUES (?, ?)", preferences)
    return arrivals


def _portable(game: Row) -> dict[str, object]:
    return {
        column: value for column, value in dict(game).items() if column not in ("id", "counter")
    }


def _moves(db: Connection, game: Row) -> list[tuple[object, ...]]:
    query = "SELECT number, line, automatic FROM moves WHERE game = ? ORDER BY number"
    return [tuple(move) for move in db.execute(query, (game["id"],))]


def _restore_files(
    backup: Path, names: list[str], data: Path, games: Mapping[str, Game]
) -> list[str]:
    boxes, replaced = Boxes(data, games), []
    values, tags = {key: boxes.box(key) for key in games}, boxes.tags()
    for name in names:
        path, new = data / name, read_file(backup / name, MAX_BYTES)
        old = read_file(path, MAX_BYTES) if path.exists() else None
        if old == new:
            continue
        if old is not None and path.suffix == ".png":  # Two photos of a face are better than one.
            write_file(path.with_stem(f"{path.stem}-{crc32(new):08x}"), new)
            continue
        copies = path.parent.glob(f"{path.name}.before-restore-*")
        if old is not None and all(read_file(copy, MAX_BYTES) != old for copy in copies):
            write_file(aside := unused_name(path, "before-restore"), old)
            replaced.append(f"The {name} that was here is kept as {aside.name}.")
        write_file(path, new)
    # What only this folder knew stays in play, where it fits. It is in the kept file as well.
    for key, box in values.items():
        with suppress(Refusal):
            boxes.update(key, {**box, **boxes.box(key)})
    for tag in tags:
        with suppress(Refusal):
            if boxes.tag(tag.uid) is None:
                boxes.teach(tag)
    return replaced
