"""What every menu is made of: a list of options, and the commands that several of them end in."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose
from companion.engine.views import Page
from companion.menus.sheets import with_open_teams
from companion.store.person import is_unnamed
from companion.table.pages import leaflet
from companion.table.screen import Command, Menu, Screen

# What the menus can end in. Each is plain data, which the table carries out on its own thread.


@dataclass(frozen=True)
class GoHome(Command):
    def run(self, screen: Screen) -> None:
        screen.table.go_home()


@dataclass(frozen=True)
class UndoEnding(Command):
    def run(self, screen: Screen) -> None:
        screen.undo(ending=True)


@dataclass(frozen=True)
class Redo(Command):
    def run(self, screen: Screen) -> None:
        screen.table.redo()


@dataclass(frozen=True)
class Resume(Command):
    save_id: int

    def run(self, screen: Screen) -> None:
        screen.resume(self.save_id)


@dataclass(frozen=True)
class Rematch(Command):
    """A table that played with no names takes any that have been given since."""

    save_id: int

    def run(self, screen: Screen) -> None:
        table = screen.table
        save = table.saves.load(self.save_id)
        setup = save.match.without_absentees().setup
        setup = replace(setup.with_latecomers(()), players=setup.players)  # All start together.
        if all(map(is_unnamed, setup.people)):
            bots = [setup.players[seat] for seat in sorted(setup.bots)]
            players = table.preferences.around(len(setup.players), setup.bots, bots)
            setup = replace(setup, players=players)
        table.begin(save.match.game, with_open_teams(setup), people=save.people)


@dataclass(frozen=True)
class Delete(Command):
    save_id: int

    def run(self, screen: Screen) -> None:
        table = screen.table
        table.saves.delete(self.save_id)
        table.refresh()
        screen.say("Deleted")


@dataclass(frozen=True)
class UseDice(Command):
    real: bool

    @property
    def label(self) -> str:
        return "Dice: real" if self.real else "Dice: companion's"

    def run(self, screen: Screen) -> None:
        table = screen.table
        table.use_real_dice(self.real)
        table.refresh(self.label)


# A menu of options. Each ends the menu at once, or leads on to a dialogue of its own.


Option = Choice[Command | Move | Callable[[], Menu]]


def options(title: str, entries: Iterable[Option], *, key: str) -> Menu:
    return taken(Choose(title, list(entries), key=key, listed=True))


def taken(question: Choose[Command | Move | Callable[[], Menu]]) -> Menu:
    chosen = yield from question
    return chosen if isinstance(chosen, Command | Move) else (yield from chosen())


def showing(*pages: Page) -> Callable[[], Menu]:
    return partial(leaflet, *pages)


def playing(move: Move) -> Menu:
    """A dialogue that asks nothing, for a move that was typed."""
    yield from ()
    return move
