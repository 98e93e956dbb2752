"""What Thieves Den asks. This module holds what all of the dialogues share."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.engine.box import Box
from companion.engine.frozen import evolve
from companion.engine.luck import Luck
from companion.engine.phrase import Phrase, short
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, seats
from companion.engine.setup import Setup
from companion.engine.views import Part
from companion.games.den.state import DenState


@dataclass(frozen=True)
class Context:
    """Everything that a dialogue draws on."""

    state: DenState
    setup: Setup
    box: Box
    luck: Luck

    @property
    def players(self) -> Sequence[str]:
        return self.setup.players


def seat_or_none(
    players: Sequence[str], question: str, none: str, *, key: str, show: Sequence[Part], rule: str
) -> Dialogue[int | None]:
    """A seat in one press, with OK for nobody. A fifth player shares OK, for one press more."""
    choices: list[Choice[int | None]] = [*seats(players)]
    if choices[-1].pad is not Pad.OK:
        choices.append(Choice(none, None, Pad.OK, key="nobody"))
        return (yield from Choose(question, choices, show=show, rule=rule, key=key))
    *others, fifth = choices
    label = Phrase(
        f"{fifth.label}, or {none.lower()}", short=f"{fifth.label} or {short(none).lower()}"
    )
    shared = evolve(fifth, label=label, folded=True)
    seat = yield from Choose(question, [*others, shared], show=show, rule=rule, key=key)
    if seat != fifth.value:
        return seat
    return (
        yield from Choose(
            question,
            [fifth, Choice(none, None, Pad.DOWN, key="nobody")],
            rule=rule,
            key=f"{key}.fifth",
        )
    )
