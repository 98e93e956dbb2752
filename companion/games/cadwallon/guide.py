"""A guided turn, which asks only for what moves ducats, and the final count."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.engine.moves import Move
from companion.engine.presenter import MenuAction, Outcome
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, seats
from companion.engine.views import Part, Text
from companion.games.cadwallon import help, narration, rolls, rules
from companion.games.cadwallon import moves as m
from companion.games.cadwallon.box import bonus_prompt
from companion.games.cadwallon.components import GANG_SIZE, VALUABLES, Treasure
from companion.games.cadwallon.rolls import Asking

Script = Callable[[Asking], Dialogue[Outcome]]
_FIGHT_KEYS = ((Pad.LEFT, Pad.UP), (Pad.RIGHT, Pad.DOWN))
_RIVAL_KEYS = (Pad.LEFT, Pad.RIGHT, Pad.UP)
_COUNT_KEYS = (Pad.OK, Pad.LEFT, Pad.UP, Pad.RIGHT, Pad.DOWN)


def follow(at: Asking, prompt: Choose[Move | Script]) -> Dialogue[Outcome]:
    """Ask for a move, or for the dialogue that leads to one."""
    answer = yield from prompt
    return answer if isinstance(answer, Move) else (yield from answer(at))


def rivals(at: Asking) -> list[int]:
    return [seat for seat in at.state.seats if seat != at.seat and seat not in at.state.out]


def turn(at: Asking) -> Dialogue[Outcome]:
    match at.state.turn.moves[-1:]:
        case (m.Fight("militia", result="lost"),):
            pass  # A thief who beats a militiaman takes nothing from him.
        case (m.Fight("militia"),) if rivals(at):
            return _fine(at)
        case (m.Fight() as fight,) if rivals(at):
            return _settle(at, fight)
    return _keys(at)


def _settle(at: Asking, fight: m.Fight) -> Dialogue[Outcome]:
    """A rolled fight names nobody, and with hidden totals a missed payment would not show."""
    won, names = fight.result == "won", at.terms.names
    choices: list[Choice[Move | Script]] = [Choice("No ducats", _keys, Pad.OK)]
    for rival, key in zip(rivals(at), _RIVAL_KEYS, strict=False):
        forfeit = m.Forfeit(rival, at.seat) if won else m.Forfeit(at.seat, rival)
        choices.append(Choice(f"{'From' if won else 'To'} {names[rival]}", forfeit, key))
    if won:
        choices.append(Choice("To the militia", _militia, Pad.DOWN))
    question = f"{at.name} {'takes' if won else 'pays'} 2 ducats?"
    return follow(at, Choose(question, choices, rule=help.FIGHT))


def _fine(at: Asking) -> Dialogue[Outcome]:
    choices: list[Choice[Move | Script]] = [Choice("Nobody", _keys, Pad.OK), *_beaten(at)]
    return follow(at, Choose("Who pays the militia?", choices, rule=help.militia(at.terms)))


def _keys(at: Asking) -> Dialogue[Outcome]:
    """The militia moves first, so it has the down key until something else happens."""
    state, terms = at.state, at.terms
    fulfilled = any(isinstance(move, m.Fulfil) for move in state.turn.moves)
    label, more = ("More", _more) if state.turn.begun else ("Militia", _militia)
    choices: list[Choice[Move | Script]] = [
        Choice("End turn", m.End(), Pad.OK),
        Choice(label, more, Pad.DOWN, tap="treasure=purse", detail="Dice, purse, Treasury"),
        Choice("Chest +1", m.Open(), Pad.UP, tap="treasure", detail="Any chest but a purse"),
        *([Choice("Fight", _fight, Pad.LEFT)] if rivals(at) else []),
        *([] if fulfilled else [Choice("Mission", _mission, Pad.RIGHT, tap="mission")]),
    ]
    steps = ("Draw a card, move militia", "then spend 7 AP")
    show: list[Part] = [Text(line) for line in narration.news(state, terms) or steps]
    rule = f"{help.militia(terms)} {help.COSTS}"
    return follow(at, Choose(f"{at.name}'s turn", choices, show=show, rule=rule))


def _beaten(at: Asking) -> list[Choice[Move | Script]]:
    keyed = zip(rivals(at), _RIVAL_KEYS, strict=False)
    return [Choice(at.terms.names[seat], m.Forfeit(seat), key) for seat, key in keyed]


def _militia(at: Asking) -> Dialogue[Outcome]:
    choices: list[Choice[Move | Script]] = [
        Choice("Roll his die", rolls.militia, Pad.OK),
        *_beaten(at),
        Choice("Purse, more", _more, Pad.DOWN, tap="purse=yes"),
    ]
    return follow(at, Choose("The militia beat?", choices, rule=help.militia(at.terms)))


def _more(at: Asking) -> Dialogue[Outcome]:
    leaving: list[Choice[Move | Script]] = [
        Choice("Chest out", _cash, Pad.RIGHT, detail="A ducat chest is carried out"),
        Choice("Gang is out", m.Out(), Pad.DOWN, detail="Nobody is left inside: no more turns"),
    ]
    choices: list[Choice[Move | Script]] = [
        Choice("Chest with a purse", _purse, Pad.UP, tap="purse"),
        Choice("Lockpick die", rolls.lock, Pad.OK),
        *([Choice("Treasury", _treasury, Pad.LEFT)] if at.terms.has_treasury else []),
        *(leaving if at.state.alarm else []),
    ]
    return follow(at, Choose("What else?", choices, rule=f"{help.CHEST} {help.LEAVE}"))


def _purse(at: Asking) -> Dialogue[Outcome]:
    return m.Open(m.Purse((yield from rolls.purse(at))))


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
    """The pad has room for winning and losing against two rivals."""
    names, others = at.terms.names, rivals(at)
    if len(others) > 2:
        others = [(yield from Choose("Against whom?", seats(names, others), rule=help.FIGHT))]
    choices: list[Choice[Move | Script]] = [Choice("Roll", _roll_fight, Pad.OK)]
    for rival, (won, lost) in zip(others, _FIGHT_KEYS, strict=False):
        choices.append(Choice(f"Beat {names[rival]}", m.Forfeit(rival, at.seat), won))
        choices.append(Choice(f"Lost to {names[rival]}", m.Forfeit(at.seat, rival), lost))
    return (yield from follow(at, Choose("A fight for 2 ducats?", choices, rule=help.FIGHT)))


def _roll_fight(at: Asking) -> Dialogue[Outcome]:
    attackers: list[Choice[Move | Script]] = [
        Choice("A thief", rolls.fight, Pad.OK),
        Choice("A militiaman", rolls.militia_fight, Pad.DOWN),
    ]
    return follow(at, Choose("Who attacks?", attackers, rule=help.FIGHT))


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


def _numbers(most: int) -> list[Choice[int | None]]:
    """The same key is the same number all through the count."""
    return [Choice(str(n or "None"), n, key) for n, key in enumerate(_COUNT_KEYS[: most + 1])]


def _carried_out(at: Asking, kind: Treasure) -> Dialogue[int | None]:
    """None if the gang has none of this kind, nor of any that is still to come."""
    most, last = rules.unclaimed(at.state, kind), len(_COUNT_KEYS) - 1
    question, choices = f"How many {kind.plural}?", _numbers(most)
    if most > last:
        choices[last] = replace(choices[last], label=f"{last} or more")
    elif 0 < most < last and kind is not VALUABLES[-1]:
        choices.append(Choice("No more loot", None, Pad.DOWN))
    show = [Text(f"Carried out by {at.name}")]
    count = yield from Choose(question, choices, show=show, rule=help.COUNT).unless_obvious()
    if count == last < most:
        return (yield from Number(question, last, most, last, rule=help.COUNT))
    return count


def count(at: Asking) -> Dialogue[Outcome]:
    show = [Text("Caught, or still inside")]
    behind = yield from Choose(
        "How many left behind?", _numbers(GANG_SIZE), show=show, rule=help.COUNT
    )
    treasures: list[Treasure] = []
    for kind in VALUABLES if behind != GANG_SIZE else ():
        if (carried := (yield from _carried_out(at, kind))) is None:
            break
        treasures += [kind] * carried
    return m.Count(at.seat, tuple(treasures), m.Behind(behind) if behind else None)


def _sound_alarm(at: Asking) -> Dialogue[Outcome]:
    yield from ()
    return m.Alarm()


def _set_treasury(at: Asking) -> Dialogue[Outcome]:
    held, rule = at.state.treasury, "The Treasury starts at 4, and keeps what the militia wins."
    return m.Holds((yield from Number("The Treasury holds?", 0, 999, min(held, 999), rule=rule)))


def corrections(at: Asking) -> list[MenuAction]:
    """For what happened unseen, or by a card."""
    state = at.state
    offers: tuple[tuple[str, Script, bool], ...] = (
        ("The militia", _militia, state.guided and state.turn.begun),
        ("Set the Treasury", _set_treasury, at.terms.has_treasury),
        ("Sound the alarm now", _sound_alarm, not state.alarm),
    )
    return [MenuAction(label, partial(script, at)) for label, script, fits in offers if fits]
