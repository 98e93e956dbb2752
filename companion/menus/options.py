"""A menu of options. Each ends the menu at once, or leads on to a dialogue of its own."""

from collections.abc import Callable, Iterable
from functools import partial

from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose
from companion.engine.views import Page
from companion.table.pages import leaflet
from companion.table.screen import Command, Menu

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
