"""How roomily a screen is set. Each style is tried in turn, until one fits."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from companion.devices.boards import WIDTH
from companion.ui.oled.canvas import Canvas, Strip
from companion.ui.oled.font import BOLD, HUGE, LARGE, NORMAL, SMALL, Font

_NUMBERED_NAME = re.compile(r"\b([A-Z][A-Za-z]{,5}) (?=\d\b)")
"""Such as "Player 2", whose number must not start the next line."""


@lru_cache(maxsize=256)
def _wrapped(text: str, columns: int) -> tuple[str, ...]:
    parts = _NUMBERED_NAME.sub("\\1\N{NO-BREAK SPACE}", text).split("\n")
    lines = (line for part in parts for line in textwrap.wrap(part, columns))
    return tuple(line.replace("\N{NO-BREAK SPACE}", " ") for line in lines)


@dataclass(frozen=True)
class Style:
    font: Font
    largest: Font
    packed: bool = False
    status: bool = True
    width: int = WIDTH
    shorten: Callable[[str], str] = str

    @property
    def columns(self) -> int:
        return self.font.columns(self.width)

    def wrap(self, text: str, font: Font | None = None, margin: int = 0) -> list[str]:
        text, columns = self.shorten(text), (font or self.font).columns(self.width - margin)
        if len(text) <= columns and "\n" not in text:
            return [text]
        return list(_wrapped(text, columns))

    def lines(self, text: str, font: Font | None = None, *, centred: bool = False) -> list[Strip]:
        chosen = font or self.font

        def strip(line: str) -> Strip:
            x = (self.width - len(line) * chosen.width) // 2 if centred else 0
            return Strip(chosen.height, lambda canvas, y: canvas.text(x, y, line, chosen))

        return [strip(line) for line in self.wrap(text, chosen)]

    def header(self, text: str) -> list[Strip]:
        """The status line, set off by dots that run on to the edge."""
        end = (len(self.wrap(text, SMALL)[-1]) + 1) * SMALL.width // 2 * 2
        dots = Strip(0, lambda canvas, y: canvas.dots(end, y - 4, self.width - end))
        return [*self.lines(text, SMALL), dots]

    def rule(self) -> Strip:
        return Strip(2, lambda canvas, y: canvas.dots(0, y, self.width))

    def scroll_bar(self, first: int, shown: int, count: int, height: int) -> Strip:
        def paint(canvas: Canvas, y: int) -> None:
            start, length = height * first // count, max(3, height * shown // count)
            canvas.draw.point([(self.width - 1, y + at) for at in range(0, height, 3)], fill=255)
            canvas.fill(self.width - 2, y + min(start, height - length), 2, length)

        return Strip(0, paint)

    def big_font(self, text: str) -> Font:
        text = self.shorten(text)
        for font in (HUGE, LARGE):
            fits = font.height <= self.largest.height and len(text) <= font.columns(self.width)
            if fits and font.covers(text):
                return font
        return BOLD if BOLD.covers(text) else NORMAL


STYLES = (
    Style(NORMAL, HUGE),
    Style(NORMAL, LARGE),
    Style(SMALL, LARGE),
    Style(SMALL, LARGE, packed=True),
    Style(SMALL, BOLD, packed=True),
    Style(SMALL, BOLD, packed=True, status=False),
)


@lru_cache(maxsize=8)
def styles(width: int, shorten: Callable[[str], str]) -> tuple[Style, ...]:
    return tuple(replace(style, width=width, shorten=shorten) for style in STYLES)
