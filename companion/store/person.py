"""A person: their id, their row in the database, and the seats that they have had."""

import json
import re
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from itertools import count
from sqlite3 import Connection, Row

from companion.engine.names import MAX_LENGTH, fold
from companion.engine.setup import Setup
from companion.store.checksums import checksum

# How a name gives a person their first id, and which names are nobody's.


NOBODY = "-"
"""What a game stores, in place of a person's id, for a bot or an unnamed seat."""


def id_from_name(name: str) -> str:
    """The id of the first person to have this name. Release 1.0.0 sent the same to BG Stats.

    >>> id_from_name("ANN") == id_from_name("Ann")
    True
    """
    return blake2b(fold(name).encode(), digest_size=6).hexdigest()


def is_unnamed(name: str) -> bool:
    """Whether this is what a seat is called until someone is named for it."""
    return bool(re.fullmatch("player ([1-9]|1[0-6])", fold(name)))


@dataclass(frozen=True)
class Person:
    id: str
    """It never changes, and BG Stats knows them by it."""
    name: str
    former: tuple[str, ...] = field(default=(), repr=False)
    """Their earlier names, oldest first."""
    place: int | None = None
    """In the list of players. Someone who is known only from games has none."""
    removed: bool = False
    """Their games keep them, and their name is free for someone else."""
    merged_into: str | None = None

    def called(self, name: str) -> "Person":
        if name == self.name:
            return self
        return replace(self, name=name, former=(*self.former, self.name))


def is_intact(row: Row) -> bool:
    return bool(row["checksum"] == checksum(*row[:-1]))


def select(db: Connection, where: str = "1", *values: object) -> list[Person]:
    """In the order of the list, then the newest first. A damaged row is passed over."""
    query = f"SELECT * FROM people WHERE {where} ORDER BY place IS NULL, place, rowid DESC"
    found = filter(is_intact, db.execute(query, values))
    return [
        Person(id, name, tuple(json.loads(former)), place, bool(removed), merged_into)
        for id, name, _, former, place, removed, merged_into, _ in found
    ]


def store(db: Connection, person: Person) -> Person:
    names = (person.name, fold(person.name), json.dumps(person.former))
    row = (person.id, *names, person.place, person.removed, person.merged_into)
    query = "INSERT OR REPLACE INTO people VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    db.execute(query, (*row, checksum(*row)))
    return person


def create(db: Connection, name: str) -> Person:
    id = id_from_name(name)
    if db.execute("SELECT 1 FROM people WHERE id = ?", (id,)).fetchone():
        id = secrets.token_hex(len(id) // 2)
    return store(db, Person(id, name))


def with_id(db: Connection, id: str | None) -> Person | None:
    """After a merge, either id gives the person who was kept."""
    seen = set()
    while id and id not in seen and (found := select(db, "id = ?", id)):
        if found[0].merged_into is None:
            return found[0]
        seen.add(id)
        id = found[0].merged_into
    return None


def with_name(db: Connection, name: str, *, or_removed: bool = False) -> Person | None:
    found = select(db, "folded = ? AND merged_into IS NULL", fold(name))
    present = [person for person in found if not person.removed]
    return next(iter(present or (found if or_removed else ())), None)


def meant_by(db: Connection, name: str) -> Person:
    """The person for a seat that comes with only a name. A new name makes a new person."""
    if person := with_name(db, name, or_removed=True):
        return person
    merged = select(db, "folded = ?", fold(name))  # A spelling that was merged into someone.
    return (with_id(db, merged[0].id) if merged else None) or create(db, name)


def link(db: Connection, setup: Setup, known: Sequence[str | None] = ()) -> tuple[str | None, ...]:
    """An id for each seat: the one that is known already, or else by name. None is nobody."""
    ids: list[str | None] = []
    for seat, name in enumerate(setup.players):
        id = known[seat] if seat < len(known) else None
        # Release 2.0.0 let a person be called Player 10, and they still are one.
        if id is None and seat not in setup.bots and (not is_unnamed(name) or with_name(db, name)):
            id = meant_by(db, name).id
            if id in ids or any(_is_named(db, id, other) for other in setup.players[seat + 1 :]):
                id = create(db, name).id  # Both spellings of a merged person sit here.
        ids.append(id)
    return tuple(ids)


def _is_named(db: Connection, id: str, name: str) -> bool:
    return bool(select(db, "id = ? AND folded = ?", id, fold(name)))


def with_merged(db: Connection, id: str) -> list[Person]:
    """Someone, and all who were merged into them."""
    if (kept := with_id(db, id)) is None:
        return []
    merged = select(db, "merged_into IS NOT NULL")
    return [kept, *(other for other in merged if with_id(db, other.id) == kept)]


def seated_clause(db: Connection, id: str) -> tuple[str, list[str]]:
    """An SQL condition, with its values, for the games in which someone sat."""
    ids = [person.id for person in with_merged(db, id)]
    return f"({' OR '.join(['instr(people, ?)'] * len(ids)) or 0})", ids


def sat_together(db: Connection, one: str, other: str) -> bool:
    (first, ids), (second, more) = seated_clause(db, one), seated_clause(db, other)
    query = f"SELECT 1 FROM games WHERE {first} AND {second} LIMIT 1"
    return db.execute(query, [*ids, *more]).fetchone() is not None


def names_today(stored: Sequence[str], people: Sequence[Person | None]) -> tuple[str, ...]:
    """What the scorers of a stored game are called now, no two of them alike.

    In a clash a bot keeps its name, and someone who was removed gives way.
    """
    names = list(stored)
    seated = {seat: person for seat, person in enumerate(people) if person}
    taken = [name for seat, name in enumerate(stored) if seat not in seated]
    for seat, person in sorted(seated.items(), key=lambda pair: pair[1].removed):
        as_typed = not person.former and fold(person.name) == fold(stored[seat])
        names[seat] = numbered(stored[seat] if as_typed else person.name, taken)
        taken.append(names[seat])
    return tuple(names)


def numbered(name: str, taken: Iterable[str]) -> str:
    """
    >>> numbered("Ann", ["Bo"]), numbered("Ann", ["ANN"])
    ('Ann', 'Ann (2)')
    """
    folded = set(map(fold, taken))
    if fold(name) not in folded:
        return name
    marks = (f" ({number})" for number in count(2))
    names = (name[: MAX_LENGTH - len(mark)].rstrip() + mark for mark in marks)
    return next(name for name in names if fold(name) not in folded)
