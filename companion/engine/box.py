"""What the owner has told the companion about their copy of a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion.engine.errors import Malformed
from companion.engine.names import check_text
from companion.engine.prompts import Dialogue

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

    def check(self, value: object) -> int | str:
        if self.numbers is None:
            if not isinstance(value, str):
                raise Malformed(f"{self.key} is a name, in quotes")
            return check_text(value, self.key)
        if type(value) is not int or value not in self.numbers:
            first, last = self.numbers[0], self.numbers[-1]
            raise Malformed(f"{self.key} is a whole number from {first} to {last}")
        return value


@dataclass(frozen=True)
class CardKind:
    """A kind of card that can be tagged. Its facts always include `key`, and are stored."""

    key: str
    label: str
    teach: Callable[[Box], Dialogue[Facts]]
    describe: Callable[[Facts, Box], str]
