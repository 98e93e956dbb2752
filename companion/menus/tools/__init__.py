"""What is useful beside any game: the score pad, dice, who starts, and a turn timer."""

from functools import partial

from companion.engine.prompts import Choice
from companion.menus import new_game
from companion.menus.options import Option, options
from companion.menus.tools import dice, timer, who_starts
from companion.table.screen import Menu
from companion.table.table import Table


def entry(table: Table) -> Option:
    return Choice(
        "Dice and timer" if table.save else "Pad, dice and timer", partial(menu, table), key="tools"
    )


def menu(table: Table) -> Menu:
    entries: list[Option] = [
        Choice("Dice", partial(dice.menu, table), key="dice"),
        Choice("Who starts", partial(who_starts.menu, table), key="who-starts"),
        Choice("Turn timer", partial(timer.menu, table), key="timer"),
    ]
    entries[:0] = [
        Choice(game.title, partial(new_game.set_up, table, game), key=game.key)
        for game in table.games.values()
        if game.sheets and not table.save
    ]
    return options("Beside any game", entries, key="tools")
