"""Tells the camera what the table knows: which dice are asked for, and what they came to."""

from companion.devices.camera.driver import Camera
from companion.engine.conversation import Source
from companion.engine.prompts import Roll
from companion.store.saves.games import Save
from companion.table.frames import Frame
from companion.table.scene import Scene
from companion.table.writer import Table


def _ticket(save: Save, answered: int) -> str:
    """Names one roll of one move. It is the same when an undo asks for that roll again."""
    return f"{save.uid} {save.match.length} {answered}"


class Tutor:
    def __init__(self, table: Table, camera: Camera) -> None:
        self._table, self._camera, self._save = table, camera, table.save
        table.subscribe(self._follow)
        table.move_listeners.append(self._moved)
        self._follow(table.scene)

    def _follow(self, _: Scene) -> None:
        before, save, frame = self._save, self._table.save, self._table.asking
        self._save = save
        if save and before and save.uid == before.uid and save.match.length < before.match.length:
            self._camera.undone(save.uid, save.match.length)
        if save and isinstance(roll := frame.prompt, Roll) and not roll.hidden:
            self._camera.expect(_ticket(save, len(frame.talk.exchanges)), roll.dice)
        else:
            self._camera.expect("", ())

    def _moved(self, before: Save, frame: Frame) -> None:
        for answered, exchange in enumerate(frame.talk.exchanges):
            real = exchange.source in (Source.HAND, Source.READER)
            if real and isinstance(roll := exchange.prompt, Roll) and not roll.hidden:
                dice = zip(roll.dice, roll.accept(exchange.answer), strict=True)
                step = before.match.length + 1
                self._camera.entered(_ticket(before, answered), dice, before.uid, step)
