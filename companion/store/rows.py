"""Turns a Save into rows of the database, and rows back into a Save or a Summary."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from sqlite3 import Connection, Row
from typing import Any, cast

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
from companion.store.revision import Revision
from companion.store.save import Save

FORMAT = 1
NO_GAME = 0
"""What the dice tool's rolls are stored under."""

Columns = Row | Mapping[str, Any]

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
    columns = {**columns, "counter": top_counter(db) + 1}
    query = f"INSERT INTO games VALUES ({', '.join('?' * len(known))})"
    return db.execute(query, [columns.get(name) for name in known]).lastrowid or 0


def update(db: Connection, old: Save, new: Save, writer: str, *, keep_place: bool) -> bool:
    """Store what differs. Unless it keeps its place and its date, this game becomes the latest.

    It says whether the change matters to the totals, as a move in the midst of a game does not.
    """
    row = row_of(db, new.id)
    if row is None:  # Lost with a damaged file. The game in play is the better copy.
        insert(db, new)
        return True
    if is_intact(row):
        # The seats keep the ids that they were given, so that a merge can be undone.
        people, setup = ids_in(row), new.match.setup
        if len(setup.players) != len(people) or 0 < len(new.people) < len(people):
            # Somebody has joined midway, or their joining was undone.
            people = person.link(db, setup, people[: len(new.people)], late=True)
        new = replace(new, people=people, date=row["date"] if keep_place else new.date)
    columns = _columns(new)
    stored = old.match.furthest
    (count,) = db.execute("SELECT max(number) FROM moves WHERE game = ?", (new.id,)).fetchone()
    # After a rename the header differs, and the moves are written again with the new name.
    expected = (columns["header"], old.match.length, stored.number if stored else None)
    _write_moves(db, new, stored if (row["header"], row["length"], count) == expected else None)
    columns["digest"] = _digest(db, new)
    revision = Revision.of(dict(row))
    if new is not old:
        revision = revision.edited(writer).leaving(old.match, new.match)
    columns |= revision.columns()
    if not keep_place and row["counter"] != (top := top_counter(db)):
        columns["counter"] = top + 1
    changed = {name: value for name, value in columns.items() if value != row[name]}
    change(db, new.id, changed)
    return bool(row["over"] or changed.keys() & {"over", "header", "people", "counter"})


def amend(db: Connection, row: Row, columns: Mapping[str, object], writer: str) -> None:
    """Edit a sound game's row, and leave its moves and its place alone."""
    sums = {"checksum": checksums.of_game({**row, **columns})}
    change(db, row["id"], {**columns, **sums, **Revision.of(dict(row)).edited(writer).columns()})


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


def top_counter(db: Connection) -> int:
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
        "people": people_column(save.people),
    }
    return {**columns, "checksum": checksums.of_game(columns), **standing.columns(save.match)}


def _digest(db: Connection, save: Save) -> int:
    return checksums.digest(Record(save.match).header(), _chain(db, save.id, played(save.match)))


def played(match: Match) -> int:
    """The number of its moves, without any corrections after the ending."""
    return ending.number if (ending := match.ending) else match.length


def unstored(save: Save) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The row and the moves that a game would have."""
    moves = _move_rows(save.match, [*save.match.steps(), *save.match.undone], 0)
    chained = moves[played(save.match) - 1]["chain"] if played(save.match) else 0
    digest = checksums.digest(Record(save.match).header(), chained)
    return {**_columns(save), "digest": digest, "revision": None, "revision_checksum": None}, moves


def _chain(db: Connection, id: int, number: int) -> int:
    move = db.execute("SELECT chain FROM moves WHERE game = ? AND number = ?", (id, number))
    return int(chain) if isinstance(chain := (move.fetchone() or [0])[0], int) else 0


def _write_moves(db: Connection, save: Save, stored: Step[Any] | None) -> None:
    """Both lines of play are walked back only as far as the step that they share."""
    step, fresh = save.match.furthest, []
    while step is not stored:
        if step and (stored is None or step.number >= stored.number):
            fresh.append(step)
            step = step.previous
        elif stored:
            stored = stored.previous
    shared = step.number if step else 0
    db.execute("DELETE FROM moves WHERE game = ? AND number > ?", (save.id, shared))
    put_moves(db, save.id, _move_rows(save.match, fresh[::-1], _chain(db, save.id, shared)))


def _move_rows(match: Match, steps: Iterable[Step[Any]], chained: int) -> list[dict[str, Any]]:
    moves = []
    for step in steps:
        line = match.codec.write(step.move)
        chained = checksums.chain(chained, line)
        move = {"number": step.number, "line": line, "automatic": step.automatic}
        moves.append({**move, "chain": chained, "checksum": checksum(*move.values())})
    return moves


def put_moves(db: Connection, id: int, moves: Iterable[Mapping[str, Any]]) -> None:
    values = ":game, :number, :line, :automatic, :chain, :checksum"
    db.executemany(f"REPLACE INTO moves VALUES ({values})", ({**m, "game": id} for m in moves))


def moves_of(db: Connection, id: int) -> list[Row]:
    columns = "number, line, automatic, chain, checksum"
    query = f"SELECT {columns} FROM moves WHERE game = ? ORDER BY number"
    return db.execute(query, (id,)).fetchall()


def move_is_intact(move: Columns) -> bool:
    return bool(move["checksum"] == checksum(move["number"], move["line"], move["automatic"]))


def check(row: Columns, moves: Sequence[Columns]) -> None:
    """Refuse a game whose row or moves are not as they were written."""
    if not is_intact(row) or not all(map(move_is_intact, moves)):
        raise Malformed("A checksum does not match")
    numbers = [move["number"] for move in moves]
    if numbers != list(range(1, len(moves) + 1)) or row["length"] not in range(len(moves) + 1):
        raise Malformed("A move is missing")


def row_of(db: Connection, id: int) -> Row | None:
    return cast(Row | None, db.execute("SELECT * FROM games WHERE id = ?", (id,)).fetchone())


def number_of(db: Connection, uid: str) -> int | None:
    row = db.execute("SELECT id FROM games WHERE uid = ?", (uid,)).fetchone()
    return row["id"] if row else None


def is_intact(row: Columns) -> bool:
    return bool(row["checksum"] == checksums.of_game(dict(row)))


def ids_in(row: Columns) -> tuple[str | None, ...]:
    return tuple(None if id == NOBODY else id for id in str(row["people"]).split())


def people_column(ids: Iterable[str | None]) -> str:
    return " ".join(id or NOBODY for id in ids)


def people_in(db: Connection, row: Columns) -> list[Person | None]:
    return [person.with_id(db, id) for id in ids_in(row)]


def is_newer(row: Columns) -> bool:
    return type(row["format"]) is int and row["format"] > FORMAT


def read_save(
    db: Connection, row: Columns, moves: Sequence[Columns], games: Mapping[str, Game]
) -> Save:
    """The game under its people's names of today. A damaged result is left to the moves."""
    check(row, moves)
    people = people_in(db, row)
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
    ids = tuple(person.id_today(db, id) for id in ids_in(row))
    marks = (bool(row["coached"]), bool(row["assisted"]), row["date"], row["minutes"])
    return Save(row["id"], str(row["uid"]), match, Luck(str(row["seed"])), *marks, ids)
