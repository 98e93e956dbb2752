"""Puts the short form of every Phrase in a scene in the place of the full one."""

from dataclasses import replace

from companion.engine.phrase import short
from companion.engine.prompts import Choose
from companion.engine.views import Big, Part, Rows, Text
from companion.table.scene import Scene


def abbreviated(scene: Scene) -> Scene:
    prompt = scene.prompt
    prompt = replace(prompt, question=short(prompt.question), show=[*map(_part, prompt.show)])
    if isinstance(prompt, Choose):
        choices = [replace(c, label=short(c.label), detail=short(c.detail)) for c in prompt.choices]
        prompt = replace(prompt, choices=choices)
    return replace(scene, prompt=prompt)


def _part(part: Part) -> Part:
    if isinstance(part, Text | Big):
        return replace(part, text=short(part.text))
    if isinstance(part, Rows):
        return replace(part, rows=tuple((short(label), short(value)) for label, value in part.rows))
    return part
