"""Numbers one screen's questions, so that a tap counts only for the one that it was meant for."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.engine.errors import Refusal
from companion.engine.prompts import Choose
from companion.table.frames import same_question
from companion.table.scene import Scene

REMEMBERED = 16
"""Earlier forms of the open question. A tap is never more than a few behind."""


class Stale(Refusal):
    """A command for a question that is no longer open."""

    def __init__(self, reason: str = "The table has moved on") -> None:
        super().__init__(reason)


class Serials:
    """They only rise. Screens that come to the shared question together give it the same one.

    Somebody else's cell may change a question's choices without making it another question. If
    that shifts them, the serial changes, but a tap under the old one still finds its choice.
    """

    def __init__(self, floor: Callable[[], int]) -> None:
        self._floor = floor
        self._forms: list[Scene] = []

    def number(self, scene: Scene, anew: bool) -> Scene:
        """Give the next scene its serial. Unless it is asked `anew`, it may keep the last one."""
        last = self._forms[-1] if self._forms else None
        following = max(last.serial + 1 if last else 0, self._floor())
        if not last or anew or not same_question(last.prompt, scene.prompt):
            self._forms = [replace(scene, serial=following, opened=following)]
            return self._forms[-1]
        in_place = _starts(_keys(last), _keys(scene)) and (
            scene.in_menu or _starts(last.actions, scene.actions)
        )
        serial = self._forms.pop().serial if in_place else following
        notice = scene.notice or last.notice
        scene = replace(scene, serial=serial, opened=last.opened, notice=notice)
        self._forms = [*self._forms[-REMEMBERED:], scene]
        return scene

    def scene_of(self, serial: int) -> Scene:
        """The open question as it looked under this serial."""
        for scene in self._forms:
            if scene.serial == serial:
                return scene
        raise Stale

    def answer_now(self, serial: int, answer: object) -> object:
        """An answer that was given under this serial, as the open question takes it."""
        then, now = self.scene_of(serial), self._forms[-1]
        if then is now or not isinstance(then.prompt, Choose):
            return answer
        then.prompt.accept(answer)
        assert isinstance(answer, int)
        if (key := _keys(then)[answer]) not in _keys(now):
            raise Stale
        return _keys(now).index(key)


def _keys(scene: Scene) -> Sequence[str]:
    """A choice that keeps its key and changes its words may now mean the opposite."""
    choices = scene.prompt.choices if isinstance(scene.prompt, Choose) else ()
    return [f"{choice.key} {choice.label}" for choice in choices]


def _starts(old: Sequence[str], new: Sequence[str]) -> bool:
    return list(new[: len(old)]) == list(old)
