"""Choices that the pad folds behind one key, laid out flat for a screen that has the room."""

from collections.abc import Iterator, Sequence

from companion.engine.conversation import Source
from companion.engine.errors import require
from companion.engine.prompts import Choice, Choose, Prompt
from companion.table.frames import Frame
from companion.table.screen import Screen
from companion.ui.web.replies import Json


def has_folds(prompt: Prompt[object]) -> bool:
    return isinstance(prompt, Choose) and any(choice.folded for choice in prompt.choices)


def unfolded(screen: Screen) -> list[Json]:
    """What lies behind the open prompt's folded choices, each with the answers that reach it."""
    return [
        {"path": path, "label": choice.label, "detail": choice.detail}
        for path, choice, _ in _flat(screen.showing)
        if path[1:]
    ]


def pick(screen: Screen, path: Sequence[int]) -> None:
    found = [last for way, _, last in _flat(screen.showing) if way == tuple(path)]
    require(found and screen.showing is screen.asking, "That is not one of the choices")
    screen.settle(found[0].answer(path[-1], Source.HAND))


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
