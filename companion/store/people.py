"""The people who play here. Games, phones and tags hold a person's id, so a name can change."""

from collections.abc import Iterable
from dataclasses import replace
from sqlite3 import Connection

from companion.engine.errors import Malformed, Refusal, require
from companion.engine.names import check_names
from companion.store import person as person_rows
from companion.store import preferences
from companion.store.database import Database
from companion.store.person import Person, id_from_name, is_unnamed

MAX_LISTED = 30
UNDO = "people.undo"
"""The preference that holds how to take back the last rename, merge or removal."""


class People:
    """Each change is durable when it returns, or raises a Refusal and has changed nothing."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def listed(self) -> list[Person]:
        """The list of players, in seating order."""
        return self._select("place IS NOT NULL")

    def everyone(self) -> list[Person]:
        """The list, then those who were removed or are known only from games."""
        return self._select("merged_into IS NULL")

    def get(self, id: str | None) -> Person | None:
        """After a merge, either id gives the person who was kept."""
        with self._database.reading() as db:
            return person_rows.with_id(db, id)

    def named(self, name: str) -> Person | None:
        """Whoever has this name today, unless they were removed."""
        with self._database.reading() as db:
            return person_rows.with_name(db, name)

    def first_named(self, name: str) -> Person | None:
        """Whom a name meant when release 1.0.0 stored it, whatever they are called today."""
        return self.get(id_from_name(name)) or self.named(name)

    def add(self, name: str) -> Person:
        """Put someone last in the list. A name that was given up makes a new person."""
        name = _checked(name)

        def change(db: Connection) -> Person:
            person, listed = (
                person_rows.with_name(db, name) or person_rows.create(db, name),
                self.listed(),
            )
            if person.place is not None:
                raise Malformed(f"Two players are called {name}")
            _check_count(len(listed) + 1)
            place = 1 + max((other.place or 0 for other in listed), default=-1)
            return person_rows.store(db, replace(person.called(name), place=place))

        return self._database.write(change)

    def reorder(self, ids: Iterable[str]) -> None:
        """These come first, and the rest of the list follows in the order that it had."""
        first = [self._person(id).id for id in ids]

        def change(db: Connection) -> None:
            listed = {person.id: person for person in self.listed()}
            order = [listed[id] for id in dict.fromkeys([*first, *listed]) if id in listed]
            _put_in_order(db, order)

        self._database.write(change)

    def list_by_name(self, names: Iterable[str]) -> None:
        """Make this the whole list, for callers who know people only by name."""
        checked = [
            n if is_unnamed(n) and self.named(n) else _checked(n) for n in check_names(names)
        ]
        _check_count(len(checked))

        def change(db: Connection) -> None:
            order = []
            for name in checked:
                person = person_rows.with_name(db, name, or_removed=True) or person_rows.create(
                    db, name
                )
                order.append(
                    person if person.name == name else person_rows.store(db, person.called(name))
                )
            for person in self.listed():
                if person not in order:
                    person_rows.store(db, replace(person, place=None, removed=True))
            _put_in_order(db, order)

        self._database.write(change)

    def rename(self, id: str, name: str) -> Person:
        name = _checked(name)

        def change(db: Connection) -> Person:
            person, holder = self._person(id), person_rows.with_name(db, name)
            if holder and holder.id != person.id:
                raise Malformed(f"Two players are called {name}. If they are one, merge them")
            if name != person.name:
                self._change(db, f"Renamed {person.name} to {name}", person.called(name))
            return person.called(name)

        return self._database.write(change)

    def merge(self, id: str, *, into: str) -> Person:
        """Two were one person all along. The name and the id of `into` are kept."""

        def change(db: Connection) -> Person:
            gone, kept = self._person(id), self._person(into)
            require(gone != kept, "Choose two different people to merge")
            if person_rows.sat_together(db, gone.id, kept.id):
                raise Refusal(f"{gone.name} and {kept.name} sat in one game, so they are two")
            if kept.removed and not gone.removed:
                raise Refusal(f"{kept.name} was removed: merge them into {gone.name} instead")
            if kept.place is None:
                kept = replace(kept, place=gone.place)
            gone = replace(gone, place=None, merged_into=kept.id)
            self._change(db, f"Merged {gone.name} into {kept.name}", gone, kept)
            return kept

        return self._database.write(change)

    def remove(self, id: str) -> None:
        """Take someone off the list. Their games stay, under their name."""

        def change(db: Connection) -> None:
            person = self._person(id)
            require(not person.removed, "That player is no longer in the list")
            self._change(db, f"Removed {person.name}", replace(person, place=None, removed=True))

        self._database.write(change)

    @property
    def last_change(self) -> str | None:
        """What `undo` would take back, such as "Renamed Ann to Anna"."""
        with self._database.reading() as db:
            return preferences.read(db, UNDO, {}).get("told") or None

    def undo(self) -> str:
        """Take back the last rename, merge or removal, and say which it was."""

        def change(db: Connection) -> str:
            last = preferences.read(db, UNDO)
            require(last, "Nothing to undo")
            for id, before in last["before"].items():
                for now in person_rows.select(db, "id = ?", id):
                    person = replace(now.called(before.get("name", now.name)), **before)
                    holder = person_rows.with_name(db, person.name)
                    if holder and holder.id != id and not person.removed:
                        raise Refusal(f"Someone else is now called {person.name}")
                    person_rows.store(db, person)
            _check_count(len(self.listed()))
            preferences.forget(db, UNDO)
            return str(last["told"])

        return self._database.write(change)

    def _change(self, db: Connection, told: str, *changed: Person) -> None:
        """Only what differs is noted, so that undo leaves a later seating order alone."""
        before = {}
        for new in changed:
            (old,) = person_rows.select(db, "id = ?", new.id)
            fields = ("name", "place", "removed", "merged_into")
            before[new.id] = {
                f: getattr(old, f) for f in fields if getattr(old, f) != getattr(new, f)
            }
        for new in changed:
            person_rows.store(db, new)
        preferences.write(db, UNDO, {"told": told, "before": before})

    def _person(self, id: str) -> Person:
        if person := self.get(id):
            return person
        raise Refusal("That player is no longer in the list")

    def _select(self, where: str) -> list[Person]:
        try:
            with self._database.reading() as db:
                return person_rows.select(db, where)
        except Refusal:  # A damaged page must not stop a game from starting.
            return []


def _checked(name: str) -> str:
    (name,) = check_names([name])
    if is_unnamed(name):
        raise Malformed(f"{name} is what an unnamed seat is called: choose another name")
    return name


def _check_count(listed: int) -> None:
    if listed > MAX_LISTED:
        raise Malformed(f"The companion remembers up to {MAX_LISTED} players")


def _put_in_order(db: Connection, people: Iterable[Person]) -> None:
    for place, person in enumerate(people):
        if person.place != place:
            person_rows.store(db, replace(person, place=place, removed=False))
