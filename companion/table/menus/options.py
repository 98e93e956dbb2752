"""A menu of options, each leading on to a dialogue of its own."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from companion.engine.moves import Move
from companion.engine.prompts import Choice, Choose
from companion.table.frames import Action, Menu


@dataclass(frozen=True)
class Extra:
    """An entry that a front end or a reader adds to the Device menu."""

    label: str
    script: Callable[[], Menu]
    local: bool = False


def doing(action: Action) -> Callable[[], Menu]:
    """An option that asks nothing more."""

    def script() -> Menu:
        yield from ()
        return action

    return script


def playing(move: Move) -> Menu:
    yield from ()
    return move


def options(title: str, entries: Iterable[Choice[Callable[[], Menu]]]) -> Menu:
    script = yield from Choose(title, list(entries), listed=True)
    return (yield from script())
