"""Every question can be answered on the pad, is taught and spoken, and has a rule and a key."""

import re
from collections.abc import Iterable
from typing import Any

from companion.engine import sight, speech
from companion.engine.conversation import Source
from companion.engine.presenter import Advice
from companion.engine.prompts import Choose, Number, Prompt, Roll, tell
from companion.engine.views import Board, Page
from companion.testing.sitting import Sitting

UNNAMED = Page("", ()).key
GOAL_PAGES = range(1, 4)
UNSPEAKABLE = re.compile(r"[=|<>\[\]_*#^~]|\b[RT]\d\b")
"""Signs and abbreviations that mean something only to the eye."""


def prompts_can_be_answered_and_have_a_rule(sitting: Sitting) -> None:
    for play, _ in sitting.played:
        for match, prompt in play.asked:
            assert prompt.rule or match is None, f"{prompt.question!r} has no `rule`"
            _can_be_answered(prompt)
    _a_roll_is_a_move_before_anyone_sees_it(sitting)


def _a_roll_is_a_move_before_anyone_sees_it(sitting: Sitting) -> None:
    for play, _ in sitting.played:
        for talk in play.conversations:
            rolled = [exchange.source is Source.UNASKED for exchange in talk.exchanges]
            own = [e.prompt for e in talk.exchanges if e.source is Source.UNASKED]
            for roll in own:
                name = repr(roll.question)
                assert rolled == sorted(rolled), f"A question follows {name}, so Back can fish"
                assert talk.outcome, f"The roll {name} ends in no move"
                hidden = isinstance(roll, Roll) and roll.hidden
                assert not hidden, f"The hidden roll {name} has a purpose: make it a `due` move"


def everything_has_a_key(sitting: Sitting) -> None:
    for play, match in sitting.played:
        pages = [page for _, page in sight.news(match, 0)]
        pages += match.presenter.result(match.state)
        for talk in play.conversations:
            if isinstance(talk.outcome, Advice):
                pages += talk.outcome.pages
            for prompt in (exchange.prompt for exchange in talk.exchanges):
                assert prompt.key not in ("", UNNAMED), f"The prompt {prompt.question!r} has no key"
                if isinstance(prompt, Choose):
                    choices = ((choice.label, choice.key) for choice in prompt.choices)
                    _named_apart(choices, f"in {prompt.key}")
        for page in pages:
            assert page.key not in ("", UNNAMED), f"The page {page.title!r} has no key"
    for play, match in [*sitting.midway(12), *sitting.played]:
        _named_apart(((a.label, a.key) for a in sight.actions(match, play.luck)), "in the menu")


def every_step_is_taught(sitting: Sitting) -> None:
    for play, match in sitting.played:
        assert len(match.presenter.goal()) in GOAL_PAGES, "`goal` has to give one to three pages"
        for asked_at, prompt in play.asked:
            taught = asked_at is None or asked_at.presenter.lessons().get(prompt.key)
            assert taught, f"`lessons` has nothing for {prompt.key}: {prompt.question!r}"


def everything_can_be_spoken(sitting: Sitting) -> None:
    for play, match in sitting.played:
        pages = [*match.presenter.goal(), *(page for _, page in sight.news(match, 0))]
        pages += match.presenter.result(match.state)
        for prompt in (*(prompt for _, prompt in play.asked), *map(tell, pages)):
            words = speech.of_prompt(prompt)
            assert words, f"{prompt.key} has no spoken form"
            for name in match.setup.players:
                words = words.replace(name, "Ann")
            sign = UNSPEAKABLE.search(words)
            assert not sign, f"The voice cannot say {sign[0]!r} in {prompt.key}: {words!r}"


def _named_apart(entries: Iterable[tuple[str, str]], where: str) -> None:
    taken = set()
    for label, key in entries:
        assert key, f"{label!r} {where} has no key"
        assert key not in taken, f"Two entries {where} have the key {key!r}"
        taken.add(key)


def _can_be_answered(prompt: Prompt[Any]) -> None:
    name = repr(prompt.question)
    if isinstance(prompt, Choose):
        pads = [choice.pad for choice in prompt.choices if choice.pad]
        assert len(set(pads)) == len(pads), f"Two choices of {name} share a place on the pad"
        assert len(pads) in (0, len(prompt.choices)), f"Only some choices of {name} have a `pad`"
        assert 0 <= prompt.start < len(prompt.choices), f"{name} starts on no choice"
        boards = [part for part in prompt.show if isinstance(part, Board)]
        places = {cell.place for board in boards for row in board.rows for cell in row}
        cells = {choice.cell for choice in prompt.choices}
        assert cells <= {None, *places}, f"A choice of {name} has a cell that is not on its board"
    if isinstance(prompt, Number):
        assert prompt.low <= prompt.start <= prompt.high, f"{name} starts outside its range"
