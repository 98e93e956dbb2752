"""Options in rows that wrap both ways: a list, a grid, or the cells of a board."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from companion.devices.keys import Key, Press
from companion.ui.oled.canvas import Canvas, Strip, height_of
from companion.ui.oled.font import SMALL
from companion.ui.oled.style import Style
from companion.ui.oled.widget import Option

JUMP = 4
"""Rows that left and right move in a list."""


@dataclass
class Cursor:
    options: Sequence[Option]
    places: Sequence[tuple[int, int]]
    """Each option's row and column."""
    at: int = 0
    top: int = 0

    @property
    def on_board(self) -> bool:
        return any(option.cell for option in self.options)

    @property
    def is_list(self) -> bool:
        return not self.on_board and not any(column for _, column in self.places)

    def moved(self, at: int, key: Key) -> int:
        row, column = self.places[at]
        step = 1 if key in (Key.DOWN, Key.RIGHT) else -1
        if key in (Key.UP, Key.DOWN):
            rows = sorted({row for row, _ in self.places})
            line = self._line(rows[(rows.index(row) + step) % len(rows)])
            return min(line, key=lambda index: abs(self.places[index][1] - column))
        if self.is_list:
            return min(max(at + step * JUMP, 0), len(self.places) - 1)
        line = self._line(row)
        if len(line) == 1:  # Alone in its row, so go on in reading order.
            line = sorted(range(len(self.places)), key=self.places.__getitem__)
        return line[(line.index(at) + step) % len(line)]

    def press(self, press: Press) -> object | None:
        if press.key is Key.OK:
            return self.options[self.at].answer
        self.at = self.moved(self.at, press.key)
        return None

    def strips(self, style: Style, room: int) -> list[Strip]:
        """The rows around the cursor. A board's cells are drawn by the board."""
        places = zip(self.places, self.options, strict=True)
        numbers = sorted({row for (row, _), option in places if not option.cell})
        rows = [self._strip(self._line(number), style) for number in numbers]
        tallest = max((strip.height for strip in rows), default=1)
        least = (2 if style.packed else 3) if self.is_list or len(rows) > 4 else len(rows)
        shown = min(len(rows), max(least, room // tallest))
        if (row := self.places[self.at][0]) in numbers:
            here = numbers.index(row)
            self.top = max(0, min(max(self.top, here - shown + 1), here, len(rows) - shown))
        window = rows[self.top : self.top + shown]
        if shown == len(rows):
            return window
        return [style.scroll_bar(self.top, shown, len(rows), height_of(window)), *window]

    def _line(self, row: int) -> list[int]:
        line = [index for index, place in enumerate(self.places) if place[0] == row]
        return sorted(line, key=self.places.__getitem__)

    def _strip(self, line: list[int], style: Style) -> Strip:
        texts = [style.wrap(self.options[index].label, margin=3) for index in line]
        columns = 1 + max(column for _, column in self.places)
        widest = max(len(words) for text in texts for words in text) * style.font.width
        if self.on_board or widest > (style.width - 2) // columns:
            columns = len(line)
        paint = partial(self._paint, line, texts, (style.width - 2) // columns, style)
        return Strip(max(map(len, texts)) * style.font.height, paint)

    def _paint(
        self,
        line: list[int],
        texts: list[list[str]],
        width: int,
        style: Style,
        canvas: Canvas,
        y: int,
    ) -> None:
        font = style.font
        for place, (index, text) in enumerate(zip(line, texts, strict=True)):
            ink, x = (0 if index == self.at else 255), place * width
            if index == self.at:
                lit = max(map(len, text)) * font.width + 2 if self.is_list else width
                canvas.fill(x, y, lit, len(text) * font.height)
            for number, words in enumerate(text):
                indent = 1 if self.is_list else (width + 1 - len(words) * font.width) // 2
                canvas.text(x + indent, y + number * font.height, words, font, ink=ink)
            detail = style.shorten(self.options[index].detail)
            start = width - len(detail) * SMALL.width
            if self.is_list and detail and start > (len(text[0]) + 1) * font.width:
                canvas.text(start, y + (font is not SMALL), detail, SMALL)
