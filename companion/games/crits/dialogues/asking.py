"""Questions that several dialogues share. Each suit keeps its key throughout a game."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, Roll, seats
from companion.engine.views import Part, Text
from companion.games.crits import help, moves
from companion.games.crits.components import AIMS, DICE, Suit, Throw, solid
from companion.games.crits.rules import rounds
from companion.games.crits.state import LOOT, CritsState
from companion.games.crits.views import table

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


_DETAILS = {**AIMS, Suit.PALADIN: "highest, on the leader's size of die", Suit.BARD: "wild"}


def suit_choice(suit: Suit, pad: Pad | None = None) -> Choice[Suit]:
    return Choice(suit.label, suit, pad, tap=f"mercenary={suit}", detail=_DETAILS[suit])


def suit_choices(state: CritsState) -> list[Choice[Suit]]:
    keys = (Pad.UP, Pad.LEFT, Pad.RIGHT)
    return [suit_choice(suit, key) for suit, key in zip(state.options.suits, keys, strict=True)]


def lead(
    state: CritsState, question: str, key: str, show: Sequence[Part], *, sneak: bool
) -> Dialogue[Suit | moves.Sneak | moves.Quest]:
    """The suit that a person leads in a guided game. A Bard's tag asks what it stands for."""
    rule = f"{help.trick(state.options)} {help.BARD} {help.crits(state.options)}"
    label = Phrase("Bard or Sneak", short="More") if sneak else "Bard"
    choices: list[Choice[Suit | str]] = [
        *suit_choices(state),
        *quest_choice(state, Pad.DOWN),
        Choice(label, "more", Pad.OK, tap=f"mercenary={Suit.BARD}"),
    ]
    chosen = yield from Choose(question, choices, key=key, show=show, rule=rule)
    if chosen == "more":
        choices = [*suit_choices(state)]
        if sneak:
            choices.append(Choice("Sneak", "sneak", Pad.OK, detail="spend a Rogue, and play last"))
        chosen = yield from Choose("A Bard leads as?", choices, key="lead.bard", rule=rule)
    if isinstance(chosen, Suit):
        return chosen
    return moves.Sneak() if chosen == "sneak" else (yield from quest(state))


def which_die(
    question: str, key: str, dice: Iterable[int], rule: str, show: Sequence[Part] = ()
) -> Dialogue[int]:
    choices = keyed([Choice(f"d{die}", die, key=f"d{die}") for die in dice])
    return Choose(question, choices, key=key, show=show, rule=rule).unless_obvious()


def yes_or_no(question: str, key: str, show: Sequence[Part], rule: str) -> Choose[bool]:
    choices = [Choice("No", False, Pad.LEFT), Choice("Yes", True, Pad.RIGHT)]
    return Choose(question, choices, key=key, show=show, rule=rule)


def amount(
    question: str, key: str, choices: Sequence[Choice[int]], rule: str, show: Sequence[Part] = ()
) -> Dialogue[int]:
    """The first four take one press, always of the same key, and the rest are a list behind OK."""
    if len(choices) <= len(KEYS):
        few = [replace(choice, pad=key) for choice, key in zip(choices, KEYS, strict=False)]
        return (yield from Choose(question, few, key=key, show=show, rule=rule).unless_obvious())
    rest = Phrase(f"{choices[4].label} or more", short="More")
    more = Choice(rest, None, key="more", tap="pay" if choices[0].tap else None)
    first: list[Choice[int | None]] = [*choices[:4], more]
    chosen = yield from Choose(question, keyed(first), key=key, show=show, rule=rule)
    if chosen is not None:
        return chosen
    return (yield from Choose(question, keyed(choices[4:]), key=key, show=show, rule=rule))


def quest_pay(rule: str = help.QUEST) -> Dialogue[int]:
    pays = [Choice(LOOT.show(pay), pay, tap=f"pay={pay}") for pay in range(1, MOST_PAY + 1)]
    return amount("The Quest pays?", "quest.pay", pays, rule)


def questers(state: CritsState) -> list[int]:
    """The people who could complete a Quest now. Two players share a row of six."""
    people = state.options.people
    done = {seat: state.seats[seat].quests for seat in people if state.between_tricks(seat)}
    if not state.tricks:
        return []
    if len(state.earnings) == 2:
        return list(done) if sum(done.values()) < 2 * QUESTS_EACH else []
    return [seat for seat, quests in done.items() if quests < QUESTS_EACH]


def bidders(state: CritsState) -> list[int]:
    """The people who may bid now."""
    return [seat for seat in rounds.bidders(state) if seat in state.options.people]


def quest_choice(state: CritsState, pad: Pad) -> list[Choice[str]]:
    return [Choice("Quest", "quest", pad, tap="quest")] if questers(state) else []


def quest(state: CritsState) -> Dialogue[moves.Quest]:
    """The pay comes first, so that a tapped Quest leaves only its owner to be named."""
    rule = help.SHARED_QUEST if len(state.earnings) == 2 else help.QUEST
    pay = yield from quest_pay(rule)
    owners = seats(state.options.names, questers(state))
    owner = Choose(f"Who gets {LOOT.show(pay)}?", owners, key="quest.owner", rule=rule)
    seat = yield from owner.unless_obvious()
    return moves.Quest(seat, pay)


def last_trick(state: CritsState) -> list[Part]:
    """Who took the trick before and, in a full game, why."""
    if not state.last:
        return []
    texts = table.took(state, state.last), table.reason(state.last)
    return [Text(text) for text in texts if text]


def roll_a_die(state: CritsState) -> Dialogue[moves.Rolled]:
    die = yield from which_die("Roll which die?", "roll.die", DICE, help.ROLL)
    purpose = ("request", state.ledger.round, state.rolls)
    roll = Roll(f"The d{die}", (solid(die),), purpose, key="roll.value", rule=help.ROLL)
    (value,) = yield from roll.numbers()
    return moves.Rolled(Throw(die, value))
