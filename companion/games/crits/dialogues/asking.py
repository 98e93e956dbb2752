"""Questions that several dialogues share. Each suit keeps its key throughout a game."""

from collections.abc import Iterable, Mapping, Sequence

from companion.engine.box import Box
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, Roll, seats
from companion.engine.setup import Setup
from companion.engine.views import Part, Text
from companion.games.crits import help, moves
from companion.games.crits.components import (
    AIMS,
    DICE,
    FIRST_SUITS,
    LED_SUITS,
    LOOT,
    Suit,
    Throw,
    solid,
)
from companion.games.crits.dialogues import keyed, quest_pay
from companion.games.crits.rules import rounds
from companion.games.crits.state import CritsState
from companion.games.crits.views import table

QUESTS_EACH = 3
_SUIT_KEYS = (Pad.UP, Pad.LEFT, Pad.RIGHT, Pad.DOWN, Pad.OK)


_DETAILS = {**AIMS, Suit.PALADIN: "highest, on the leader's size of die", Suit.BARD: "wild"}


def _suit_choice(suit: Suit, pad: Pad | None = None) -> Choice[Suit]:
    return Choice(suit.label, suit, pad, tap=f"mercenary={suit}", detail=_DETAILS[suit])


def suit_choices(state: CritsState) -> list[Choice[Suit]]:
    return [
        _suit_choice(suit, key) for suit, key in zip(state.options.suits, _SUIT_KEYS, strict=False)
    ]


def card_choices(state: CritsState) -> list[Choice[Suit]]:
    return [*suit_choices(state), _suit_choice(Suit.BARD, Pad.DOWN)]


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


def roll_a_die(state: CritsState) -> Dialogue[moves.OpenRoll]:
    die = yield from which_die("Roll which die?", "roll.die", DICE, help.ROLL)
    purpose = ("request", state.ledger.round, state.rolls)
    roll = Roll(f"The d{die}", (solid(die),), purpose, key="roll.value", rule=help.ROLL)
    (value,) = yield from roll.numbers()
    return moves.OpenRoll(Throw(die, value))


# Before a game with company: which three suits are in it.


def choose_suits(setup: Setup, _: Box) -> Dialogue[Mapping[str, str]]:
    if setup.solo:
        return {}
    rule = "Play with three suits and the Bards. " + " ".join(help.SUITS.values())
    choices = [
        Choice("These", True, Pad.OK, key="these"),
        Choice("Others", False, Pad.DOWN, key="others"),
    ]
    show = [Text(", ".join(suit.label for suit in FIRST_SUITS))]
    if (yield from Choose("Which three suits?", choices, key="suits.usual", show=show, rule=rule)):
        return {"suits": ", ".join(FIRST_SUITS)}
    keys, chosen = dict(zip(LED_SUITS, _SUIT_KEYS, strict=True)), []
    for ordinal in ("First", "Second", "Third"):
        suit = yield from Choose(
            f"{ordinal} suit?",
            [_suit_choice(suit, key) for suit, key in keys.items()],
            key="suits.pick",
            rule=rule,
        )
        chosen.append(suit)
        del keys[suit]
    return {"suits": ", ".join(chosen)}
