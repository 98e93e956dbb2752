"""Something that the owner tells the companion once, in several steps, such as a box's names."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion.engine.box import Box
from companion.engine.ledger import State
from companion.engine.prompts import Dialogue
from companion.engine.setup import Setup


@dataclass(frozen=True)
class BoxTask:
    key: str
    label: str
    about: str
    """What it is good for, in a sentence."""
    next: Callable[[Box], Dialogue[Mapping[str, int | str | None]]]
    """Asks for the next few values, which are kept at once. With none, the task is left for now."""
    done: Callable[[Box], bool]
    offered: Callable[[Setup], bool] = lambda setup: True
    """Whether a new game with this set-up offers it, as long as it is not done."""
    missed: Callable[[State], bool] = lambda state: False
    """Whether a game that is under way, such as an imported one, is hard to play without it."""
