"""Takes in games from elsewhere, none of them twice."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import StrEnum
from hashlib import blake2b
from sqlite3 import Connection

from companion.engine.match import Match
from companion.engine.names import fold
from companion.engine.record import Record
from companion.store.saves.games import Save, Saves
from companion.store.saves.rows import is_newer


class Arrival(StrEnum):
    ADDED = "added"
    KNOWN = "already here"
    FURTHER = "brought up to date"
    MENDED = "put in place of a damaged copy"
    FORKED = "added beside another version"
    """The game is here, but its moves went another way. Neither version is given up."""


def import_records(saves: Saves, records: Callable[[], Iterable[Record]]) -> list[Arrival]:
    """All of them or none. `records` may be called again, if the saves had to be repaired."""
    return saves.database.write(lambda db: [_import(saves, db, record) for record in records()])


def _import(saves: Saves, db: Connection, record: Record) -> Arrival:
    save = Save.of(record)
    if "id" not in record.notes:
        if _has_twin(db, save):
            return Arrival.KNOWN
        save = replace(save, uid=_fingerprint(save))
    return take_in(saves, db, save)[0]


def take_in(saves: Saves, db: Connection, save: Save) -> tuple[Arrival, int]:
    """Store a game unless it is here, and give its number in this folder."""
    fingerprint = _fingerprint(save)
    namesake = _find(db, save.uid)
    if here := namesake and saves.load_if_sound(namesake):
        theirs, ours = _essence(save.match), _essence(here.match)
        undone = [fold(here.match.codec.write(step.move)) for step in here.match.undone]
        if (ours + undone)[: len(theirs)] == theirs:
            return Arrival.KNOWN, here.id
        if theirs[: len(ours)] == ours:
            saves.commit(here, _carried_on(here, save))
            return Arrival.FURTHER, here.id
    elif namesake and _mends(saves, db, namesake, save):
        saves.delete(namesake)
        return Arrival.MENDED, saves.add(save).id
    # A record with no id, and the second version of a game, are stored under their fingerprint.
    if (twin := _find(db, fingerprint)) and saves.load_if_sound(twin):
        return Arrival.KNOWN, twin
    added = saves.add(replace(save, uid=fingerprint) if namesake else save)
    return Arrival.FORKED if here else Arrival.ADDED, added.id


def _mends(saves: Saves, db: Connection, id: int, save: Save) -> bool:
    """Whether a game that will not open is damaged, and went no further than this copy."""
    row = db.execute("SELECT * FROM games WHERE id = ?", (id,)).fetchone()
    (moves,) = db.execute("SELECT count(*) FROM moves WHERE game = ?", (id,)).fetchone()
    return not is_newer(row, saves.games) and moves <= save.match.length + len(save.match.undone)


def _find(db: Connection, uid: str) -> int | None:
    row = db.execute("SELECT id FROM games WHERE uid = ?", (uid,)).fetchone()
    return row["id"] if row else None


def _has_twin(db: Connection, save: Save) -> bool:
    """Whether a game with these very moves is here, and not from another day."""
    match, wanted = save.match, _essence(save.match)
    alike = db.execute(
        "SELECT id, header FROM games WHERE game = ? AND length = ? AND coalesce(date = ?, 1)",
        (match.game.key, match.length, save.date),
    )
    for id, header in alike.fetchall():
        if _plain_header(str(header).split("\n")) == wanted[0]:
            query = "SELECT line FROM moves WHERE game = ? AND number <= ? ORDER BY number"
            if [fold(str(line)) for (line,) in db.execute(query, (id, match.length))] == wanted[1:]:
                return True
    return False


def _carried_on(here: Save, theirs: Save) -> Save:
    match = here.match
    for step in theirs.match.steps(match.length):
        match = match.play(step.move, automatic=step.automatic)
    return replace(
        here,
        match=match,
        coached=here.coached or theirs.coached,
        assisted=here.assisted or theirs.assisted,
        date=theirs.date or here.date,
        minutes=here.minutes if theirs.minutes is None else theirs.minutes,
    )


def _essence(match: Match) -> list[str]:
    """The header, then each move, with nothing left of how they were typed."""
    moves = (fold(match.codec.write(step.move)) for step in match.steps())
    return [_plain_header(Record(match).header()), *moves]


def _plain_header(lines: list[str]) -> str:
    return "\n".join(sorted(map(fold, lines)))


def _fingerprint(save: Save) -> str:
    text = "\n".join([save.date or "", *_essence(save.match)])
    return blake2b(text.encode(), digest_size=8).hexdigest()
