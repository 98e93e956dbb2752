"""What is on show: the stack of open dialogues, and the scene that the top one makes."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace

from companion.engine import sight
from companion.engine.errors import Refusal
from companion.engine.phrase import short
from companion.store.save import Save
from companion.table.countdown import Countdown
from companion.table.dealer import actions, can_roll
from companion.table.frames import Frame, Layer
from companion.table.pages import SET_UP
from companion.table.scene import Notice, Scene
from companion.table.teacher import Teacher


class Stale(Refusal):
    """An answer to a prompt that is no longer open."""


class Stage:
    scene: Scene

    def __init__(
        self, troubles: Callable[[], Iterable[str]], teacher: Teacher | None = None
    ) -> None:
        """Each of the `troubles`, such as a damaged save, is told once."""
        self.save: Save | None = None
        self.frames: list[Frame] = []
        self.timer: Countdown | None = None
        self.listeners: list[Callable[[Scene], None]] = []
        self.afterwards: Callable[[], None] = lambda: None
        """Work that can wait until the front ends have had the scene."""
        # Random, so that a page from before a restart cannot happen to name an open prompt.
        self.serial = secrets.randbelow(2**48)
        self._troubles, self._teacher = troubles, teacher
        self._told: set[str] = set()

    def playing(self) -> Save:
        if not self.save:
            raise Refusal("No game is being played")
        return self.save

    def named(self, serial: int) -> Frame:
        if serial != self.serial:
            raise Stale("The table has moved on")
        return self.frames[-1]

    def without(self, layer: Layer) -> list[Frame]:
        return [frame for frame in self.frames if frame.layer is not layer]

    def beneath(self, layer: Layer) -> list[Frame]:
        return [frame for frame in self.frames if frame.layer < layer]

    def show(self, frames: list[Frame], notice: str | None = None, undo: bool = False) -> None:
        self.frames, frame, save = frames, frames[-1], self.save
        self.serial += 1
        news = [trouble for trouble in self._troubles() if trouble not in self._told]
        self._told.update(news)
        if news:
            notice = " ".join([*news, *filter(None, [notice])])
        heading = frame.status or (sight.heading(save.match) if save else "Tabletop Companion")
        self._publish(
            Scene(
                self.serial,
                short(heading),
                frame.prompt,
                Notice(notice, undo) if notice else None,
                save.match if save else None,
                save.id if save else None,
                frame.faces,
                frame.previous,
                can_roll=bool(save) and can_roll(frame.prompt),
                in_menu=frame.layer in (Layer.HOME, Layer.MENU),
                local=frame.local,
                actions=tuple(action.label for action in actions(save)),
                heading=heading,
                audience=frame.audience,
                lesson=self._lesson(frame),
                timer=self.timer,
            )
        )

    def _lesson(self, frame: Frame) -> str:
        news = frame.layer is Layer.RECAP and frame.prompt.key != SET_UP
        if not (self.save and self._teacher) or news:
            return ""
        return self._teacher.lesson(self.save.match, frame.prompt.key)

    def say(self, text: str) -> None:
        self._publish(replace(self.scene, notice=Notice(text)))

    def retime(self, timer: Countdown | None) -> None:
        self.timer = timer
        self._publish(replace(self.scene, timer=timer))

    def _publish(self, scene: Scene) -> None:
        self.scene = scene
        for listener in self.listeners:
            listener(scene)
        self.afterwards()
