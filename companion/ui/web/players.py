"""The list of players, as a phone reads and changes it. It runs on the table's thread."""

from companion.engine.errors import Refusal, require
from companion.store.people import People
from companion.store.person import Person
from companion.table.writer import Table
from companion.ui.web.commands import PhoneCommand
from companion.ui.web.replies import Json


class PlayerChange(PhoneCommand):
    """One change to the list as it is now, so that two phones cannot overwrite each other."""


class AboutOne(PlayerChange):
    name: str
    """Their name today, or their id."""


class AddPlayer(AboutOne): ...


class RemovePlayer(AboutOne): ...


class RaisePlayer(AboutOne): ...


class RenamePlayer(AboutOne):
    to: str


class MergePlayer(AboutOne):
    into: str


class UndoPlayers(PlayerChange):
    change: str
    """What the sender was told would be undone."""


COMMANDS = (AddPlayer, RenamePlayer, RemovePlayer, RaisePlayer, MergePlayer, UndoPlayers)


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
        case AddPlayer(name=name):
            people.add(name)
        case RaisePlayer(name=name):
            _raise(people, _find(people, name))
        case RenamePlayer(name=name, to=to):
            people.rename(_find(people, name).id, to)
        case RemovePlayer(name=name):
            people.remove(_find(people, name).id)
        case MergePlayer(name=name, into=into):
            people.merge(_find(people, name).id, into=_find(people, into).id)
        case UndoPlayers(change=told):
            require(told == people.last_change, "That is no longer the last change")
            people.undo()
    # The order of the list means nothing to a game in play, so its question is left alone.
    if not (table.save and isinstance(command, AddPlayer | RaisePlayer)):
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
