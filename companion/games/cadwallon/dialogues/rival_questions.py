"""The shape of the rival gang's questions: what is left to do, the order, and ranked answers."""

from collections.abc import Sequence
from typing import TypeVar

from companion.engine import speech
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.views import Text
from companion.games.cadwallon.components import Treasure
from companion.games.cadwallon.dialogues.context import Context
from companion.games.cadwallon.views import rival

T = TypeVar("T", bound=str)
A = TypeVar("A")

_RANKS = (Pad.UP, Pad.LEFT, Pad.RIGHT, Pad.DOWN)
_BRIEF = {"Red gem": "Red", "Green gem": "Green"}


def ranked(wishes: Sequence[tuple[str, T]], tap: str, first: int = 1) -> list[Choice[T | None]]:
    """Up to four, numbered, and on the pad in the order in which it is read."""
    return [
        Choice(
            Phrase(f"{rank}. {label}", f"{rank}){_BRIEF.get(label, label)}", spoken=label),
            value,
            pad,
            tap=f"{tap}={value}",
        )
        for rank, ((label, value), pad) in enumerate(zip(wishes, _RANKS, strict=False), first)
    ]


def ask(
    context: Context,
    order: str,
    question: str,
    choices: Sequence[Choice[A]],
    *,
    key: str,
    rule: str,
    ties: bool = True,
) -> Choose[A]:
    """An order, under what the last one left to do. The voice reads out a ranked list too.

    The OLED leaves the order out: its short question says it, and its status has the tie-break.
    """
    state, gang = context.state, context.state.rival(context.seat)
    news = [] if state.turn.open[1:] else rival.news(state, context.options)
    listed = [c.label.spoken for c in choices if isinstance(c.label, Phrase) and c.tap]
    said = (
        (order, ", then ".join(listed), question) if order else (question, ", then ".join(listed))
    )
    spoken = speech.sentences([*news, *said])
    if ties and gang:
        order = f"{order}. {rival.ties(gang.heading)}."
    show = [Text(line) for line in (*news, Phrase(order, short="")) if line]
    return Choose(question, choices, key=key, show=show, rule=rule, spoken=spoken)


def first_of(
    context: Context,
    order: str,
    brief: str,
    kinds: Sequence[Treasure],
    none: Choice[None],
    *,
    key: str,
    rule: str,
    ties: bool = True,
) -> Dialogue[Treasure | None]:
    """The first of some treasures that is there to be had. The lesser ones take a second press."""
    wishes = [(kind.label, kind) for kind in kinds]
    split = len(_RANKS) - 1 if len(kinds) > len(_RANKS) else len(kinds)
    best: list[Choice[Treasure | str | None]] = [*ranked(wishes[:split], "treasure"), none]
    if rest := ranked(wishes[split:], "treasure", split + 1):
        best.insert(-1, Choice(Phrase("Another kind", "Other"), "other", Pad.DOWN))
    which = Phrase("Which is it?", brief)
    answer = yield from ask(context, order, which, best, key=key, rule=rule, ties=ties)
    if isinstance(answer, Treasure | None):
        return answer
    question = Phrase("Which is the first of these?", "The first of these?")
    return (yield from Choose(question, [*rest, none], key=f"{key}.other", rule=rule))
