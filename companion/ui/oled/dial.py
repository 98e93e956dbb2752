"""A number that steps by 1 and by 5."""

from dataclasses import dataclass

from companion.devices.keys import Key, Press
from companion.engine.prompts import Number
from companion.ui.oled.canvas import Strip
from companion.ui.oled.font import SMALL
from companion.ui.oled.style import Style

_STEPS = {Key.UP: 1, Key.DOWN: -1, Key.RIGHT: 5, Key.LEFT: -5}


@dataclass
class Dial:
    number: Number
    value: int

    def moved(self, value: int, key: Key) -> int:
        return min(max(value + _STEPS[key], self.number.low), self.number.high)

    def press(self, press: Press) -> object | None:
        if press.key is Key.OK:
            return self.value
        # A masked number is entered by counting presses, which a repeat would throw out.
        if not (press.repeat and self.number.masked):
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
