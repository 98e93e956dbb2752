"""Teaching the camera a die from the menu, a face at a time."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial

from companion.engine.dice import DICE, Die, Face
from companion.engine.prompts import Choice, Choose, Pad
from companion.engine.views import Big, Part, Text
from companion.table.writer import Command, Menu, Table

Teach = Callable[[Die, Face], Future[str]]


class Lesson(Choose[Command | None]):
    """While one is open, a die that comes to rest in the tray is not a roll."""


def menu(table: Table, teach: Teach) -> Menu:
    dice = [Choice(name, die, key=name) for name, die in DICE.items()]
    die = yield from Choose("Teach which die?", dice, key="teach.die")
    return (yield from Faces(teach, die, tuple(dict.fromkeys(die.faces))).lesson())


@dataclass(frozen=True)
class Faces:
    """Those of a die's faces that are still to be taught."""

    teach: Teach
    die: Die
    left: tuple[Face, ...]

    def lesson(self) -> Menu:
        choices: list[Choice[Command | None]] = [
            Choice("Stop", None, Pad.LEFT, key="stop"),
            Choice("Learn", Learn(self), Pad.OK, key="learn"),
            Choice("Skip", NextFace(self), Pad.RIGHT, key="skip"),
        ]
        face = str(self.left[0]).upper()
        about: list[Part] = [Text("Lay it alone in the tray, showing"), Big(face)]
        return (
            yield from Lesson(f"Teach the {self.die.name}", choices, key="teach.face", show=about)
        )


@dataclass(frozen=True)
class NextFace(Command):
    faces: Faces
    notice: str | None = None

    def run(self, table: Table) -> None:
        if not (left := self.faces.left[1:]):
            table.close_menus(f"That was the last face of the {self.faces.die.name}")
            return
        table.open(replace(self.faces, left=left).lesson)
        if self.notice:
            table.say(self.notice)


@dataclass(frozen=True)
class Learn(Command):
    faces: Faces

    def run(self, table: Table) -> None:
        table.open(self.faces.lesson)
        serial = table.scene.serial

        def learnt(lesson: Future[str]) -> None:
            if table.scene.serial == serial:
                NextFace(self.faces, lesson.result()).run(table)

        lesson = self.faces.teach(self.faces.die, self.faces.left[0])
        lesson.add_done_callback(lambda done: table.post(partial(learnt, done)))
