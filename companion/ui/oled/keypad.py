"""One press, one answer: each option sits where its key is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from companion.devices.keys import Key, Press
from companion.ui.oled.canvas import Canvas, Strip
from companion.ui.oled.style import Style
from companion.ui.oled.widget import Option

_FORMS = {Key.LEFT: "◀{}", Key.UP: "▲ {}", Key.OK: "OK {}", Key.DOWN: "▼ {}", Key.RIGHT: "{}▶"}

Row = list[Key]


@dataclass
class Keypad:
    options: Mapping[Key, Option]

    def press(self, press: Press) -> object | None:
        option = None if press.repeat else self.options.get(press.key)
        return option.answer if option else None

    def strips(self, style: Style, room: int) -> list[Strip]:
        labels = {k: _FORMS[k].format(style.shorten(o.label)) for k, o in self.options.items()}

        def fits(row: Row) -> bool:
            return len(" ".join(labels.get(key, "") for key in row).strip()) <= style.columns

        rows = [[key for key in row if key in labels] for row in _cross(fits)]
        rows = [row for row in rows if row]
        strips = []
        for row in _packed(rows, fits) if style.packed else rows:
            if fits(row):
                line = [(key, labels[key]) for key in row]
                strips.append(Strip(style.font.height, partial(_paint, line, style)))
            else:
                strips += style.lines(labels[row[0]], centred=True)
        return strips


def _cross(fits: Callable[[Row], bool]) -> list[Row]:
    if fits([Key.LEFT, Key.OK, Key.RIGHT]):
        return [[Key.UP], [Key.LEFT, Key.OK, Key.RIGHT], [Key.DOWN]]
    sides = [[Key.LEFT, Key.RIGHT]] if fits([Key.LEFT, Key.RIGHT]) else [[Key.LEFT], [Key.RIGHT]]
    return [[Key.UP], *sides, [Key.DOWN], [Key.OK]]


def _packed(rows: list[Row], fits: Callable[[Row], bool]) -> list[Row]:
    """The same keys in fewer rows. The arrows still say which is which."""
    packed: list[Row] = []
    for row in sorted(rows, key=len, reverse=True):
        if home := next((other for other in reversed(packed) if fits(other + row)), None):
            home += row
        else:
            packed.append(row)
    packed = [sorted(row, key=list(_FORMS).index) for row in packed]
    return sorted(packed, key=lambda row: (Key.UP not in row, Key.DOWN in row))


def _paint(line: list[tuple[Key, str]], style: Style, canvas: Canvas, y: int) -> None:
    """Left and right go against their edges, and the rest share out the space between."""
    font = style.font
    spare = style.width - sum(len(label) for _, label in line) * font.width
    before, after = line[0][0] is not Key.LEFT, line[-1][0] is not Key.RIGHT
    gap = spare // max(1, len(line) - 1 + before + after)
    x = gap if before else 0
    for key, label in line:
        if key is Key.OK:
            canvas.inverse(x, y, "OK", font)
            canvas.text(x + 3 * font.width - 2, y, label.removeprefix("OK "), font)
        else:
            canvas.text(x, y, label, font)
        x += len(label) * font.width + gap
