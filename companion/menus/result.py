"""The end of a game: its sums, who won, and a rematch."""

from companion.engine import sight
from companion.engine.prompts import Choice, Choose, Pad
from companion.menus.commands import GoHome, Rematch
from companion.store.saves.save import Save
from companion.table.pages import read_out
from companion.table.writer import Command, Menu


def menu(save: Save) -> Menu:
    yield from read_out(save.match.presenter.result(save.match.state))
    page = sight.standings(save.match)
    choices: list[Choice[Command]] = [
        Choice("Home", GoHome(), Pad.LEFT, key="home"),
        Choice("Rematch", Rematch(save.id), Pad.RIGHT, key="rematch"),
    ]
    return (yield from Choose(page.title, choices, key=page.key, show=page.parts))
