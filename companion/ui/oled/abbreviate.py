"""Puts the short form of every Phrase in a scene in the place of the full one."""

from dataclasses import replace
from typing import Any

from companion.engine.frozen import evolve
from companion.engine.phrase import short
from companion.engine.prompts import Choice, Choose
from companion.engine.views import Big, Part, Rows, Text
from companion.table.scene import Scene


def abbreviated(scene: Scene) -> Scene:
    prompt = scene.prompt
    show = [_part(part) for part in prompt.show if not _left_out(part)]
    changes: dict[str, Any] = {"question": short(prompt.question), "show": show}
    if isinstance(prompt, Choose):
        changes["choices"] = [*map(_choice, prompt.choices)]
    return evolve(scene, prompt=replace(prompt, **changes))


def _choice(choice: Choice[Any]) -> Choice[Any]:
    label, detail = short(choice.label), short(choice.detail)
    same = (label, detail) == (choice.label, choice.detail)
    return choice if same else replace(choice, label=label, detail=detail)


def _left_out(part: Part) -> bool:
    """A text whose short form is empty is only for screens that have the room."""
    return isinstance(part, Text) and bool(part.text) and not short(part.text)


def _part(part: Part) -> Part:
    if isinstance(part, Text | Big):
        return part if short(part.text) == part.text else replace(part, text=short(part.text))
    if isinstance(part, Rows):
        return replace(part, rows=tuple((short(label), short(value)) for label, value in part.rows))
    return part
