"""The list of players, as a phone reads and changes it. It runs on the table's thread."""

from companion.engine.errors import Refusal, require
from companion.store.people import People
from companion.store.person import Person
from companion.table.table import Table
from companion.ui.web.commands import PhoneMessage
from companion.ui.web.replies import Json


class PlayerChange(PhoneMessage):
    """One change to the list as it is now, so that two phones cannot overwrite each other."""


class AboutOne(PlayerChange):
    name: str
    """Their name today, or their id."""


class DoAddPlayer(AboutOne): ...


class DoRemovePlayer(AboutOne): ...


class DoRaisePlayer(AboutOne): ...


class DoRenamePlayer(AboutOne):
    to: str


class DoMergePlayer(AboutOne):
    into: str


class DoUndoPlayers(PlayerChange):
    change: str
    """What the sender was told would be undone."""


COMMANDS = (
    DoAddPlayer,
    DoRenamePlayer,
    DoRemovePlayer,
    DoRaisePlayer,
    DoMergePlayer,
    DoUndoPlayers,
)


def describe(people: People) -> Json:
    everyone = [
        {"id": p.id, "name": p.name, "listed": p.place is not None, "removed": p.removed}
        for p in people.everyone()
    ]
    names = [person["name"] for person in everyone if person["listed"]]
    return {"players": names, "people": everyone, "undo": people.last_change}


def change(table: Table, command: PlayerChange) -> None:
    people = table.saves.people
    match command:
        case DoAddPlayer(name=name):
            people.add(name)
        case DoRaisePlayer(name=name):
            _raise(people, _find(people, name))
        case DoRenamePlayer(name=name, to=to):
            people.rename(_find(people, name).id, to)
        case DoRemovePlayer(name=name):
            people.remove(_find(people, name).id)
        case DoMergePlayer(name=name, into=into):
            people.merge(_find(people, name).id, into=_find(people, into).id)
        case DoUndoPlayers(change=told):
            require(told == people.last_change, "That is no longer the last change")
            people.undo()
    table.refresh()


def _find(people: People, word: str) -> Person:
    """The id of someone who has been merged away finds nobody: the sender's page is stale."""
    found = people.named(word) or next((p for p in people.everyone() if p.id == word), None)
    if found is None:
        raise Refusal("That player is no longer in the list")
    return found


def _raise(people: People, person: Person) -> None:
    ids = [listed.id for listed in people.listed()]
    require(person.id in ids, "That player is no longer in the list")
    people.reorder([*ids[: max(0, ids.index(person.id) - 1)], person.id])
