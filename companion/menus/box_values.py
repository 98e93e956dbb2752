"""Changing the numbers that a box file holds, for an owner who has only the buttons."""

from companion.engine.game import Game
from companion.engine.prompts import Choice, Choose, Number
from companion.menus.commands import SetBoxValue
from companion.table.screen import Menu
from companion.table.table import Table


def games_with_numbers(table: Table) -> list[Game]:
    return [game for game in table.games.values() if any(f.numbers for f in game.box_fields)]


def menu(table: Table) -> Menu:
    games = [Choice(game.short_title, game, key=game.key) for game in games_with_numbers(table)]
    game = yield from Choose("Which box?", games, key="box.game").unless_obvious()
    box, fields = table.boxes.box(game.key), [f for f in game.box_fields if f.numbers]
    groups = [Choice(group, group) for group in dict.fromkeys(field.group for field in fields)]
    group = yield from Choose(game.title, groups, key="box.group", listed=True).unless_obvious()
    choices = [
        Choice(f"{f.label}: {box.get(f.key, '-')}", f, key=f.key)
        for f in fields
        if f.group == group
    ]
    field = yield from Choose(group, choices, key="box.field", listed=True)
    assert field.numbers
    low, high, now = field.numbers[0], field.numbers[-1], box.get(field.key)
    start = now if isinstance(now, int) else low
    value = yield from Number(f"{field.label}?", low, high, start, key="box.value")
    return SetBoxValue(game.key, field.key, value)
