"""Teaching the camera a die from the menu, a face at a time."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from companion.engine.dice import DICE, Die, Face
from companion.engine.prompts import Choice, Choose, Pad
from companion.engine.views import Big, Part, Text
from companion.table.frames import Action, Menu

if TYPE_CHECKING:
    from companion.table.table import Table

Teach = Callable[[Die, Face], Future[str]]


class Lesson(Choose[Action | None]):
    """While one is open, a die that comes to rest in the tray is not a roll."""


def menu(table: "Table", teach: Teach) -> Menu:
    die = yield from Choose("Teach which die?", [Choice(name, die) for name, die in DICE.items()])
    return (yield from _lesson(table, teach, die, 0))


def _lesson(table: "Table", teach: Teach, die: Die, index: int) -> Menu:
    def next_face(notice: str | None = None) -> None:
        if index + 1 == len(die.faces):
            return table.close_menus(f"That was the last face of the {die.name}")
        table.open(partial(_lesson, table, teach, die, index + 1))
        return table.say(notice) if notice else None

    def look() -> None:
        table.open(partial(_lesson, table, teach, die, index))
        serial = table.scene.serial

        def learnt(lesson: Future[str]) -> None:
            if table.scene.serial == serial:
                next_face(lesson.result())

        teach(die, die.faces[index]).add_done_callback(
            lambda lesson: table.post(partial(learnt, lesson))
        )

    face = str(die.faces[index]).upper()
    choices: list[Choice[Action | None]] = [
        Choice("Stop", None, Pad.LEFT),
        Choice("Learn", look, Pad.OK),
        Choice("Skip", next_face, Pad.RIGHT),
    ]
    about: list[Part] = [Text("Lay it alone in the tray, showing"), Big(face)]
    return (yield from Lesson(f"Teach the {die.name}", choices, show=about))
