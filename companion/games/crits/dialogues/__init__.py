"""What the companion asks. This module puts choices on the pad, for the box's questions too."""

from collections.abc import Sequence
from typing import TypeVar

from companion.engine.frozen import evolve
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.views import Part
from companion.games.crits.components import LOOT

T = TypeVar("T")
KEYS = (Pad.LEFT, Pad.UP, Pad.RIGHT, Pad.DOWN, Pad.OK)
MOST_PAY = 20


def keyed(choices: Sequence[Choice[T]]) -> list[Choice[T]]:
    """On the pad, clockwise from the left, if they fit."""
    if len(choices) > len(KEYS):
        return list(choices)
    keys = (Pad.LEFT, Pad.RIGHT) if len(choices) == 2 else KEYS
    return [evolve(choice, pad=key) for choice, key in zip(choices, keys, strict=False)]


def amount(
    question: str, key: str, choices: Sequence[Choice[int]], rule: str, show: Sequence[Part] = ()
) -> Dialogue[int]:
    """The first four take one press, always of the same key, and the rest are a list behind OK."""
    if len(choices) <= len(KEYS):
        few = [evolve(choice, pad=key) for choice, key in zip(choices, KEYS, strict=False)]
        return (yield from Choose(question, few, key=key, show=show, rule=rule).unless_obvious())
    rest = Phrase(f"{choices[4].label} or more", short="More")
    more = Choice(rest, None, key="more", tap="pay" if choices[0].tap else None)
    first: list[Choice[int | None]] = [*choices[:4], more]
    chosen = yield from Choose(question, keyed(first), key=key, show=show, rule=rule)
    if chosen is not None:
        return chosen
    return (yield from Choose(question, keyed(choices[4:]), key=key, show=show, rule=rule))


def quest_pay(rule: str) -> Dialogue[int]:
    pays = [Choice(LOOT.show(pay), pay, tap=f"pay={pay}") for pay in range(1, MOST_PAY + 1)]
    return amount("The Quest pays?", "quest.pay", pays, rule)
