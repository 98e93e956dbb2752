"""The end of a game: its sums, who won, and a rematch or the ladder."""

from companion.engine import sight
from companion.engine.prompts import Choice, Choose, Pad
from companion.menus import ladder
from companion.menus.commands import GoHome, Rematch
from companion.menus.options import Option, taken
from companion.store.save import Save
from companion.table.pages import read_out
from companion.table.screen import Menu
from companion.table.table import Table


def menu(table: Table, save: Save) -> Menu:
    match = save.match
    yield from read_out(match.presenter.result(match.state))
    page = sight.standings(match)
    choices: list[Option] = [
        Choice("Home", GoHome(), Pad.LEFT, key="home"),
        Choice("Rematch", Rematch(save.id), Pad.RIGHT, key="rematch"),
    ]
    if match.game.ladder and len(people := match.setup.people) == 1:
        choices.append(ladder.next_rung(table, match.game, people[0], Pad.UP))
    return (yield from taken(Choose(page.title, choices, key=page.key, show=page.parts)))
