"""The ways to answer with five keys: the pad, a cursor and a number."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from companion.devices.keys import Key, Press
from companion.engine.prompts import Number
from companion.ui.oled.canvas import Canvas, Strip
from companion.ui.oled.font import SMALL
from companion.ui.oled.style import Style

JUMP = 4
"""Rows that left and right move in a list."""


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


@dataclass
class Pad:
    """One press, one answer."""

    options: Mapping[Key, Option]

    def press(self, press: Press) -> object | None:
        option = None if press.repeat else self.options.get(press.key)
        return option.answer if option else None

    def strips(self, style: Style, room: int) -> list[Strip]:
        forms = {
            Key.UP: "▲ {}",
            Key.LEFT: "◀{}",
            Key.OK: "OK {}",
            Key.RIGHT: "{}▶",
            Key.DOWN: "▼ {}",
        }
        labels = {
            key: form.format(style.shorten(self.options[key].label))
            for key, form in forms.items()
            if key in self.options
        }

        def fit(*keys: Key) -> bool:
            return len(" ".join(labels[key] for key in keys if key in labels)) < style.columns

        up, left, ok, right, down = forms
        rows = [[up], [left, ok, right], [down]]
        if not fit(left, ok, right):
            rows = [
                [up],
                *([[left, right]] if fit(left, right) else [[left], [right]]),
                [down],
                [ok],
            ]
        rows = [[key for key in row if key in labels] for row in rows]
        rows = [row for row in rows if row]
        if style.packed:
            rows = self._packed(rows, fit)
        strips = []
        for row in rows:
            if fit(*row):
                line = [(key, labels[key]) for key in row]
                strips.append(Strip(style.font.height, partial(_pad_row, line, style)))
            else:
                strips += style.lines(labels[row[0]], centred=True)
        return strips

    @staticmethod
    def _packed(rows: list[list[Key]], fit: Callable[..., bool]) -> list[list[Key]]:
        """Up, down and OK share rows where they can, in the middle as far as they fit."""
        packed: list[list[Key]] = []
        for row in sorted(rows, key=len, reverse=True):
            if home := next((other for other in reversed(packed) if fit(*other, *row)), None):
                home += row
            else:
                packed.append(row)
        order = [Key.LEFT, Key.UP, Key.OK, Key.DOWN, Key.RIGHT]
        packed = [sorted(row, key=order.index) for row in packed]
        return sorted(packed, key=lambda row: (Key.UP not in row, Key.DOWN in row))


def _pad_row(line: list[tuple[Key, str]], style: Style, canvas: Canvas, y: int) -> None:
    font = style.font
    spare = style.width - sum(len(label) for _, label in line) * font.width
    before, after = line[0][0] is not Key.LEFT, line[-1][0] is not Key.RIGHT
    gap = spare // max(1, len(line) - 1 + before + after)
    x = gap if before else 0
    if len(line) == 1 and not after:
        x = spare
    for key, label in line:
        if key is Key.OK:
            canvas.inverse(x, y, "OK", font)
            canvas.text(x + 3 * font.width - 2, y, label[3:], font)
        else:
            canvas.text(x, y, label, font)
        x += len(label) * font.width + gap


@dataclass
class Cursor:
    """Options in rows, wrapping both ways: a list, a grid or the cells of a board."""

    options: Sequence[Option]
    places: Sequence[tuple[int, int]]
    """Each option's row and column."""
    at: int = 0
    top: int = 0

    def moved(self, at: int, key: Key) -> int:
        row, column = self.places[at]
        step = 1 if key in (Key.DOWN, Key.RIGHT) else -1
        rows = sorted({row for row, _ in self.places})
        if key in (Key.UP, Key.DOWN):
            row = rows[(rows.index(row) + step) % len(rows)]
        line = sorted((c, index) for index, (r, c) in enumerate(self.places) if r == row)
        if key in (Key.UP, Key.DOWN):
            return min(line, key=lambda place: abs(place[0] - column))[1]
        if len(line) == 1:
            return min(max(at + step * (JUMP if self._is_list else 1), 0), len(self.places) - 1)
        return line[(line.index((column, at)) + step) % len(line)][1]

    def press(self, press: Press) -> object | None:
        if press.key is Key.OK:
            return self.options[self.at].answer
        self.at = self.moved(self.at, press.key)
        return None

    @property
    def _is_list(self) -> bool:
        return not any(column for _, column in self.places) and not self.options[0].cell

    def strips(self, style: Style, room: int) -> list[Strip]:
        lines: dict[int, list[int]] = {}
        for index, option in enumerate(self.options):
            if not option.cell:
                lines.setdefault(self.places[index][0], []).append(index)
        rows = [self._row(line, style) for line in lines.values()]
        tallest = max((strip.height for strip in rows), default=1)
        least = (2 if style.packed else 3) if self._is_list or len(rows) > 4 else len(rows)
        shown = min(len(rows), max(least, room // tallest))
        if (row := self.places[self.at][0]) in lines:
            here = list(lines).index(row)
            self.top = max(0, min(max(self.top, here - shown + 1), here, len(rows) - shown))
        window = rows[self.top : self.top + shown]
        if shown < len(rows):
            height = sum(strip.height for strip in window)
            window = [scroll_bar(self.top, shown, len(rows), height, style), *window]
        return window

    def _row(self, line: list[int], style: Style) -> Strip:
        font = style.font
        columns = (
            1 if len(line) == 1 and self._alone(line[0]) else 1 + max(c for _, c in self.places)
        )
        if self.options[0].cell or self.options[-1].cell:
            columns = len(line)
        width = (style.width - 2) // columns
        texts = [
            style.wrap(self.options[index].label, less=style.font is not SMALL) for index in line
        ]

        def paint(canvas: Canvas, y: int) -> None:
            for place, (index, text) in enumerate(zip(line, texts, strict=True)):
                ink, x = (0 if index == self.at else 255), place * width
                if index == self.at:
                    canvas.fill(x, y, width, len(text) * font.height)
                for number, words in enumerate(text):
                    indent = 1 if self._is_list else (width + 1 - len(words) * font.width) // 2
                    canvas.text(x + indent, y + number * font.height, words, font, ink=ink)
                detail = style.shorten(self.options[index].detail)
                start = width - len(detail) * SMALL.width
                if self._is_list and detail and start > (len(text[0]) + 1) * font.width:
                    canvas.text(start, y + (font is not SMALL), detail, SMALL, ink=ink)

        return Strip(max(map(len, texts)) * font.height, paint)

    def _alone(self, index: int) -> bool:
        """A long label has its row of a grid to itself."""
        return self._is_list or len(self.options[index].label) > len(self.options[0].label) + 4


def scroll_bar(first: int, shown: int, count: int, height: int, style: Style) -> Strip:
    def paint(canvas: Canvas, y: int) -> None:
        start, length = height * first // count, max(3, height * shown // count)
        canvas.fill(style.width - 1, y + min(start, height - length), 1, length)

    return Strip(0, paint)


@dataclass
class Dial:
    """A number that steps by 1 and by 5."""

    number: Number
    value: int

    def moved(self, value: int, key: Key) -> int:
        step = {Key.UP: 1, Key.DOWN: -1, Key.RIGHT: 5, Key.LEFT: -5}[key]
        return min(max(value + step, self.number.low), self.number.high)

    def press(self, press: Press) -> object | None:
        if press.key is Key.OK:
            return self.value
        self.value = self.moved(self.value, press.key)
        return None

    def strips(self, style: Style, room: int) -> list[Strip]:
        number, show = self.number, self.number.currency.show
        text = "***" if number.masked else show(self.value, signed=number.low < 0)
        one, five = number.currency.value(1), number.currency.value(5)
        hint = f"◀-{five}  ▼-{one}  ▲+{one}  +{five}▶"
        if len(hint) > SMALL.columns(style.width):
            hint = hint.replace("  ", " ")
        # The font is chosen by the widest value, so that the screen stays still as it changes.
        font = style.big_font(text.ljust(len(show(number.high)) + 2))
        return [*style.lines(text, font, centred=True), *style.lines(hint, SMALL, centred=True)]
