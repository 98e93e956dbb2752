"""Adds a backup's people to those of a data folder."""

from dataclasses import replace
from sqlite3 import Connection

from companion.engine.names import fold
from companion.store.saves import person as rows
from companion.store.saves.people import MAX_LISTED
from companion.store.saves.person import Person


def restore_people(source: Connection, db: Connection) -> None:
    """An id is the same person in both. So is a name, where each side lacks the other's id."""
    theirs = rows.select(source)
    here = {person.id: person for person in rows.select(db)}
    only_here = here.keys() - {person.id for person in theirs}
    for person in theirs:
        rows.store(db, _later(here.get(person.id), person))
    for person in theirs:
        if person.merged_into and person.id in here:
            _merge(db, person.id, into=person.merged_into)
    for person in theirs:
        if person.id not in here or person.name != here[person.id].name:
            _settle_name(db, person.id, only_here)
    for person in theirs:
        if person.place is not None:
            _list(db, person.id)


def _later(ours: Person | None, theirs: Person) -> Person:
    """The backup's name is taken only where it follows on from the name that they have here."""
    if ours is None:
        return replace(theirs, place=None)
    names = (*ours.former, ours.name)
    if list(map(fold, theirs.former[: len(names)])) == list(map(fold, names)):
        return replace(ours, name=theirs.name, former=theirs.former)
    return ours


def _merge(db: Connection, id: str, *, into: str) -> bool:
    gone, kept = rows.with_id(db, id), rows.with_id(db, into)
    if not (gone and kept) or gone.id != id or gone == kept or rows.sat_together(db, id, into):
        return False
    if kept.place is None and gone.place is not None:
        rows.store(db, replace(kept, place=gone.place, removed=False))
    rows.store(db, replace(gone, place=None, merged_into=kept.id))
    return True


def _settle_name(db: Connection, id: str, only_here: set[str]) -> None:
    person = rows.with_id(db, id)
    if person is None or person.id != id or person.removed:
        return
    present = "folded = ? AND id != ? AND NOT removed AND merged_into IS NULL"
    for other in rows.select(db, present, fold(person.name), id):
        if not (other.id in only_here and _merge(db, other.id, into=id)):
            taken = [someone.name for someone in rows.select(db)]
            rows.store(db, person.called(rows.numbered(person.name, taken)))
            return


def _list(db: Connection, id: str) -> None:
    """After those who are listed here. Someone who was removed here stays off the list."""
    person = rows.with_id(db, id)
    places = [other.place or 0 for other in rows.select(db, "place IS NOT NULL")]
    if person and person.place is None and not person.removed and len(places) < MAX_LISTED:
        rows.store(db, replace(person, place=max(places, default=-1) + 1))
