"""What a phone may tell the table to do. It runs on the table's thread."""

from companion.engine.errors import Malformed, require
from companion.engine.names import fold
from companion.table.stage import Stale
from companion.table.writer import Table
from companion.ui.web.commands import ANSWER, ID, TEXT, VALUE, WHOLE, Command, Form

_PLAY: dict[str, Form] = {
    "answer": {"answer": ANSWER},
    "roll": {},
    "back": {},
    "redo": {},
    "menu": {},
    "errand": {"errand": WHOLE},
    "resume": {"game": WHOLE},
}
_KEEPING: dict[str, Form] = {
    "add_player": {"name": TEXT},
    "rename_player": {"name": TEXT, "to": TEXT},
    "remove_player": {"name": TEXT},
    "raise_player": {"name": TEXT},
    "set_box": {"box": TEXT, "key": TEXT, "value": VALUE},
    "date": {"time": WHOLE},
}
FORMS: dict[str, Form] = {
    **{verb: {"id": ID, "serial": WHOLE, **form} for verb, form in _PLAY.items()},
    **{verb: {"id": ID, **form} for verb, form in _KEEPING.items()},
}


def obey(table: Table, command: Command) -> int:
    """Returns the serial of the prompt that is open afterwards."""
    match command:
        case {"serial": serial}:
            if serial != table.scene.serial:
                raise Stale("The table has moved on")
            require(not table.scene.local, "That needs a press on the device")
            _play(table, serial, command)
        case {"do": "date", "time": time}:
            table.calendar.tell(time)
        case {"do": "set_box", "box": box, "key": key, "value": value}:
            table.boxes.update(box, {key: value})
            box_changed(table, box)
        case _:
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


def _play(table: Table, serial: int, command: Command) -> None:
    match command:
        case {"do": "answer", "answer": answer}:
            table.answer(serial, answer, local=False)
        case {"do": "roll"}:
            table.roll_for_me(serial)
        case {"do": "back"}:
            table.back(serial)
        case {"do": "redo"}:
            table.redo()
        case {"do": "menu"}:
            table.menu()
        case {"do": "errand", "errand": index}:
            if not 0 <= index < len(actions := table.actions()):
                raise Malformed("That is not one of the menu's actions")
            table.open(actions[index].script)
        case {"do": "resume", "game": save_id}:
            table.resume(save_id)


def _renamed(names: list[str], command: Command) -> list[str]:
    """One change to the list as it is now, so that two phones cannot overwrite each other."""
    if command["do"] == "add_player":
        return [*names, command["name"]]
    folded = [fold(name) for name in names]
    require(fold(command["name"]) in folded, "That player is no longer in the list")
    place = folded.index(fold(command["name"]))
    name = names.pop(place)
    match command:
        case {"do": "rename_player", "to": to}:
            names.insert(place, to)
        case {"do": "raise_player"}:
            names.insert(max(0, place - 1), name)
    return names
