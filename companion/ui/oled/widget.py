"""What the ways to answer with five keys have in common."""

from dataclasses import dataclass
from typing import Protocol

from companion.devices.keys import Press
from companion.ui.oled.canvas import Strip
from companion.ui.oled.style import Style


@dataclass(frozen=True)
class Option:
    label: str
    answer: object
    detail: str = ""
    cell: str | None = None


class Widget(Protocol):
    def press(self, press: Press) -> object | None:
        """The answer, once this press has given one."""

    def strips(self, style: Style, room: int) -> list[Strip]:
        """It may grow to `room` pixels, and takes its least if it is given none."""
