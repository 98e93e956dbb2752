"""Takes in games from elsewhere, none of them twice."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import StrEnum
from functools import reduce
from hashlib import blake2b
from sqlite3 import Connection

from companion.engine.assistance import sets_a_score
from companion.engine.errors import Refusal
from companion.engine.game import Game
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.names import fold
from companion.engine.record import BadLine, Record, RecordReader, read_record
from companion.store import checksums, person, rows
from companion.store.save import Save
from companion.store.saves import Saves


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
        theirs, ours = _essence(_as_named_here(db, save.match, here)), _essence(here.match)
        undone = [fold(here.match.codec.write(step.move)) for step in here.match.undone]
        if (ours + undone)[: len(theirs)] == theirs:
            return Arrival.KNOWN, here.id
        if theirs[: len(ours)] == ours:
            saves.commit(here, _carried_on(here, save))
            return Arrival.FURTHER, here.id
    elif namesake and _mends(saves, db, namesake, save):
        rows.overwrite(db, _in_place_of(db, namesake, save))
        saves.take_back(namesake)
        return Arrival.MENDED, namesake
    # A record with no id, and the second version of a game, are stored under their fingerprint.
    if (twin := _find(db, fingerprint)) and saves.load_if_sound(twin):
        return Arrival.KNOWN, twin
    added = saves.add(replace(save, uid=fingerprint) if namesake else save)
    return Arrival.FORKED if here else Arrival.ADDED, added.id


def _as_named_here(db: Connection, match: Match, here: Save) -> Match:
    """A copy from before a rename or a merge is still the same game."""
    if match.game.key != here.match.game.key or len(match.setup.players) != len(here.people):
        return match
    names = list(match.setup.players)
    for seat, id in enumerate(here.people):
        people = person.with_merged(db, id) if id else []
        if fold(names[seat]) in (fold(name) for p in people for name in (p.name, *p.former)):
            names[seat] = here.match.setup.players[seat]
    if tuple(names) == match.setup.players:
        return match
    renamed = Match.start(match.game, replace(match.setup, players=tuple(names)))
    for step in match.steps():
        renamed = renamed.play(step.move)
    return renamed


def _in_place_of(db: Connection, id: int, save: Save) -> Save:
    """A record has no seed and no people, so it takes the damaged game's if those are sound."""
    row = db.execute("SELECT * FROM games WHERE id = ?", (id,)).fetchone()
    if rows.is_intact(row) and len(people := rows.ids_in(row)) == len(save.match.setup.players):
        save = replace(save, luck=Luck(row["seed"]), people=people)
    return replace(save, id=id)


def _mends(saves: Saves, db: Connection, id: int, save: Save) -> bool:
    """Whether a game that will not open is damaged, and went no further than this copy."""
    row = db.execute("SELECT * FROM games WHERE id = ?", (id,)).fetchone()
    (moves,) = db.execute("SELECT count(*) FROM moves WHERE game = ?", (id,)).fetchone()
    return not rows.is_newer(row, saves.games) and moves <= save.match.length + len(
        save.match.undone
    )


def _find(db: Connection, uid: str) -> int | None:
    row = db.execute("SELECT id FROM games WHERE uid = ?", (uid,)).fetchone()
    return row["id"] if row else None


def _has_twin(db: Connection, save: Save) -> bool:
    """Whether a game with these very moves is here, and not from another day."""
    match, wanted = save.match, _essence(save.match)
    digest = checksums.digest(Record(match).header(), reduce(checksums.chain, wanted[1:], 0))
    query = "SELECT id, header FROM games WHERE digest = :digest"
    if save.date:
        query = f"{query} AND date = :date UNION ALL {query} AND date IS NULL"
    for id, header in db.execute(query, {"digest": digest, "date": save.date}):
        if _in_todays_words(str(header), match.game) == wanted[0]:
            query = "SELECT line FROM moves WHERE game = ? AND number <= ? ORDER BY number"
            if [fold(str(line)) for (line,) in db.execute(query, (id, match.length))] == wanted[1:]:
                return True
    return False


def _in_todays_words(header: str, game: Game) -> str | None:
    """A stored header does not name the house rules that have been added since."""
    try:
        return _essence(read_record(header, {game.key: game}).match)[0]
    except Refusal:
        return None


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
    return [checksums.plain_header(Record(match).header()), *moves]


def _fingerprint(save: Save) -> str:
    text = "\n".join([save.date or "", *_essence(save.match)])
    return blake2b(text.encode(), digest_size=8).hexdigest()


# Plays a record into the saves as its lines arrive.


class StreamImport(RecordReader):
    """With a header it starts a game. Moves with none carry on the latest unfinished one."""

    def __init__(self, saves: Saves) -> None:
        super().__init__(saves.games)
        self._saves = saves
        self._resumed: Save | None = None
        self._stored: Save | None = None

    def take(self, line: str) -> Save | None:
        """The game, if this line was a move. It is durable by then."""
        return self._store() if self.feed(line) else None

    def finish(self) -> None:
        """A header with no move after it still sets a game up."""
        if self.has_header and not self._stored:
            self._store()

    def _open(self) -> Record:
        if self.has_header:
            self._resumed = None
            return super()._open()
        self._resumed = self._resumed or self._saves.latest(over=False)
        if self._resumed is None:
            raise BadLine(self.line, "There is no unfinished game: start with game: and players:")
        return Record(self._resumed.match)

    def _store(self) -> Save:
        record = self.record()
        if old := self._stored or self._resumed:
            played = (step.move for step in record.match.steps(old.match.length))
            assisted = old.assisted or sets_a_score(old.match, played)
            new = replace(old, match=record.match, assisted=assisted)
            self._saves.commit(old, new)
        else:
            new = self._saves.add(Save.of(record))
        self._stored = new
        return new
