"""Judges one trick for a guided table. It asks for dice, Defends and order only to break a tie."""

from companion.engine.presenter import Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, seats
from companion.engine.views import Big, Part, Text
from companion.games.crits import moves, view, wording
from companion.games.crits.dialogues import asking
from companion.games.crits.judge import best_values, judge
from companion.games.crits.pieces import DICE, Suit, Throw
from companion.games.crits.state import Played, Tavern, Verdict


def judge_a_trick(state: Tavern) -> Dialogue[Outcome]:
    house = state.house
    suit = yield from Choose("Suit led?", asking.suit_choices(state), rule=wording.trick(house))
    rule = wording.trick(house, suit)
    running = yield from _running(state, suit, rule)
    if len(running) == 1:
        verdict = Verdict(running[0], "No other card counts")
    else:
        values = {}
        for seat in running:
            values[seat] = yield from Number(f"{house.names[seat]}'s value?", 1, 20, 5, rule=rule)
        verdict = yield from _settle(state, suit, values, rule)

    show: list[Part] = [Big(f"{house.names[verdict.winner]} wins"), Text(verdict.reason)]
    choices: list[Choice[Outcome]] = [Choice("Close", None, Pad.OK)]
    if state.begun and not state.played_out:
        count = Choice("Count it", moves.Trick(verdict.winner), Pad.OK)
        choices = [Choice("Close", None, Pad.LEFT), count]
    return (yield from Choose(view.aim(suit), choices, show=show, rule=rule))


def _running(state: Tavern, suit: Suit, rule: str) -> Dialogue[list[int]]:
    running = list(state.waiting or state.house.clockwise(0))
    why = (
        "Off suit, or on another die than the leader"
        if suit is Suit.PALADIN
        else "Bards always follow"
    )
    question = "Who is out?" if suit is Suit.PALADIN else "Who is off suit?"
    while len(running) > 1:
        nobody = "Nobody" if len(running) == len(state.parties) else "No more"
        choices: list[Choice[int | None]] = [
            *seats(state.house.names, sorted(running)),
            Choice(nobody, None, Pad.OK),
        ]
        out = yield from Choose(question, choices, show=[Text(why)], rule=rule)
        if out is None:
            break
        running.remove(out)
    return running


def _settle(state: Tavern, suit: Suit, values: dict[int, int], rule: str) -> Dialogue[Verdict]:
    house, order = state.house, list(values)
    best = best_values(suit, list(values.values()), house.druid_ranks_cards)
    tied = [seat for seat in order if values[seat] in best]
    dice, defender = dict.fromkeys(order, DICE[-1]), None

    if len(tied) > 1 and Suit.PALADIN in house.suits:
        choices: list[Choice[int | None]] = [
            *seats(house.names, sorted(tied)),
            Choice("Nobody", None, Pad.OK),
        ]
        defender = yield from Choose("Tied. Who Defended last?", choices, rule=rule)
    if len(tied) > 1 and defender is None and suit is not Suit.PALADIN:
        for seat in tied:
            fitting = [die for die in DICE if die >= values[seat]]
            dice[seat] = yield from asking.which_die(
                f"Tied. {house.names[seat]}'s die?", fitting, rule
            )
        tied = [seat for seat in tied if dice[seat] == max(dice[other] for other in tied)]
    # Without Rogues nobody can have Sneaked, so the order is known.
    if (
        len(tied) > 1
        and defender is None
        and (Suit.ROGUE in house.suits or not state.begun or state.played_out)
    ):
        later = seats(house.names, sorted(tied))
        last = yield from Choose("Tied. Who played last?", later, rule=rule)
        order.sort(key=lambda seat: seat == last)

    plays = [Played(s, suit, Throw(dice[s], values[s]), s == defender) for s in order]
    return judge(suit, plays, house.druid_ranks_cards)
