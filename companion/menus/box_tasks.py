"""Telling the companion about a box a few values at a time, such as the names of its cards."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from companion.engine.box import BoxTask
from companion.engine.match import Match
from companion.engine.prompts import Choice, Choose, Pad
from companion.engine.views import Text
from companion.table.screen import Command, Menu, Screen
from companion.table.table import Table


@dataclass(frozen=True)
class Work(Command):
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
        return Work(self.game, self.task, self.then, values) if values else self.then


def missed(match: Match) -> list[BoxTask]:
    """Those that are not done, though this game needs them."""
    tasks = () if match.ledger.over else match.game.box_tasks
    return [t for t in tasks if t.missed(match.state) and not t.done(match.presenter.box)]


def on_resuming(match: Match) -> Callable[[], Menu] | None:
    return next((partial(offer, match.game.key, task) for task in missed(match)), None)


def offer(game: str, task: BoxTask, then: Command | None = None) -> Menu:
    choices = [Choice("Not now", False, Pad.OK), Choice("Yes", True, Pad.RIGHT)]
    asked = Choose(f"{task.label}?", choices, key="box.offer", show=[Text(task.about)])
    return Work(game, task, then) if (yield from asked) else then
