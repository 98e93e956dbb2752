"""Keeps the answers of a half-finished dialogue, when it has to be asked again from the top.

Answers go by the keys of their prompts and choices, so a new name in a list disturbs nothing.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.engine.conversation import Exchange, Source
from companion.engine.errors import Refusal
from companion.engine.prompts import Choose, Number, Prompt
from companion.store.entries import Answered, Entry
from companion.table.frames import Frame


def entry_of(frame: Frame) -> Entry:
    given = [_answered(e) for e in frame.talk.exchanges if e.source is not Source.UNASKED]
    return Entry(frame.origin, given, list(frame.entered))


def enter_again(frame: Frame, entry: Entry) -> tuple[Frame, bool]:
    """Give a fresh dialogue as many of the answers as still fit, and say whether all did."""
    for given in entry.answers:
        if given.prompt != _name(frame.prompt):
            if given.remembered:  # The box has been told since, so this is no longer asked.
                continue
            return frame, False
        try:
            further = frame.answer(_answer(frame.prompt, given), Source[given.source], given.tag)
        except (Refusal, LookupError, ValueError):
            return frame, False
        if further.talk.prompt is None:  # Only a player's own press may end a dialogue.
            return frame, False
        frame = further
    if entry.dice:
        faces = [dict(entry.dice).get(place) for place in range(len(frame.faces))]
        with suppress(Refusal):
            if None in faces:
                return frame.answer(faces, Source.HAND), True
        return frame, False
    return frame, True


def carried_over(old: Frame, fresh: Frame) -> Frame:
    frame, _ = enter_again(fresh, entry_of(old))
    return replace(frame, previous=old.previous) if frame.prompt == old.prompt else frame


def _name(prompt: Prompt[Any]) -> str:
    return prompt.key or str(prompt.question)


def _choices(prompt: Choose[Any]) -> Sequence[str]:
    return [choice.key or str(choice.label) for choice in prompt.choices]


def _answered(exchange: Exchange) -> Answered:
    prompt, answer = exchange.prompt, exchange.answer
    if isinstance(prompt, Choose) and isinstance(answer, int):
        answer = _choices(prompt)[answer]
    remembered = isinstance(prompt, Number) and bool(prompt.remember)
    return Answered(_name(prompt), answer, exchange.source.name, exchange.tag, remembered)


def _answer(prompt: Prompt[Any], given: Answered) -> object:
    return _choices(prompt).index(given.answer) if isinstance(prompt, Choose) else given.answer
