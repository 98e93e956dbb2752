"""Questions that several dialogues share. Each suit keeps its key throughout a game."""

from collections.abc import Iterable, Sequence

from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, Roll, seats
from companion.engine.views import Part, Text
from companion.games.crits import help, moves
from companion.games.crits.components import AIMS, DICE, LOOT, Suit, Throw, solid
from companion.games.crits.dialogues import keyed, quest_pay
from companion.games.crits.rules import rounds
from companion.games.crits.state import CritsState
from companion.games.crits.views import table

QUESTS_EACH = 3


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
