"""A guided turn, which asks only for what moves ducats, and the final count."""

from collections.abc import Callable
from functools import partial

from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, seats
from companion.engine.referee import Errand, Outcome
from companion.engine.views import Part, Text
from companion.games.cadwallon import help, narration, rolls, rules
from companion.games.cadwallon import moves as m
from companion.games.cadwallon.box import bonus_prompt
from companion.games.cadwallon.components import GANG_SIZE, VALUABLES, Treasure
from companion.games.cadwallon.rolls import Asking

Script = Callable[[Asking], Dialogue[Outcome]]
_COUNT_KEYS = (Pad.OK, Pad.LEFT, Pad.UP, Pad.RIGHT, Pad.DOWN)


def follow(at: Asking, prompt: Choose[Move | Script]) -> Dialogue[Outcome]:
    """Ask for a move, or for the dialogue that leads to one."""
    answer = yield from prompt
    return answer if isinstance(answer, Move) else (yield from answer(at))


def rivals(at: Asking) -> list[int]:
    return [seat for seat in at.state.seats if seat != at.seat and seat not in at.state.out]


def turn(at: Asking) -> Dialogue[Outcome]:
    state, terms = at.state, at.terms
    choices: list[Choice[Move | Script]] = [
        Choice("End turn", m.End(), Pad.OK),
        Choice("More", _more, Pad.DOWN, tap="treasure=purse", detail="Purse, dice, leaving"),
        Choice("Chest +1", m.Open(), Pad.UP, tap="treasure", detail="Any chest but a purse"),
        *([Choice("Fight", _fight, Pad.LEFT)] if rivals(at) else []),
        Choice("Mission", _mission, Pad.RIGHT, tap="mission"),
    ]
    steps = ("Draw a card, move militia", "then spend 7 AP")
    show: list[Part] = [Text(line) for line in narration.news(state, terms) or steps]
    rule = f"{help.militia(terms)} {help.COSTS}"
    return follow(at, Choose(f"{at.name}'s turn", choices, show=show, rule=rule))


def _more(at: Asking) -> Dialogue[Outcome]:
    leaving = Choice("Leaving", _leaving, Pad.RIGHT, detail="A ducat chest, or the last one out")
    choices: list[Choice[Move | Script]] = [
        Choice("Purse", _purse, Pad.UP, tap="treasure"),
        Choice("Militia die", rolls.militia, Pad.DOWN),
        Choice("Lockpick die", rolls.lock, Pad.OK),
        *([Choice("Treasury", _treasury, Pad.LEFT)] if at.terms.has_treasury else []),
        *([leaving] if at.state.alarm else []),
    ]
    rule = f"{help.CHEST} {help.LEAVE}"
    return follow(at, Choose("What else?", choices, rule=rule))


def _purse(at: Asking) -> Dialogue[Outcome]:
    return m.Open(m.Purse((yield from rolls.purse(at))))


def _leaving(at: Asking) -> Dialogue[Outcome]:
    choices: list[Choice[Move | Script]] = [
        Choice("A ducat chest", _cash, Pad.UP, tap="treasure=chest"),
        Choice("The gang's last one", m.Out(), Pad.DOWN, detail="Ends its turns for good"),
    ]
    return follow(at, Choose("What gets out?", choices, rule=help.LEAVE))


def _cash(at: Asking) -> Dialogue[Outcome]:
    (die,) = yield from rolls.chests(at, 1)
    return m.Cash(die)


def _treasury(at: Asking) -> Dialogue[Outcome]:
    choices: list[Choice[Move | Script]] = [
        Choice("Robbed it", m.Robbed(), Pad.LEFT),
        Choice("Roll", _raid, Pad.OK),
    ]
    show = [Text(f"It holds {at.state.treasury} ducats"), Text(f"Roll {at.terms.mind} or less")]
    return follow(at, Choose("The Treasury", choices, show=show, rule=help.RAID))


def _raid(at: Asking) -> Dialogue[Outcome]:
    roll = yield from rolls.treasury(at)
    return (roll, m.Robbed()) if roll.face <= at.terms.mind else roll


def _fight(at: Asking) -> Dialogue[Outcome]:
    names, others = at.terms.names, rivals(at)
    payers: list[Choice[int | None]] = [*seats(names, sorted([at.seat, *others]))]
    payers.append(Choice("Roll the fight", None, Pad.OK))
    show = [Text("Nobody, if a treasure is taken instead")]
    loser = yield from Choose("Who loses 2 ducats?", payers, show=show, rule=help.FIGHT)
    if loser is None:
        attackers: list[Choice[Move | Script]] = [
            Choice("A thief", rolls.fight, Pad.OK),
            Choice("A militiaman", rolls.militia_fight, Pad.DOWN),
        ]
        return (yield from follow(at, Choose("Who attacks?", attackers, rule=help.FIGHT)))
    winners: list[Choice[int | None]] = [*seats(names, others if loser == at.seat else [at.seat])]
    if loser != at.seat:
        winners.append(Choice("The militia", None, Pad.OK))
    question = Choose(f"Who beat {names[loser]}?", winners, rule=help.FIGHT)
    return m.Forfeit(loser, (yield from question.unless_obvious()))


def _mission(at: Asking) -> Dialogue[Outcome]:
    bonus = yield from bonus_prompt(help.MISSION)
    choices = [
        Choice("Just 1", m.Fulfil(1, "alike", bonus), Pad.OK),
        Choice("2 alike", m.Fulfil(2, "alike", bonus), Pad.LEFT),
        Choice("3 alike", m.Fulfil(3, "alike", bonus), Pad.RIGHT),
        Choice("Red gems, 2 or more", m.Fulfil(2, "red", bonus), Pad.UP),
    ]
    move = yield from Choose("The gang carries?", choices, rule=help.MISSION)
    if move.kind == "red":
        count = yield from Number(
            "How many red gems?", 1, Treasure.RED.copies, 2, rule=help.MISSION
        )
        return m.Fulfil(count, "red", bonus)
    return move


def _how_many(question: str, most: int, note: str) -> Dialogue[int]:
    """One press for up to four. The same key is the same number all through the count."""
    last = len(_COUNT_KEYS) - 1
    choices = [
        Choice("4 or more" if n == last < most else str(n or "None"), n, key)
        for n, key in enumerate(_COUNT_KEYS[: most + 1])
    ]
    count = yield from Choose(
        question, choices, show=[Text(note)], rule=help.COUNT
    ).unless_obvious()
    if count == last < most:
        return (yield from Number(question, last, most, last, rule=help.COUNT))
    return count


def count(at: Asking) -> Dialogue[Outcome]:
    note = "Caught, or still inside"
    behind = yield from _how_many("How many left behind?", GANG_SIZE, note)
    treasures: list[Treasure] = []
    for kind in VALUABLES if behind < GANG_SIZE else ():
        question, most = f"How many {kind.plural}?", rules.unclaimed(at.state, kind)
        treasures += [kind] * (yield from _how_many(question, most, f"Carried out by {at.name}"))
    return m.Count(at.seat, tuple(treasures), m.Behind(behind) if behind else None)


def _sound_alarm(at: Asking) -> Dialogue[Outcome]:
    yield from ()
    return m.Alarm()


def _set_treasury(at: Asking) -> Dialogue[Outcome]:
    held, rule = at.state.treasury, "The Treasury starts at 4, and keeps what the militia wins."
    return m.Holds((yield from Number("The Treasury holds?", 0, 999, min(held, 999), rule=rule)))


def corrections(at: Asking) -> list[Errand]:
    """For what happened unseen, or by a card. Both levels offer them."""
    treasury = [Errand("Set the Treasury", partial(_set_treasury, at))] * at.terms.has_treasury
    return treasury + [Errand("Sound the alarm now", partial(_sound_alarm, at))] * (
        not at.state.alarm
    )
