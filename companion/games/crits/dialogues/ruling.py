"""Judges one trick for a guided table. It asks no more about a die than the verdict needs."""

from collections.abc import Sequence

from companion.engine.phrase import Phrase, joined
from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Pad, seats
from companion.engine.views import Big, Part, Text
from companion.games.crits import help, moves
from companion.games.crits.components import AIMS, DICE, Suit, Throw
from companion.games.crits.dialogues import KEYS, asking, keyed
from companion.games.crits.rules import guided
from companion.games.crits.rules.judge import best_values, judge
from companion.games.crits.state import CritsState, Played, Verdict
from companion.games.crits.views import table
from companion.games.crits.views.words import VALUES, aim, span

_Values = Sequence[int]
"""What a die may show, as far as anybody has said."""
_FIVES = [VALUES[at : at + 5] for at in range(0, len(VALUES), 5)]


def judge_a_trick(state: CritsState) -> Dialogue[Outcome]:
    options = state.options
    suits = asking.suit_choices(state)
    suit = state.suit or (
        yield from Choose("Suit led?", suits, key="judge.suit", rule=help.trick(options))
    )
    rule = help.trick(options, suit)
    shown = yield from _values(state, suit, rule)
    if len(shown) == 1:
        winner, reason = min(shown), "No other card counts"
    else:
        verdict = yield from _settle(state, suit, {s: v[0] for s, v in shown.items()}, rule)
        winner, reason = verdict.winner, table.reason(verdict)
        if verdict.reason.startswith("Tie"):
            reason = "A tie:" + verdict.reason.partition(":")[2]
        elif shown[winner][1:]:
            reason = joined(span(shown[winner]), f" is {AIMS[suit]}")

    show: list[Part] = [Big(f"{options.names[winner]} wins"), Text(reason)]
    choices: list[Choice[Outcome]] = [Choice("Close", None, Pad.OK, key="close")]
    if state.begun and not state.played_out:
        count = Choice("Count it", moves.Trick(winner), Pad.OK, key="count")
        choices = [Choice("Close", None, Pad.LEFT, key="close"), count]
    return (yield from Choose(aim(suit), choices, key="judge.verdict", show=show, rule=rule))


def _order(state: CritsState) -> tuple[int, ...]:
    leader = state.plays[0].seat if state.plays else state.ledger.turn
    return state.options.clockwise[leader if state.told.led_by is None else state.told.led_by]


def _values(state: CritsState, suit: Suit, rule: str) -> Dialogue[dict[int, _Values]]:
    """Those of the cards that count. A value takes two presses, and the last one only one."""
    running = guided.may_win(state)
    shown: dict[int, _Values] = {p.seat: [p.throw.value] for p in state.plays if p.seat in running}
    *others, last = (seat for seat in _order(state) if seat in state.options.people)
    for seat in others:
        if five := (yield from _one_of(state, seat, suit, _FIVES, rule)):
            exactly = keyed([Choice(str(value), value) for value in five])
            question = f"{state.options.names[seat]}'s value?"
            shown[seat] = [(yield from Choose(question, exactly, key="judge.exact", rule=rule))]
    if not shown:
        return {last: VALUES}
    alike = _alike(state, suit, [values[0] for values in shown.values()])
    if values := (yield from _one_of(state, last, suit, alike, rule)):
        shown[last] = values
    return shown


def _alike(state: CritsState, suit: Suit, known: list[int]) -> list[_Values]:
    """The values of one more die, grouped by which cards they would leave in the running."""
    groups: dict[tuple[bool, ...], list[int]] = {}
    for value in VALUES:
        values = (*known, value)
        best = best_values(suit, values, state.options.druid_ranks_cards)
        groups.setdefault(tuple(each in best for each in values), []).append(value)
    return list(groups.values())


def _one_of(
    state: CritsState, seat: int, suit: Suit, groups: Sequence[_Values], rule: str
) -> Choose[_Values]:
    choices: list[Choice[_Values]] = [Choice(span(g), g, key=f"from-{g[0]}") for g in groups]
    why: str = Phrase("Out: the card is off suit. A Bard always follows", "Out: off suit, no Bard")
    if suit is Suit.PALADIN:
        why = Phrase(
            "Out: off suit, or not on the leader's size of die", "Out: off suit or die size"
        )
    on_the_pad = len(choices) < len(KEYS)
    out = Choice("Out", (), Pad.OK if on_the_pad else None, key="out")
    choices = [*(keyed(choices) if on_the_pad else choices), out]
    question = f"{state.options.names[seat]}'s value?"
    return Choose(question, choices, key="judge.value", show=[Text(why)], rule=rule)


def _settle(state: CritsState, suit: Suit, values: dict[int, int], rule: str) -> Dialogue[Verdict]:
    options, order = state.options, [seat for seat in _order(state) if seat in values]
    best = best_values(suit, tuple(values.values()), options.druid_ranks_cards)
    tied = [seat for seat in order if values[seat] in best]
    dice, defender = dict.fromkeys(order, DICE[-1]), None

    if len(tied) > 1 and Suit.PALADIN in options.suits:
        choices: list[Choice[int | None]] = [
            *seats(options.names, sorted(tied)),
            Choice("Nobody", None, Pad.OK, key="nobody"),
        ]
        defender = yield from Choose(
            "Tied. Who Defended last?", choices, key="judge.defender", rule=rule
        )
    if len(tied) > 1 and defender is None and suit is not Suit.PALADIN:
        for seat in tied:
            fitting = [die for die in DICE if die >= values[seat]]
            dice[seat] = yield from asking.which_die(
                f"Tied. {options.names[seat]}'s die?", "judge.die", fitting, rule
            )
        tied = [seat for seat in tied if dice[seat] == max(dice[other] for other in tied)]
    # Without Rogues nobody can have Sneaked, so the order is known.
    if (
        len(tied) > 1
        and defender is None
        and (Suit.ROGUE in options.suits or not state.begun or state.played_out)
    ):
        later = seats(options.names, sorted(tied))
        last = yield from Choose("Tied. Who played last?", later, key="judge.last", rule=rule)
        order.sort(key=lambda seat: seat == last)

    plays = [Played(s, suit, Throw(dice[s], values[s]), s == defender) for s in order]
    return judge(suit, plays, options.druid_ranks_cards)
