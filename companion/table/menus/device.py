"""The Device menu: dice, tags, and whatever the attached parts add."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.engine.prompts import Choice, Choose, Dialogue
from companion.engine.views import Page, Text
from companion.table.frames import Menu, read_out
from companion.table.menus import box_values, tags
from companion.table.menus.options import options

if TYPE_CHECKING:
    from companion.table.table import Table


def menu(table: "Table") -> Menu:
    entries: list[Choice[Callable[[], Menu]]] = [
        Choice(dice_label(table.habits.real_dice), partial(_dice, table)),
        Choice("Card tags", partial(tags.menu, table)),
    ]
    if box_values.games_with_numbers(table):
        entries.append(Choice("Box values", partial(box_values.menu, table)))
    entries += [Choice(extra.label, extra.script, local=extra.local) for extra in table.extras]
    return (yield from options("Device", entries))


def address(find: Callable[[], Sequence[str]]) -> Menu:
    urls = [Text(url) for url in find()] or [Text("The box is on no network.")]
    return (yield from read_out([Page("Address", tuple(urls))], "Close"))


def shut_down(table: "Table", power_off: Callable[[], None]) -> Menu:
    def now() -> None:
        power_off()
        table.close_menus("Shutting down. Unplug when the green light stops.")

    yield from ()
    return now


def dice_label(real: bool) -> str:
    return "Dice: real" if real else "Dice: companion's"


def whose_dice() -> Dialogue[bool]:
    about = Text("Enter real dice on the buttons, or let a reader see them.")
    choices = [Choice("Companion", False), Choice("Real dice", True)]
    return (yield from Choose("Who rolls?", choices, show=[about]))


def _dice(table: "Table") -> Menu:
    return partial(use_real_dice, table, (yield from whose_dice()))


def use_real_dice(table: "Table", real: bool) -> None:
    table.habits.use_real_dice(real)
    table.refresh(dice_label(real))
