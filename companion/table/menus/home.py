"""The first screen."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.engine.prompts import Choice
from companion.table.frames import Menu
from companion.table.menus import device, history, new_game
from companion.table.menus.options import doing, options

if TYPE_CHECKING:
    from companion.table.table import Table


def menu(table: "Table") -> Menu:
    entries: list[Choice[Callable[[], Menu]]] = []
    recent = table.saves.summaries(limit=1)
    unfinished = table.saves.summaries(over=False, limit=2)
    if recent and recent[0].over:
        again = partial(new_game.rematch_of, table, recent[0].id)
        entries.append(Choice(f"Rematch {table.games[recent[0].game].short_title}", doing(again)))
    if unfinished:
        label = f"Resume {table.games[unfinished[0].game].short_title}"
        resume = doing(partial(table.resume, unfinished[0].id))
        entries.append(Choice(label, resume, detail=unfinished[0].status))
    entries.append(Choice("New game", partial(new_game.menu, table)))
    if len(unfinished) > 1:
        entries.append(Choice("Unfinished games", partial(history.unfinished, table)))
    if recent:
        entries.append(Choice("History", partial(history.menu, table)))
    entries.append(Choice("Device", partial(device.menu, table)))
    return (yield from options("Home", entries))
