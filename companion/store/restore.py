"""Adds a backup to a data folder, losing nothing that is already there."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection, Row
from tempfile import TemporaryDirectory
from zlib import crc32

from companion.engine.errors import Malformed, Refusal
from companion.engine.game import Game
from companion.engine.names import fold
from companion.store import checksums, preferences, rows, standing
from companion.store import person as person_rows
from companion.store.backup import MAX_BYTES, unpack
from companion.store.boxes import Boxes
from companion.store.folder import read_file, unused_name, write_file
from companion.store.importing import Arrival, take_in
from companion.store.people import MAX_LISTED, UNDO
from companion.store.person import Person
from companion.store.saves import Saves
from companion.store.schema import is_sound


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
            if theirs.notices or theirs.database.salvaged or not is_sound(source):
                raise Malformed("The saves in this backup are damaged, or from a newer release")
            with Saves(data, games) as ours:
                arrivals = ours.database.write(lambda db: _merge(theirs, source, ours, db))
                replaced = _restore_files(backup, names, data, games)
    counts = ", ".join(f"{count} {arrival}" for arrival, count in arrivals.items()) or "none"
    told = [*ours.notices, *ours.mended, *replaced]
    return [*told, f"Restored. Games: {counts}. Other files: {len(names)}."]


def _merge(theirs: Saves, source: Connection, ours: Saves, db: Connection) -> Counter[Arrival]:
    restore_people(source, db)
    arrivals = Counter[Arrival]()
    for game in source.execute("SELECT * FROM games ORDER BY counter").fetchall():
        arrival, id = _merge_game(theirs, source, ours, db, game)
        arrivals[arrival] += 1
        if arrival is not Arrival.FORKED:  # Its rolls are counted under the other version.
            rolls = source.execute("SELECT * FROM rolls WHERE game = ?", (game["id"],))
            query = "INSERT OR IGNORE INTO rolls VALUES (?, ?, ?, ?, ?)"
            db.executemany(query, [(id, *roll[1:]) for roll in rolls])
    loose = source.execute("SELECT * FROM rolls WHERE game = ?", (rows.NO_GAME,))
    db.executemany("INSERT OR IGNORE INTO rolls VALUES (?, ?, ?, ?, ?)", map(tuple, loose))
    _restore_preferences(source, db)
    for game in db.execute("SELECT * FROM games").fetchall():
        if not standing.is_intact(dict(game)):
            with suppress(Refusal):
                ours.mend(game["id"])
    return arrivals


def _merge_game(
    theirs: Saves, source: Connection, ours: Saves, db: Connection, game: Row
) -> tuple[Arrival, int]:
    moves = rows.moves_of(source, game["id"])
    here = _counterpart(db, game)
    if here is None:
        # As it is, so that a game which this release cannot read is carried along too.
        id = rows.insert_row(db, _portable(game))
        for move in moves:
            rows.put_move(db, id, tuple(move))
        return Arrival.ADDED, id
    mended = _mend_row(db, here, game) | _mend_moves(db, here["id"], moves)
    same = (_portable(here), rows.moves_of(db, here["id"])) == (_portable(game), moves)
    if same or not (save := theirs.load_if_sound(game["id"])):
        arrival, id = Arrival.KNOWN, here["id"]
    else:
        arrival, id = take_in(ours, db, replace(save, people=rows.ids_in(game)))
    return Arrival.MENDED if mended and arrival is Arrival.KNOWN else arrival, id


def _counterpart(db: Connection, game: Row) -> Row | None:
    """The same game in this folder, even if it is its uid that is damaged."""
    found = db.execute("SELECT * FROM games WHERE uid = ?", (game["uid"],)).fetchall()
    query = "SELECT * FROM games WHERE digest = ? AND date IS ? AND checksum = ? AND seed = ?"
    marks = [game[column] for column in ("digest", "date", "checksum", "seed")]
    return next(iter(found or db.execute(query, marks).fetchall()), None)


def _mend_row(db: Connection, here: Row, game: Row) -> bool:
    """The checksum tells which of the backup's values is the one that was damaged here."""
    if not rows.is_intact(here):
        for column, value in _portable(game).items():
            if checksums.of_game({**here, column: value}) == here["checksum"]:
                rows.change(db, here["id"], {column: value})
                return True
    return False


def _mend_moves(db: Connection, id: int, moves: list[Row]) -> bool:
    """A game that has gone on since the backup keeps its later moves."""
    sound = {move["number"]: move for move in moves if rows.move_is_intact(move)}
    mended = False
    for move in rows.moves_of(db, id):
        copy = sound.get(move["number"])
        if copy and not rows.move_is_intact(move) and copy["chain"] == move["chain"]:
            rows.put_move(db, id, tuple(copy))
            mended = True
    return mended


def _restore_preferences(source: Connection, db: Connection) -> None:
    """What this folder remembers stays, unless it is damaged."""
    for row in db.execute("SELECT * FROM preferences").fetchall():
        if not preferences.is_intact(row):
            preferences.forget(db, row["key"])
    for row in source.execute("SELECT * FROM preferences WHERE key != ?", (UNDO,)):
        if preferences.is_intact(row):
            db.execute("INSERT OR IGNORE INTO preferences VALUES (?, ?, ?)", tuple(row))


def _portable(game: Row) -> dict[str, object]:
    return {
        column: value for column, value in dict(game).items() if column not in ("id", "counter")
    }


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
    restored = {tag.uid for tag in boxes.tags()}
    for game in (*games, None):
        with suppress(Refusal):
            boxes.teach_all(
                game, {t.uid: t.facts for t in tags if t.game == game and t.uid not in restored}
            )
    return replaced


# Adds a backup's people to those of a data folder.


def restore_people(source: Connection, db: Connection) -> None:
    """Restore matches players by id. If Ann is in both places, and neither knows the other's id,
    she is matched by name."""
    theirs = person_rows.select(source)
    here = {person.id: person for person in person_rows.select(db)}
    only_here = here.keys() - {person.id for person in theirs}
    for person in theirs:
        person_rows.store(db, _latest_name(here.get(person.id), person))
    for person in theirs:
        if person.merged_into and person.id in here:
            _merge_one(db, person.id, into=person.merged_into)
    for person in theirs:
        if person.id not in here or person.name != here[person.id].name:
            _settle_name(db, person.id, only_here)
    for person in theirs:
        if person.place is not None:
            _list(db, person.id)


def _latest_name(ours: Person | None, theirs: Person) -> Person:
    """The backup's name is taken only where it follows on from the name that they have here."""
    if ours is None:
        return replace(theirs, place=None)
    names = (*ours.former, ours.name)
    if list(map(fold, theirs.former[: len(names)])) == list(map(fold, names)):
        return replace(ours, name=theirs.name, former=theirs.former)
    return ours


def _merge_one(db: Connection, id: str, *, into: str) -> bool:
    gone, kept = person_rows.with_id(db, id), person_rows.with_id(db, into)
    if (
        not (gone and kept)
        or gone.id != id
        or gone == kept
        or person_rows.sat_together(db, id, into)
    ):
        return False
    if kept.place is None and gone.place is not None:
        person_rows.store(db, replace(kept, place=gone.place, removed=False))
    person_rows.store(db, replace(gone, place=None, merged_into=kept.id))
    return True


def _settle_name(db: Connection, id: str, only_here: set[str]) -> None:
    person = person_rows.with_id(db, id)
    if person is None or person.id != id or person.removed:
        return
    present = "folded = ? AND id != ? AND NOT removed AND merged_into IS NULL"
    for other in person_rows.select(db, present, fold(person.name), id):
        if not (other.id in only_here and _merge_one(db, other.id, into=id)):
            taken = [someone.name for someone in person_rows.select(db)]
            person_rows.store(db, person.called(person_rows.numbered(person.name, taken)))
            return


def _list(db: Connection, id: str) -> None:
    """After those who are listed here. Someone who was removed here stays off the list."""
    person = person_rows.with_id(db, id)
    places = [other.place or 0 for other in person_rows.select(db, "place IS NOT NULL")]
    if person and person.place is None and not person.removed and len(places) < MAX_LISTED:
        person_rows.store(db, replace(person, place=max(places, default=-1) + 1))
