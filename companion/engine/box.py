"""What the owner has told the companion about their copy of a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion.engine.ledger import State
from companion.engine.names import check_text
from companion.engine.prompts import Dialogue
from companion.engine.setup import Setup

Box = Mapping[str, int | str]
"""The box file's values by their dotted TOML keys, such as "majorities.noble"."""

Facts = Mapping[str, str]
"""What a tagged card is, such as {"fence": "noble", "prestige": "3"}."""


@dataclass(frozen=True)
class BoxField:
    """One value that a box file may hold: a number within `numbers`, or else a name."""

    key: str
    label: str
    group: str
    numbers: range | None = None
    suggestions: tuple[str, ...] = ()
    listed: bool = True
    """False for one that only holds a BoxTask's place, which no form offers."""

    @property
    def title(self) -> str:
        """What a player knows it by. Labels repeat from group to group."""
        return f"{self.label} ({self.group})"

    def check(self, value: object, called: str | None = None) -> int | str:
        """The value, tidied. A refusal names it by its key, unless it is `called` otherwise."""
        from companion.engine.checking import check, one_of  # Slow to import.

        called = called or self.key
        if self.numbers is None:
            return check_text(check(value, str, called), called)
        number: int = check(value, one_of(self.numbers), called)
        return number


@dataclass(frozen=True)
class CardKind:
    """A kind of card that can be tagged. Its facts always include `key`, and are stored."""

    key: str
    label: str
    teach: Callable[[Box], Dialogue[Facts]]
    describe: Callable[[Facts, Box], str]


@dataclass(frozen=True)
class BoxTask:
    """Something that the owner tells the companion once, in several steps, such as names."""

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
