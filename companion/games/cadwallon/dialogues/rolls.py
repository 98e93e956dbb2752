"""The dice of both tracks.

A roll's purpose is its kind, the round, the turn and how many like it came first in that turn.
So undoing and playing something else first does not change it.
"""

from dataclasses import dataclass
from functools import partial

from companion.engine.dice import D6
from companion.engine.frozen import evolve
from companion.engine.moves import Move
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, Roll, seats
from companion.engine.views import Rows, Text
from companion.games.cadwallon import help, moves
from companion.games.cadwallon.dialogues.context import Context
from companion.games.cadwallon.options import LIMITS, MILITIA_COMBAT

_BOX_DICE = LIMITS["combat"][-1]
_MOST_BONUS = 6


@dataclass(frozen=True)
class Strength:
    """A fighter's dice, and the bonus on the best of them."""

    dice: int
    bonus: int = 0

    def __str__(self) -> str:
        dice = "1 die" if self.dice == 1 else f"{self.dice} dice"
        return f"{dice} {self.bonus:+}" if self.bonus else dice


def _rolled_for(move: Move) -> str | None:
    match move:
        case moves.Card(activity):
            return _rolled_for(activity)
        case moves.DieRoll(purpose):
            return purpose
        case moves.Fight():
            return "fight"
        case moves.Pick(purse=int()) | moves.Bash(purse=int()) | moves.Open(moves.Purse()):
            return "purse"
        case moves.Cash() | moves.Leave(dice=(_, *_)):
            return "chest"
    return None


def _purpose(context: Context, what: str) -> tuple[object, ...]:
    earlier = sum(_rolled_for(move) == what for move in context.state.turn.moves)
    return (what, context.state.ledger.round, context.seat, earlier)


def first_player(context: Context) -> Dialogue[tuple[Move, ...]]:
    players = context.players
    choices: list[Choice[int | None]] = [
        *seats(players),
        Choice("Roll for it", None, Pad.OK, key="roll"),
    ]
    seat = yield from Choose("Who starts?", choices, rule=help.FIRST, key="first.seat")
    if seat is not None:
        return (moves.First(seat),)
    rolls: list[moves.FirstRoll] = []
    tied = list(context.state.seats)
    while len(tied) > 1:
        totals = {}
        for seat in tied:
            purpose = ("first", seat, sum(roll.seat == seat for roll in rolls))
            roll = Roll(
                f"{players[seat]} rolls", (D6, D6), purpose, rule=help.FIRST, key="roll.first"
            )
            one, other = yield from roll.numbers()
            rolls.append(moves.FirstRoll(seat, (one, other)))
            totals[seat] = one + other
        tied = [seat for seat in tied if totals[seat] == max(totals.values())]
    return (*rolls, moves.First(tied[0]))


def _die(context: Context, question: str, what: str, rule: str) -> Dialogue[int]:
    roll = Roll(question, (D6,), _purpose(context, what), rule=rule, key=f"roll.{what}")
    (face,) = yield from roll.numbers()
    return face


def militia(context: Context) -> Dialogue[moves.DieRoll]:
    rule = help.militia(context.options)
    face = yield from _die(context, "Roll the militia's die", "militia", rule)
    return moves.DieRoll("militia", face)


def lock(context: Context) -> Dialogue[moves.DieRoll]:
    face = yield from _die(context, "Roll for the lock", "lock", help.CHEST)
    return moves.DieRoll("lock", face)


def treasury(context: Context) -> Dialogue[moves.DieRoll]:
    face = yield from _die(context, "Roll for the Treasury", "treasury", help.RAID)
    return moves.DieRoll("treasury", face)


def purse(context: Context) -> Dialogue[int]:
    return _die(context, "Roll for the purse", "purse", help.CHEST)


def chests(context: Context, count: int) -> Dialogue[tuple[int, ...]]:
    if not count:
        return ()
    roll = Roll(
        "Roll for the ducat chest",
        (D6,) * count,
        _purpose(context, "chest"),
        rule=help.LEAVE,
        key="roll.chest",
    )
    return (yield from roll.numbers())


def strengths(
    context: Context, attack_dice: int | None = None, most: int = _BOX_DICE
) -> Dialogue[tuple[Strength, Strength]]:
    """One press for a plain fight, and one more for each common modifier."""
    attack = Strength(attack_dice or context.options.combat)
    defence = Strength(context.options.combat)
    question = Phrase("Does a card or a skill change the fight?", "Cards or skills?")
    while True:
        choices = [Choice("Go", "go", Pad.OK)]
        if attack.bonus < _MOST_BONUS:
            choices.append(Choice(Phrase("Attacker +1", "Attack +1"), "attack", Pad.LEFT))
        if defence.bonus < _MOST_BONUS:
            choices.append(Choice(Phrase("Defender +1", "Defend +1"), "defend", Pad.RIGHT))
        choices.append(Choice("Other dice", "other", Pad.DOWN))
        show = [Rows((("Attacker", str(attack)), ("Defender", str(defence))))]
        prompt = Choose(question, choices, key="fight.modifiers", show=show, rule=help.FIGHT)
        match (yield from prompt):
            case "attack":
                attack = evolve(attack, bonus=attack.bonus + 1)
            case "defend":
                defence = evolve(defence, bonus=defence.bonus + 1)
            case "other":
                attack = yield from _any_strength("Attacker", attack, most)
                return attack, (yield from _any_strength("Defender", defence, most))
            case _:
                return attack, defence


def _any_strength(who: str, start: Strength, most: int) -> Dialogue[Strength]:
    number = partial(Number, rule=help.FIGHT)
    question = Phrase(f"How many dice does the {who.lower()} roll?", f"{who}'s dice?")
    dice = yield from number(question, 1, most, start.dice, key="fight.dice")
    question = Phrase(f"What is the {who.lower()}'s bonus?", f"{who}'s bonus?")
    bonus = yield from number(question, -_MOST_BONUS, _MOST_BONUS, start.bonus, key="fight.bonus")
    return Strength(dice, bonus)


def fight(
    context: Context, fighters: moves.Fighters = None, attack_dice: int | None = None
) -> Dialogue[moves.Fight]:
    both = yield from strengths(context, attack_dice)
    sides = []
    for who, side in zip(("Attacker", "Defender"), both, strict=True):
        roll = Roll(
            f"{who}'s dice",
            (D6,) * side.dice,
            (*_purpose(context, "fight"), who),
            rule=help.FIGHT,
            key="roll.fight",
        )
        plus = moves.Plus(side.bonus) if side.bonus else None
        sides.append(moves.Side((yield from roll.numbers()), plus))
    return moves.Fight(fighters, *sides)


def militia_fight(context: Context) -> Dialogue[moves.Fight]:
    dice = yield from Number(
        Phrase("What is a militiaman's Combat?", "A militiaman's Combat?"),
        1,
        _BOX_DICE,
        context.options.combat,
        show=[Text("Asked only once")],
        rule=help.militia(context.options),
        remember=MILITIA_COMBAT,
        key="militia.combat",
    )
    return (yield from fight(context, "militia", dice))
