"""Turns a Save into rows of the database, and rows back into a Save or a Summary."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from sqlite3 import Connection, Row
from typing import Any

from companion.engine.dice import Die, Face
from companion.engine.errors import Malformed
from companion.engine.game import Game
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.record import Record, read_record
from companion.engine.rules import Step
from companion.store import checksums, person, standing
from companion.store.checksums import checksum
from companion.store.person import NOBODY, Person
from companion.store.save import Save

FORMAT = 1
NO_GAME = 0
"""What the dice tool's rolls are stored under."""

Rolls = Sequence[tuple[str, Die, Face]]
"""The companion's own rolls, each with a key for what it was rolled for."""


def insert(db: Connection, save: Save) -> Save:
    """Store a whole game as the latest. One with id 0 is given the next number."""
    save = replace(save, people=person.link(db, save.match.setup, save.people))
    save = replace(save, id=insert_row(db, {"id": save.id or None, **_columns(save)}))
    _write_moves(db, save, stored=None)
    change(db, save.id, {"digest": _digest(db, save)})
    return save


def insert_row(db: Connection, columns: Mapping[str, object]) -> int:
    known = [column["name"] for column in db.execute("PRAGMA table_info(games)")]
    columns = {**columns, "counter": _top(db) + 1}
    query = f"INSERT INTO games VALUES ({', '.join('?' * len(known))})"
    return db.execute(query, [columns.get(name) for name in known]).lastrowid or 0


def update(db: Connection, old: Save, new: Save, *, keep_place: bool = False) -> None:
    """Store what differs. Unless it keeps its place and its date, this game becomes the latest."""
    row = db.execute("SELECT * FROM games WHERE id = ?", (new.id,)).fetchone()
    if row is None:  # Lost with a damaged file. The game in play is the better copy.
        insert(db, new)
        return
    if is_intact(row):
        # The seats keep the ids that they were given, so that a merge can be undone.
        people, setup = ids_in(row), new.match.setup
        if len(setup.players) != len(people) or 0 < len(new.people) < len(people):
            # Somebody has joined midway, or their joining was undone.
            people = person.link(db, setup, people[: len(new.people)])
        new = replace(new, people=people, date=row["date"] if keep_place else new.date)
    columns = _columns(new)
    stored = old.match.furthest
    (count,) = db.execute("SELECT max(number) FROM moves WHERE game = ?", (new.id,)).fetchone()
    # After a rename the header differs, and the moves are written again with the new name.
    expected = (columns["header"], old.match.length, stored.number if stored else None)
    _write_moves(db, new, stored if (row["header"], row["length"], count) == expected else None)
    columns["digest"] = _digest(db, new)
    if not keep_place and row["counter"] != (top := _top(db)):
        columns["counter"] = top + 1
    change(db, new.id, {name: value for name, value in columns.items() if value != row[name]})


def overwrite(db: Connection, save: Save) -> None:
    """Put a whole game in the place of the damaged one that has its number."""
    save = replace(save, people=person.link(db, save.match.setup, save.people))
    _write_moves(db, save, stored=None)
    change(db, save.id, {**_columns(save), "digest": _digest(db, save)})


def change(db: Connection, id: int, columns: Mapping[str, object]) -> None:
    if columns:
        settings = ", ".join(f"{column} = ?" for column in columns)
        db.execute(f"UPDATE games SET {settings} WHERE id = ?", [*columns.values(), id])


def count_rolls(db: Connection, id: int, rolls: Rolls) -> None:
    """A roll that was undone and made again is the same roll, and is not counted again."""
    seen = Counter[tuple[str, str]]()
    for purpose, die, face in rolls:
        row = (id, purpose, die.name, seen[purpose, die.name], str(face))
        db.execute("INSERT OR IGNORE INTO rolls VALUES (?, ?, ?, ?, ?)", row)
        seen[purpose, die.name] += 1


def delete(db: Connection, id: int) -> None:
    for table, column in (("games", "id"), ("moves", "game"), ("rolls", "game")):
        db.execute(f"DELETE FROM {table} WHERE {column} = ?", (id,))


def _top(db: Connection) -> int:
    query = f"SELECT max(counter) FROM games WHERE counter < {2**62}"  # Damage may be text.
    return int(db.execute(query).fetchone()[0] or 0)


def _columns(save: Save) -> dict[str, Any]:
    columns = {
        "uid": save.uid,
        "format": FORMAT,
        "game": save.match.game.key,
        "header": "\n".join(Record(save.match).header()),
        "seed": save.luck.seed,
        "length": save.match.length,
        "coached": save.coached,
        "assisted": save.assisted,
        "date": save.date,
        "minutes": save.minutes,
        "people": " ".join(id or NOBODY for id in save.people),
    }
    return {**columns, "checksum": checksums.of_game(columns), **standing.columns(save.match)}


def _digest(db: Connection, save: Save) -> int:
    return checksums.digest(Record(save.match).header(), _chain(db, save.id, save.match.length))


def _chain(db: Connection, id: int, number: int) -> int:
    move = db.execute("SELECT chain FROM moves WHERE game = ? AND number = ?", (id, number))
    return int(chain) if isinstance(chain := (move.fetchone() or [0])[0], int) else 0


def _write_moves(db: Connection, save: Save, stored: Step[Any] | None) -> None:
    """Both lines of play are walked back only as far as the step that they share."""
    step, fresh = save.match.furthest, []
    while step is not stored:
        if step and (stored is None or step.number >= stored.number):
            fresh.append((step.number, save.match.codec.write(step.move), step.automatic))
            step = step.previous
        elif stored:
            stored = stored.previous
    shared = step.number if step else 0
    db.execute("DELETE FROM moves WHERE game = ? AND number > ?", (save.id, shared))
    chained = _chain(db, save.id, shared)
    for move in reversed(fresh):
        chained = checksums.chain(chained, move[1])
        put_move(db, save.id, (*move, chained, checksum(*move)))


def put_move(db: Connection, id: int, move: Sequence[object]) -> None:
    db.execute("INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?, ?, ?)", (id, *move))


def moves_of(db: Connection, id: int) -> list[Row]:
    columns = "number, line, automatic, chain, checksum"
    query = f"SELECT {columns} FROM moves WHERE game = ? ORDER BY number"
    return db.execute(query, (id,)).fetchall()


def move_is_intact(move: Row) -> bool:
    return bool(move["checksum"] == checksum(move["number"], move["line"], move["automatic"]))


def checked_moves(db: Connection, row: Row) -> list[Row]:
    """A game's moves, or a refusal if they or its row are not as they were written."""
    moves = moves_of(db, row["id"])
    if not is_intact(row) or not all(map(move_is_intact, moves)):
        raise Malformed("A checksum does not match")
    numbers = [move["number"] for move in moves]
    if numbers != list(range(1, len(moves) + 1)) or not 0 <= row["length"] <= len(moves):
        raise Malformed("A move is missing")
    return moves


def is_intact(row: Row) -> bool:
    return bool(row["checksum"] == checksums.of_game(dict(row)))


def ids_in(row: Row) -> tuple[str | None, ...]:
    return tuple(None if id == NOBODY else id for id in row["people"].split())


def people_in(db: Connection, row: Row) -> list[Person | None]:
    return [person.with_id(db, id) for id in ids_in(row)]


def is_newer(row: Row, games: Mapping[str, Game]) -> bool:
    return (type(row["format"]) is int and row["format"] > FORMAT) or row["game"] not in games


def read_save(db: Connection, row: Row, games: Mapping[str, Game]) -> Save:
    """The game under its people's names of today. A damaged result is left to the moves."""
    moves, people = checked_moves(db, row), people_in(db, row)
    match = as_stored = read_record(row["header"], games).match
    names = person.names_today(match.scorers, people)[: len(match.setup.players)]
    if names != match.setup.players:
        match = Match.start(match.game, replace(match.setup, players=names))
    for move in moves:
        match = match.play(as_stored.codec.read(move["line"]), automatic=bool(move["automatic"]))
    steps, length = match.steps(), row["length"]
    match = replace(match, last=steps[length - 1] if length else None, undone=(*steps[length:],))
    if row["over"] and standing.is_intact(dict(row)):
        match = standing.with_result(match, dict(row))
    ids = tuple(found.id if found else id for found, id in zip(people, ids_in(row), strict=True))
    marks = (bool(row["coached"]), bool(row["assisted"]), row["date"], row["minutes"])
    return Save(row["id"], str(row["uid"]), match, Luck(str(row["seed"])), *marks, ids)
