"""Turns a Save into rows of the database, and rows back into a Save or a Summary."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from sqlite3 import Connection, Row
from typing import Any

from companion.engine.dice import Die, Face
from companion.engine.errors import Malformed
from companion.engine.game import Game
from companion.engine.ledger import Track
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.record import Record, read_record
from companion.engine.rules import Step
from companion.engine.sight import status
from companion.store.saves.save import Save, Summary

FORMAT = 1

Rolls = Sequence[tuple[str, Die, Face]]
"""The companion's own rolls, each with a key for what it was rolled for."""


def insert(db: Connection, save: Save) -> Save:
    """Store a whole game as the latest. One with id 0 is given the next number."""
    columns = {
        "id": save.id or None,
        "uid": save.uid,
        "format": FORMAT,
        "game": save.match.game.key,
        "seed": save.luck.seed,
        **_changeable(save),
    }
    save = replace(save, id=insert_row(db, columns))
    _write_moves(db, save, stored=None)
    return save


def insert_row(db: Connection, columns: Mapping[str, object]) -> int:
    known = [column["name"] for column in db.execute("PRAGMA table_info(games)")]
    columns = {**columns, "counter": _top(db) + 1}
    query = f"INSERT INTO games VALUES ({', '.join('?' * len(known))})"
    return db.execute(query, [columns.get(name) for name in known]).lastrowid or 0


def update(db: Connection, old: Save, new: Save) -> None:
    """Store what differs, and make this game the latest."""
    row = db.execute("SELECT counter, length FROM games WHERE id = ?", (new.id,)).fetchone()
    if row is None:  # Lost with a damaged file. The game in play is the better copy.
        insert(db, new)
        return
    columns = _changeable(new)
    if row["counter"] != (top := _top(db)):
        columns["counter"] = top + 1
    settings = ", ".join(f"{column} = ?" for column in columns)
    db.execute(f"UPDATE games SET {settings} WHERE id = ?", [*columns.values(), new.id])
    stored = _furthest(old.match)
    (count,) = db.execute("SELECT max(number) FROM moves WHERE game = ?", (new.id,)).fetchone()
    as_expected = (row["length"], count) == (old.match.length, stored.number if stored else None)
    _write_moves(db, new, stored if as_expected else None)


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


def _changeable(save: Save) -> dict[str, object]:
    match, ledger = save.match, save.match.ledger
    hidden = match.rules.hidden_scores and not ledger.over
    outcome = match.outcome()
    standing = {
        "players": match.setup.players,
        "track": ledger.track,
        "status": status(match),
        "scores": None if hidden else outcome["scores"],
        "shown": None if hidden else [match.rules.currency.show(s) for s in ledger.scores],
        "winners": outcome["winners"],
        "rank": ledger.rank,
    }
    return {
        "header": "\n".join(Record(match).header()),
        "length": match.length,
        "over": ledger.over,
        "standing": json.dumps(standing),
        "coached": save.coached,
        "assisted": save.assisted,
        "date": save.date,
        "minutes": save.minutes,
    }


def _furthest(match: Match) -> Step[Any] | None:
    """The last step that redo would reach. Undo and redo leave it where it is."""
    return match.undone[-1] if match.undone else match.last


def _write_moves(db: Connection, save: Save, stored: Step[Any] | None) -> None:
    """Both lines of play are walked back only as far as the step that they share."""
    step, fresh = _furthest(save.match), []
    while step is not stored:
        if step and (stored is None or step.number >= stored.number):
            fresh.append((save.id, step.number, save.match.codec.write(step.move), step.automatic))
            step = step.previous
        elif stored:
            stored = stored.previous
    shared = step.number if step else 0
    db.execute("DELETE FROM moves WHERE game = ? AND number > ?", (save.id, shared))
    db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", reversed(fresh))


def is_newer(row: Row, games: Mapping[str, Game]) -> bool:
    return (type(row["format"]) is int and row["format"] > FORMAT) or row["game"] not in games


def read_save(db: Connection, row: Row, games: Mapping[str, Game]) -> Save:
    match = read_record(row["header"], games).match
    moves = db.execute("SELECT * FROM moves WHERE game = ? ORDER BY number", (row["id"],))
    for move in moves.fetchall():
        if move["number"] != match.length + 1:
            raise Malformed("A move is missing")
        match = match.play(match.codec.read(move["line"]), automatic=bool(move["automatic"]))
    steps, length = match.steps(), row["length"]
    if not 0 <= length <= len(steps):
        raise Malformed("A move is missing")
    match = replace(match, last=steps[length - 1] if length else None, undone=(*steps[length:],))
    brief = read_summary(row)
    if brief.over:
        match = _with_result(match, brief)
    marks = (brief.coached, brief.assisted, brief.date, brief.minutes)
    return Save(brief.id, brief.uid, match, Luck(str(row["seed"])), *marks)


def _with_result(match: Match, kept: Summary) -> Match:
    """A finished game keeps its result, even if a later release would add it up differently."""
    if match.last is None or kept.scores is None:
        raise Malformed("The result is missing")
    units = match.rules.currency.units
    scores = tuple(round(kept.scores[name] * units) for name in match.scorers)
    winners = map(match.scorers.index, kept.winners)
    ledger = replace(match.ledger, scores=scores).finish(winners, kept.rank)
    return replace(match, last=replace(match.last, after=replace(match.state, ledger=ledger)))


def read_summary(row: Row) -> Summary:
    standing = json.loads(row["standing"])
    scores, players = standing["scores"], standing["players"]
    words = (*players, *standing["winners"], standing["status"], standing["rank"] or "")
    if not all(isinstance(word, str) for word in words) or (
        scores is not None and not all(isinstance(scores[name], int | float) for name in players)
    ):
        raise ValueError
    return Summary(
        id=row["id"],
        uid=str(row["uid"]),
        game=row["game"],
        players=tuple(players),
        track=Track(standing["track"]),
        status=standing["status"],
        over=bool(row["over"]),
        winners=tuple(standing["winners"]),
        rank=standing["rank"],
        scores=scores,
        shown=scores and dict(zip(scores, standing["shown"], strict=True)),
        date=None if row["date"] is None else str(row["date"]),
        minutes=None if row["minutes"] is None else int(row["minutes"]),
        coached=bool(row["coached"]),
        assisted=bool(row["assisted"]),
        counter=int(row["counter"]),
    )
