"""Choices that the pad folds behind one key, laid out flat for a screen that has the room."""

from collections.abc import Iterator, Sequence

from companion.engine.conversation import Source
from companion.engine.errors import require
from companion.engine.prompts import Choice, Choose, Prompt
from companion.table.frames import Frame
from companion.table.writer import Table
from companion.ui.web.replies import Json


def has_folds(prompt: Prompt[object]) -> bool:
    return isinstance(prompt, Choose) and any(choice.folded for choice in prompt.choices)


def unfolded(table: Table, serial: int) -> list[Json]:
    """What lies behind the open prompt's folded choices, each with the answers that reach it."""
    if serial != table.scene.serial or table.asking.prompt is not table.scene.prompt:
        return []
    return [
        {"path": path, "label": choice.label, "detail": choice.detail}
        for path, choice, _ in _flat(table.asking)
        if path[1:]
    ]


def pick(table: Table, path: Sequence[int]) -> None:
    frame = table.asking
    found = [last for way, _, last in _flat(frame) if way == tuple(path)]
    require(found and frame.prompt is table.scene.prompt, "That is not one of the choices")
    table.settle(found[0].answer(path[-1], Source.HAND))


def _flat(
    frame: Frame, way: tuple[int, ...] = ()
) -> Iterator[tuple[tuple[int, ...], Choice[object], Frame]]:
    """Each choice that a phone may make, with the way to it and the frame that asks it."""
    for index, choice in enumerate(
        frame.prompt.choices if isinstance(frame.prompt, Choose) else ()
    ):
        further = frame.answer(index, Source.HAND) if choice.folded else None
        if further and isinstance(further.talk.prompt, Choose) and not further.local:
            yield from _flat(further, (*way, index))
        elif not choice.local:
            yield (*way, index), choice, frame
