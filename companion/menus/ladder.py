"""The ladder: a lone player's next challenge in each game."""

from functools import partial

from companion.engine.game import Game
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Pad
from companion.engine.views import Text
from companion.menus.commands import Option
from companion.menus.new_game import GetReady
from companion.table.ladder import rung_of, setup_for
from companion.table.screen import Menu
from companion.table.table import Table

RULE = (
    "A win offers the next rung, and two losses offer the one below. "
    "A coached or assisted game does not climb."
)


def games(table: Table) -> list[Game]:
    return [game for game in table.games.values() if game.ladder]


def menu(table: Table) -> Menu:
    people = [Choice(name, name, tap=f"player={name}") for name in table.preferences.players]
    name = table.preferences.seated(1)[0]
    if len(people) > 1:
        name = yield from Choose("Whose ladder?", people, key="ladder.player", listed=True)
    choices = [
        Choice(g.short_title, g, key=g.key, detail=f"rung {rung_of(table.saves, g, name)}")
        for g in games(table)
    ]
    game = yield from Choose("Ladder: play alone", choices, key="ladder.game", listed=True)
    return (yield from offer(table, game, name))


def next_rung(table: Table, game: Game, name: str, pad: Pad | None = None) -> Option:
    number = rung_of(table.saves, game, name)
    full = f"{game.short_title} ladder, rung {number}"
    label = Phrase(full, short=f"Rung {number}" if pad else f"{game.short_title} rung {number}")
    return Choice(label, partial(offer, table, game, name), pad, key="rung")


def offer(table: Table, game: Game, name: str) -> Menu:
    number = reached = rung_of(table.saves, game, name)
    choices = [
        Choice("Play", True, Pad.OK, key="play"),
        Choice(Phrase("Another rung", short="Others"), False, Pad.LEFT, key="others"),
    ]
    while True:
        title, about = f"Rung {number} of {len(game.ladder)}", Text(game.ladder[number - 1].about)
        if (yield from Choose(title, choices, key="ladder.rung", show=[about], rule=RULE)):
            return GetReady(game, setup_for(game, number, name, table.preferences.setup(game)))
        rungs = [
            Choice(
                Phrase(f"Rung {n}: {rung.about}", short=f"Rung {n}"),
                n,
                detail="yours" if n == reached else "",
            )
            for n, rung in enumerate(game.ladder, 1)
        ]
        number = yield from Choose("Which rung?", rungs, number - 1, key="ladder.all", listed=True)
