"""Puts the short form of every Phrase in a scene in the place of the full one."""

from dataclasses import replace

from companion.engine.phrase import short
from companion.engine.prompts import Choose
from companion.engine.views import Big, Part, Rows, Text
from companion.table.scene import Scene


def abbreviated(scene: Scene) -> Scene:
    prompt = scene.prompt
    show = [_part(part) for part in prompt.show if not _left_out(part)]
    prompt = replace(prompt, question=short(prompt.question), show=show)
    if isinstance(prompt, Choose):
        choices = [replace(c, label=short(c.label), detail=short(c.detail)) for c in prompt.choices]
        prompt = replace(prompt, choices=choices)
    return replace(scene, prompt=prompt)


def _left_out(part: Part) -> bool:
    """A text whose short form is empty is only for screens that have the room."""
    return isinstance(part, Text) and bool(part.text) and not short(part.text)


def _part(part: Part) -> Part:
    if isinstance(part, Text | Big):
        return replace(part, text=short(part.text))
    if isinstance(part, Rows):
        return replace(part, rows=tuple((short(label), short(value)) for label, value in part.rows))
    return part
