"""Telling the companion about a box: a task of several steps, or one value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from companion.engine.box import BoxTask
from companion.engine.game import Game
from companion.engine.match import Match
from companion.engine.prompts import Choice, Choose, Number, Pad
from companion.engine.views import Text
from companion.table.screen import Command, Menu, Screen
from companion.table.table import Table


@dataclass(frozen=True)
class DoTask(Command):
    """Keep what has just been given, and go on. Nothing is lost by leaving at any point."""

    game: str
    task: BoxTask
    then: Command | None = None
    values: Mapping[str, int | str | None] | None = None

    def run(self, screen: Screen) -> None:
        table = screen.table
        if self.values:
            table.boxes.update(self.game, self.values)
        if self.values is None or not self.task.done(table.boxes.box(self.game)):
            if self.values:
                table.refresh()
            return screen.open(partial(self._next, table), game=self.game)
        table.refresh()
        screen.say("Kept in the box file")
        return self.then.run(screen) if self.then else None

    def _next(self, table: Table) -> Menu:
        values = yield from self.task.next(table.boxes.box(self.game))
        return DoTask(self.game, self.task, self.then, values) if values else self.then


def missed(match: Match) -> list[BoxTask]:
    """Those that are not done, though this game needs them."""
    tasks = () if match.ledger.over else match.game.box_tasks
    return [t for t in tasks if t.missed(match.state) and not t.done(match.presenter.box)]


def on_resuming(match: Match) -> Callable[[], Menu] | None:
    return next((partial(offer, match.game.key, task) for task in missed(match)), None)


def offer(game: str, task: BoxTask, then: Command | None = None) -> Menu:
    choices = [Choice("Not now", False, Pad.OK), Choice("Yes", True, Pad.RIGHT)]
    asked = Choose(f"{task.label}?", choices, key="box.offer", show=[Text(task.about)])
    return DoTask(game, task, then) if (yield from asked) else then


# Changing the numbers that a box file holds, for an owner who has only the buttons.


def games_with_numbers(table: Table) -> list[Game]:
    return [game for game in table.games.values() if any(f.numbers for f in game.box_fields)]


def values_menu(table: Table) -> Menu:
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


@dataclass(frozen=True)
class SetBoxValue(Command):
    game: str
    key: str
    value: int

    def run(self, screen: Screen) -> None:
        table = screen.table
        table.boxes.update(self.game, {self.key: self.value})
        table.refresh()
        screen.say("Kept in the box file")
