"""The dice of both levels. Each roll hashes the round, the turn and how many like it came first."""

from dataclasses import dataclass

from companion.engine.box import Box
from companion.engine.dice import D6
from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, Roll, seats
from companion.engine.views import Rows, Text
from companion.games.cadwallon import help
from companion.games.cadwallon import moves as m
from companion.games.cadwallon.box import MILITIA_COMBAT
from companion.games.cadwallon.state import City
from companion.games.cadwallon.terms import LIMITS, Terms

Strength = tuple[int, int]
"""A fighter's dice, and the bonus on the best of them."""
_BOX_DICE = LIMITS["combat"][-1]
_MOST_BONUS = 6


@dataclass(frozen=True)
class Asking:
    """Everything that a dialogue draws on."""

    state: City
    terms: Terms
    box: Box

    @property
    def seat(self) -> int:
        return self.state.ledger.turn

    @property
    def name(self) -> str:
        return self.terms.names[self.seat]


def _rolled_for(move: Move) -> str | None:
    match move:
        case m.Card(deed):
            return _rolled_for(deed)
        case m.DieRoll(purpose):
            return purpose
        case m.Fight():
            return "fight"
        case m.Pick(purse=int()) | m.Bash(purse=int()) | m.Open(m.Purse()):
            return "purse"
        case m.Cash() | m.Leave(dice=(_, *_)):
            return "chest"
    return None


def _purpose(at: Asking, what: str) -> tuple[object, ...]:
    earlier = sum(_rolled_for(move) == what for move in at.state.turn.moves)
    return (what, at.state.ledger.round, at.seat, earlier)


def first_player(at: Asking) -> Dialogue[tuple[Move, ...]]:
    names = at.terms.names
    choices: list[Choice[int | None]] = [*seats(names), Choice("Roll for it", None, Pad.OK)]
    if (seat := (yield from Choose("Who starts?", choices, rule=help.FIRST))) is not None:
        return (m.First(seat),)
    rolls: list[m.FirstRoll] = []
    tied = list(at.state.seats)
    while len(tied) > 1:
        totals = {}
        for seat in tied:
            purpose = ("first", seat, sum(roll.seat == seat for roll in rolls))
            roll = Roll(f"{names[seat]} rolls", (D6, D6), purpose, rule=help.FIRST)
            one, other = yield from roll.numbers()
            rolls.append(m.FirstRoll(seat, (one, other)))
            totals[seat] = one + other
        tied = [seat for seat in tied if totals[seat] == max(totals.values())]
    return (*rolls, m.First(tied[0]))


def _die(at: Asking, question: str, what: str, rule: str) -> Dialogue[int]:
    (face,) = yield from Roll(question, (D6,), _purpose(at, what), rule=rule).numbers()
    return face


def militia(at: Asking) -> Dialogue[m.DieRoll]:
    face = yield from _die(at, "Militia die", "militia", help.militia(at.terms))
    return m.DieRoll("militia", face)


def lock(at: Asking) -> Dialogue[m.DieRoll]:
    return m.DieRoll("lock", (yield from _die(at, "Lockpick", "lock", help.CHEST)))


def treasury(at: Asking) -> Dialogue[m.DieRoll]:
    return m.DieRoll("treasury", (yield from _die(at, "Treasury", "treasury", help.RAID)))


def purse(at: Asking) -> Dialogue[int]:
    return _die(at, "The purse", "purse", help.CHEST)


def chests(at: Asking, count: int) -> Dialogue[tuple[int, ...]]:
    if not count:
        return ()
    roll = Roll("Ducat chest", (D6,) * count, _purpose(at, "chest"), rule=help.LEAVE)
    return (yield from roll.numbers())


def strengths(
    at: Asking, attack_dice: int | None = None, most: int = _BOX_DICE
) -> Dialogue[tuple[Strength, Strength]]:
    """One press for a plain fight, and one more for each common modifier."""
    values = [attack_dice or at.terms.combat, 0, at.terms.combat, 0]
    labels = ("Attacker's dice", "Attacker's bonus", "Defender's dice", "Defender's bonus")
    while True:
        choices: list[Choice[int | str]] = [Choice("Go", "go", Pad.OK)]
        if values[1] < _MOST_BONUS:
            choices.append(Choice("Attack +1", 1, Pad.LEFT))
        if values[3] < _MOST_BONUS:
            choices.append(Choice("Defend +1", 3, Pad.RIGHT))
        choices.append(Choice("Other dice", "other", Pad.DOWN))
        rows = (("Attacker", _strength(*values[:2])), ("Defender", _strength(*values[2:])))
        answer = yield from Choose("Cards or skills?", choices, show=[Rows(rows)], rule=help.FIGHT)
        if isinstance(answer, int):
            values[answer] += 1
            continue
        for index, label in enumerate(labels if answer == "other" else ()):
            low, high = (-_MOST_BONUS, _MOST_BONUS) if index % 2 else (1, most)
            values[index] = yield from Number(
                f"{label}?", low, high, values[index], rule=help.FIGHT
            )
        return (values[0], values[1]), (values[2], values[3])


def _strength(dice: int, bonus: int) -> str:
    return f"{dice} {'die' if dice == 1 else 'dice'}" + f" {bonus:+}" * bool(bonus)


def fight(
    at: Asking, fighters: m.Fighters = None, attack_dice: int | None = None
) -> Dialogue[m.Fight]:
    both = yield from strengths(at, attack_dice)
    sides = []
    for who, (dice, bonus) in zip(("Attacker", "Defender"), both, strict=True):
        roll = Roll(f"{who}'s dice", (D6,) * dice, (*_purpose(at, "fight"), who), rule=help.FIGHT)
        sides.append(m.Side((yield from roll.numbers()), m.Plus(bonus) if bonus else None))
    return m.Fight(fighters, *sides)


def militia_fight(at: Asking) -> Dialogue[m.Fight]:
    dice = yield from Number(
        "A militiaman's Combat?",
        1,
        _BOX_DICE,
        at.terms.combat,
        show=[Text("Asked only once")],
        rule=help.militia(at.terms),
        remember=MILITIA_COMBAT,
    )
    return (yield from fight(at, "militia", dice))
