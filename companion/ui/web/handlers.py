"""What a phone may tell the table to do. It runs on the table's thread."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from companion.engine.errors import Malformed, require
from companion.engine.names import fold
from companion.table.stage import Stale
from companion.table.writer import Table
from companion.ui.web.commands import Command, Id, Value, Whole


class PhoneCommand(Command):
    id: Id


class Play(PhoneCommand):
    """It counts only while the prompt with this serial is open."""

    serial: Whole


class Answer(Play):
    answer: Annotated[Whole | list[Value], Meta(description="a whole number or a list of faces")]


class Roll(Play): ...


class Back(Play): ...


class Redo(Play): ...


class Menu(Play): ...


class Errand(Play):
    errand: Whole


class Resume(Play):
    game: Whole


class PlayerChange(PhoneCommand):
    name: str


class AddPlayer(PlayerChange): ...


class RemovePlayer(PlayerChange): ...


class RaisePlayer(PlayerChange): ...


class RenamePlayer(PlayerChange):
    to: str


class SetBox(PhoneCommand):
    """One `key` and its `value`, or several `values` that change together."""

    box: str
    key: str | UnsetType = UNSET
    value: Value | UnsetType = UNSET
    values: Annotated[dict[str, Value], Meta(description="values by their keys")] | None = None

    def changes(self) -> dict[str, Value]:
        if self.key is not UNSET and self.value is not UNSET and self.values is None:
            return {self.key: self.value}
        if self.key is UNSET and self.value is UNSET and self.values is not None:
            return self.values
        raise Malformed('The command needs "key" and "value", or else "values"')


class Date(PhoneCommand):
    time: Whole


COMMANDS: tuple[type[PhoneCommand], ...] = (
    *(Answer, Roll, Back, Redo, Menu, Errand, Resume),
    *(AddPlayer, RenamePlayer, RemovePlayer, RaisePlayer, SetBox, Date),
)


def obey(table: Table, command: PhoneCommand) -> int:
    """Returns the serial of the prompt that is open afterwards."""
    match command:
        case Play():
            if command.serial != table.scene.serial:
                raise Stale("The table has moved on")
            require(not table.scene.local, "That needs a press on the device")
            _play(table, command)
        case Date():
            table.calendar.tell(command.time)
        case SetBox():
            table.boxes.update(command.box, command.changes())
            box_changed(table, command.box)
        case PlayerChange():
            table.preferences.name_players(_renamed(list(table.preferences.players), command))
            if not table.save:
                _ask_again(table)
    return table.scene.serial


def box_changed(table: Table, box: str) -> None:
    if table.save and table.save.match.game.key == box:
        _ask_again(table)


def _ask_again(table: Table) -> None:
    """Not while the device shows a page of its own, which no phone may close."""
    if not table.scene.local:
        table.refresh()


def _play(table: Table, command: Play) -> None:
    match command:
        case Answer():
            table.answer(command.serial, command.answer, local=False)
        case Roll():
            table.roll_for_me(command.serial)
        case Back():
            table.back(command.serial)
        case Redo():
            table.redo()
        case Menu():
            table.menu()
        case Errand(errand=index):
            if not 0 <= index < len(actions := table.actions()):
                raise Malformed("That is not one of the menu's actions")
            table.open(actions[index].script)
        case Resume(game=save_id):
            table.resume(save_id)


def _renamed(names: list[str], command: PlayerChange) -> list[str]:
    """One change to the list as it is now, so that two phones cannot overwrite each other."""
    if isinstance(command, AddPlayer):
        return [*names, command.name]
    folded = [fold(name) for name in names]
    require(fold(command.name) in folded, "That player is no longer in the list")
    place = folded.index(fold(command.name))
    name = names.pop(place)
    match command:
        case RenamePlayer(to=to):
            names.insert(place, to)
        case RaisePlayer():
            names.insert(max(0, place - 1), name)
    return names
