"""Any handful of dice, rolled by the companion or seen by a reader."""

import secrets
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from companion.engine.dice import POLYHEDRAL, SLIP, Die, Reading
from companion.engine.errors import Refusal
from companion.engine.game import dice_of
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.views import Big, Dice, Part, Rolled
from companion.table.screen import Command, Menu, Screen
from companion.table.table import Table

D100 = Die("d100", tuple(range(1, 101)))
COIN = Die("coin", ("heads", "tails"))
SLIP_DICE = 3
MOST_DICE = 20
ONE_THROW = 3.0
"""Seconds. Dice that a reader reports closer together than this were thrown together."""
PREFERENCE = "tools.dice"


@dataclass(frozen=True)
class Tray(Choose[object]):
    """Any prompt of this tool. A reader may put its dice here."""

    seen: tuple[Rolled, ...] = field(default=(), kw_only=True)
    seen_at: float = field(default=float("-inf"), kw_only=True)


@dataclass(frozen=True)
class Throw(Command):
    dice: tuple[Die, ...]
    count: int = 1
    """Which throw in a row it is. It shows, so that the same faces twice are seen to be new."""

    def run(self, screen: Screen) -> None:
        table = screen.table
        with suppress(Refusal):
            table.saves.prefer(PREFERENCE, [die.name for die in self.dice])
        rolled = tuple(Rolled(die, secrets.choice(die.faces)) for die in self.dice)
        screen.open(partial(_result, table, rolled, self.count))


def menu(table: Table) -> Menu:
    kinds, stored = _kinds(table), table.saves.preference(PREFERENCE)
    names = map(str, stored[:MOST_DICE]) if isinstance(stored, list) else ()
    last = tuple(kinds[name] for name in names if name in kinds)
    return Throw((yield from _pick(table, "Roll what?", last)))


def show(screen: Screen, readings: Sequence[Reading]) -> None:
    """A camera gives the whole tray at once, and other readers a die at a time."""
    table, tray = screen.table, screen.scene.prompt
    now = table.calendar.clock()
    rolled = tuple(Rolled(reading.die, reading.face) for reading in readings)
    if isinstance(tray, Tray) and len(rolled) == 1 and now - tray.seen_at < ONE_THROW:
        rolled = (*tray.seen, *rolled)
    screen.open(partial(_result, table, rolled[-MOST_DICE:], 0, now))


def _kinds(table: Table) -> dict[str, Die]:
    usual = {die.name: die for die in (*POLYHEDRAL, D100, COIN)}
    return usual | dice_of(table.games.values())


def _pick(
    table: Table, question: str, last: tuple[Die, ...] = (), start: str = ""
) -> Dialogue[tuple[Die, ...]]:
    handfuls = {
        name: (die,) * (SLIP_DICE if die == SLIP else 1) for name, die in _kinds(table).items()
    }
    choices = [
        Choice(Phrase("Slip Dice", short="Slip") if SLIP in dice else name, dice, key=name)
        for name, dice in handfuls.items()
    ]
    if last and last not in handfuls.values():
        choices.insert(0, Choice(Phrase(_named(last), short="Last"), last, key="last"))
    at = next((i for i, c in enumerate(choices) if c.value == last or c.key == start), 0)
    chosen = yield from Tray(question, choices, at, key="dice.pick")
    assert isinstance(chosen, tuple)
    return chosen


def _result(
    table: Table, rolled: tuple[Rolled, ...], count: int, seen_at: float = float("-inf")
) -> Menu:
    dice = tuple(each.die for each in rolled)
    choices = [Choice("Other", "other", Pad.LEFT), Choice("Again", "again", Pad.OK)]
    if len(dice) < MOST_DICE:
        choices.append(Choice(Phrase("Add a die", short="Add"), "add", Pad.RIGHT))
    title = Phrase(f"Roll {count}", spoken="") if count else "Your dice"
    shown = _faces(rolled)
    match (
        yield from Tray(title, choices, key="dice.rolled", show=shown, seen=rolled, seen_at=seen_at)
    ):
        case "other":
            return Throw((yield from _pick(table, "Roll what?")))
        case "add":
            more = yield from _pick(table, "Add what?", start=dice[-1].name)
            return Throw((*dice, *more)[:MOST_DICE])
    return Throw(dice, count + 1)


def _faces(rolled: tuple[Rolled, ...]) -> list[Part]:
    numbers = [each.face for each in rolled if isinstance(each.face, int)]
    if any(each.face is None for each in rolled):
        return [Dice(rolled), Big("Unsure")]
    if len(rolled) == 1:
        return [Dice(rolled), Big(Phrase(str(rolled[0].face).title(), spoken=""))]
    return [Dice(rolled), Big(f"Sum {sum(numbers)}")] if numbers else [Dice(rolled)]


def _named(dice: Sequence[Die]) -> str:
    """
    >>> _named([D100, COIN, D100])
    '2 d100 + coin'
    """
    counts = Counter(die.name for die in dice)
    return " + ".join(f"{count} {name}" if count > 1 else name for name, count in counts.items())
