"""The final count of a guided game: who was left behind, and what the others carried out."""

from typing import Literal

from companion.engine.frozen import evolve
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad
from companion.engine.views import Text
from companion.games.cadwallon import help, moves
from companion.games.cadwallon.components import GANG_SIZE, LOAD, VALUABLES, Treasure
from companion.games.cadwallon.dialogues.context import Context

Answer = int | Literal["done", "card"]
"""A number, or that there is no more loot, or that a card let the thieves carry more."""

_PADS = (Pad.OK, Pad.LEFT, Pad.UP, Pad.RIGHT, Pad.DOWN)
_LAST = len(_PADS) - 1
_ALL_LOOT = sum(kind.copies for kind in VALUABLES)
_BY_CARD = Phrase("A card allowed more", short="More, by card")


def _numbers(most: int) -> list[Choice[int]]:
    """A number has the same button all through the count."""
    return [Choice(str(n or "None"), n, pad) for n, pad in enumerate(_PADS[: most + 1])]


def _carried_out(context: Context, kind: Treasure, room: int) -> Dialogue[Answer]:
    """How many of one kind, where the thieves have room for so many treasures more."""
    unclaimed = context.state.unclaimed(kind)
    most = min(unclaimed, room)
    question, show = f"How many {kind.plural}?", [Text(f"Carried out by {context.name}")]
    choices: list[Choice[Answer]] = [*_numbers(most)]
    if most > _LAST:
        choices[_LAST] = evolve(choices[_LAST], label=f"{_LAST} or more")
    elif most < unclaimed:
        choices.append(Choice(_BY_CARD, "card", _PADS[most + 1]))
    if most and len(choices) < len(_PADS) and kind is not VALUABLES[-1]:
        choices.append(Choice("No more loot", "done", Pad.DOWN))
    prompt = Choose(
        question, choices, key=f"count.{kind}", show=show, rule=help.COUNT, spoken=question
    )
    answer = yield from prompt.unless_obvious()
    if answer == _LAST < most:
        return (yield from Number(question, _LAST, most, _LAST, key="count.many", rule=help.COUNT))
    return answer


def _hands_full() -> Choose[Answer]:
    choices: list[Choice[Answer]] = [
        Choice("No more loot", "done", Pad.OK),
        Choice(_BY_CARD, "card", Pad.DOWN),
    ]
    show = [Text(f"Each thief carries {LOAD}")]
    return Choose("Their hands are full", choices, key="count.full", show=show, rule=help.COUNT)


def _loot(context: Context, escaped: int) -> Dialogue[tuple[Treasure, ...]]:
    loot: list[Treasure] = []
    limit = LOAD * escaped
    for kind in filter(context.state.unclaimed, VALUABLES):
        room = limit - len(loot)
        answer = yield from (_carried_out(context, kind, room) if room else _hands_full())
        if answer == "card":
            limit = _ALL_LOOT
            answer = yield from _carried_out(context, kind, limit - len(loot))
        if not isinstance(answer, int):
            break
        loot += [kind] * answer
    return tuple(loot)


def count(context: Context) -> Dialogue[moves.Count]:
    behind = yield from Choose(
        "How many left behind?",
        _numbers(GANG_SIZE),
        key="count.behind",
        show=[Text("Caught, or still inside")],
        rule=help.COUNT,
        spoken=f"{context.name}, how many of your thieves were caught or are still inside?",
    )
    loot = (yield from _loot(context, GANG_SIZE - behind)) if behind < GANG_SIZE else ()
    return moves.Count(context.seat, loot, moves.Behind(behind) if behind else None)
