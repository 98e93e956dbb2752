"""Judges one trick for a guided table. It asks for dice, Defends and order only to break a tie."""

from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, seats
from companion.engine.views import Big, Part, Text
from companion.games.crits import help, moves
from companion.games.crits.components import DICE, Suit, Throw
from companion.games.crits.dialogues import asking
from companion.games.crits.rules.judge import best_values, judge
from companion.games.crits.state import CritsState, Played, Verdict
from companion.games.crits.views import table


def judge_a_trick(state: CritsState) -> Dialogue[Outcome]:
    options = state.options
    suit = yield from Choose(
        "Suit led?", asking.suit_choices(state), key="judge.suit", rule=help.trick(options)
    )
    rule = help.trick(options, suit)
    running = yield from _running(state, suit, rule)
    if len(running) == 1:
        verdict = Verdict(running[0], "No other card counts")
    else:
        values = {}
        for seat in running:
            question = f"{options.names[seat]}'s value?"
            values[seat] = yield from Number(question, 1, 20, 5, key="judge.value", rule=rule)
        verdict = yield from _settle(state, suit, values, rule)

    show: list[Part] = [Big(f"{options.names[verdict.winner]} wins"), Text(verdict.reason)]
    choices: list[Choice[Outcome]] = [Choice("Close", None, Pad.OK, key="close")]
    if state.begun and not state.played_out:
        count = Choice("Count it", moves.Trick(verdict.winner), Pad.OK, key="count")
        choices = [Choice("Close", None, Pad.LEFT, key="close"), count]
    return (yield from Choose(table.aim(suit), choices, key="judge.verdict", show=show, rule=rule))


def _running(state: CritsState, suit: Suit, rule: str) -> Dialogue[list[int]]:
    running = list(state.waiting or state.options.clockwise[0])
    why = (
        "Off suit, or on another die than the leader"
        if suit is Suit.PALADIN
        else "Bards always follow"
    )
    question = "Who is out?" if suit is Suit.PALADIN else "Who is off suit?"
    while len(running) > 1:
        nobody = "Nobody" if len(running) == len(state.seats) else "No more"
        choices: list[Choice[int | None]] = [
            *seats(state.options.names, sorted(running)),
            Choice(nobody, None, Pad.OK, key="nobody"),
        ]
        out = yield from Choose(question, choices, key="judge.out", show=[Text(why)], rule=rule)
        if out is None:
            break
        running.remove(out)
    return running


def _settle(state: CritsState, suit: Suit, values: dict[int, int], rule: str) -> Dialogue[Verdict]:
    options, order = state.options, list(values)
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
