"""Questions that several dialogues share. Each suit keeps its key throughout a game."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from companion.engine.prompts import Choice, Choose, Dialogue, Pad, seats
from companion.engine.views import Part, Text
from companion.games.crits import moves, view, wording
from companion.games.crits.judge import AIMS
from companion.games.crits.pieces import Suit
from companion.games.crits.state import LOOT, Tavern

T = TypeVar("T")

KEYS = (Pad.LEFT, Pad.UP, Pad.RIGHT, Pad.DOWN, Pad.OK)
MOST_PAY = 20
QUESTS_EACH = 3


def keyed(choices: Sequence[Choice[T]]) -> list[Choice[T]]:
    """On the pad, clockwise from the left, if they fit."""
    if len(choices) > len(KEYS):
        return list(choices)
    keys = (Pad.LEFT, Pad.RIGHT) if len(choices) == 2 else KEYS
    return [replace(choice, pad=key) for choice, key in zip(choices, keys, strict=False)]


def suit_choice(suit: Suit, pad: Pad | None = None) -> Choice[Suit]:
    return Choice(suit.label, suit, pad, tap=f"mercenary={suit}", detail=AIMS.get(suit, "wild"))


def suit_choices(state: Tavern) -> list[Choice[Suit]]:
    keys = (Pad.UP, Pad.LEFT, Pad.RIGHT)
    return [suit_choice(suit, key) for suit, key in zip(state.house.suits, keys, strict=True)]


def which_die(
    question: str, dice: Iterable[int], rule: str, show: Sequence[Part] = ()
) -> Dialogue[int]:
    choices = keyed([Choice(f"d{die}", die) for die in dice])
    return Choose(question, choices, show=show, rule=rule).unless_obvious()


def yes_or_no(question: str, show: Sequence[Part], rule: str) -> Choose[bool]:
    choices = [Choice("No", False, Pad.LEFT), Choice("Yes", True, Pad.RIGHT)]
    return Choose(question, choices, show=show, rule=rule)


def amount(
    question: str, choices: Sequence[Choice[int]], rule: str, show: Sequence[Part] = ()
) -> Dialogue[int]:
    """The first four take one press, always of the same key, and the rest are a list behind OK."""
    if len(choices) <= len(KEYS):
        few = [replace(choice, pad=key) for choice, key in zip(choices, KEYS, strict=False)]
        return (yield from Choose(question, few, show=show, rule=rule).unless_obvious())
    more = Choice("More", None, tap="pay" if choices[0].tap else None)
    first: list[Choice[int | None]] = [*choices[:4], more]
    chosen = yield from Choose(question, keyed(first), show=show, rule=rule)
    if chosen is not None:
        return chosen
    return (yield from Choose(question, keyed(choices[4:]), show=show, rule=rule))


def quest_pay(rule: str = wording.QUEST) -> Dialogue[int]:
    pays = [Choice(LOOT.show(pay), pay, tap=f"pay={pay}") for pay in range(1, MOST_PAY + 1)]
    return amount("The Quest pays?", pays, rule)


def questers(state: Tavern) -> list[int]:
    """Who could complete a Quest now. Two players share a row of six."""
    done = [party.quests for party in state.parties[: len(state.earnings)]]
    if not state.between_tricks:
        return []
    if len(done) == 2:
        return [0, 1] if sum(done) < 2 * QUESTS_EACH else []
    return [seat for seat, quests in enumerate(done) if quests < QUESTS_EACH]


def quest_choice(state: Tavern, pad: Pad) -> list[Choice[str]]:
    return [Choice("Quest", "quest", pad, tap="quest")] if questers(state) else []


def quest(state: Tavern) -> Dialogue[moves.Quest]:
    """The pay comes first, so that a tapped Quest leaves only its owner to be named."""
    rule = wording.SHARED_QUEST if len(state.earnings) == 2 else wording.QUEST
    pay = yield from quest_pay(rule)
    owners = seats(state.house.names, questers(state))
    seat = yield from Choose(f"Who gets {LOOT.show(pay)}?", owners, rule=rule).unless_obvious()
    return moves.Quest(seat, pay)


def last_trick(state: Tavern) -> list[Part]:
    """Who took the trick before and, in a full game, why."""
    if not state.last:
        return []
    return [Text(text) for text in (view.took(state, state.last), state.last.reason) if text]
