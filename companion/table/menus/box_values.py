"""Changing the numbers that a box file holds, for an owner who has only the buttons."""

from functools import partial
from typing import TYPE_CHECKING

from companion.engine.game import Game
from companion.engine.prompts import Choice, Choose, Number
from companion.table.frames import Menu

if TYPE_CHECKING:
    from companion.table.table import Table


def games_with_numbers(table: "Table") -> list[Game]:
    return [game for game in table.games.values() if any(f.numbers for f in game.box_fields)]


def menu(table: "Table") -> Menu:
    games = [Choice(game.short_title, game) for game in games_with_numbers(table)]
    game = yield from Choose("Which box?", games).unless_obvious()
    box, fields = table.boxes.box(game.key), [f for f in game.box_fields if f.numbers]
    groups = [Choice(group, group) for group in dict.fromkeys(field.group for field in fields)]
    group = yield from Choose(game.title, groups, listed=True).unless_obvious()
    choices = [Choice(f"{f.label}: {box.get(f.key, '-')}", f) for f in fields if f.group == group]
    field = yield from Choose(group, choices, listed=True)
    assert field.numbers
    low, high, now = field.numbers[0], field.numbers[-1], box.get(field.key)
    value = yield from Number(f"{field.label}?", low, high, now if isinstance(now, int) else low)
    return partial(_keep, table, game, field.key, value)


def _keep(table: "Table", game: Game, key: str, value: int) -> None:
    table.boxes.update(game.key, {key: value})
    table.refresh("Kept in the box file")
