"""A number that steps by 1 and by 5. Where it may be large, left moves to its other digits."""

from dataclasses import dataclass
from decimal import Decimal

from companion.devices.keys import Key, Press
from companion.engine.ledger import PLAIN, Amount, plain
from companion.engine.prompts import Number
from companion.ui.oled.canvas import Strip
from companion.ui.oled.font import SMALL
from companion.ui.oled.style import Style

_STEPS = {Key.UP: 1, Key.DOWN: -1, Key.RIGHT: 5, Key.LEFT: -5}
_DECIMALS = (Decimal("0.1"), Decimal("0.01"))
_DIGITS = {10: "tens", _DECIMALS[0]: "tenths"}


@dataclass
class Dial:
    number: Number
    value: Amount
    step: Amount = 1
    """What up adds: the worth of the digit that is being set."""

    @property
    def by_digits(self) -> bool:
        return self.number.currency.most > PLAIN.most

    @property
    def next_step(self) -> Amount:
        """Where left leads. The decimals come last, so that a whole number never meets them."""
        currency = self.number.currency
        steps = [10**digit for digit in range(len(str(currency.most)))]
        steps += _DECIMALS if currency.cents else ()
        return steps[(steps.index(self.step) + 1) % len(steps)]

    def moved(self, value: Amount, key: Key) -> Amount:
        return min(max(value + _STEPS[key] * self.step, self.number.low), self.number.high)

    def press(self, press: Press) -> object | None:
        if press.key is Key.OK:
            return plain(self.value)
        if self.by_digits and press.key is Key.LEFT:
            self.step = self.next_step
        elif self.step > 1 and press.key is Key.RIGHT:
            self.step //= 10
        # A masked number is entered by counting presses, which a repeat would throw out.
        elif not (press.repeat and self.number.masked):
            self.value = self.moved(self.value, press.key)
        return None

    def strips(self, style: Style, room: int) -> list[Strip]:
        number, show = self.number, self.number.currency.show
        text = "***" if number.masked else show(self.value, signed=number.low < 0)
        one, five = number.currency.value(self.step), number.currency.value(5 * self.step)
        left = _DIGITS.get(self.next_step, "digit") if self.by_digits else f"-{five}"
        if self.step == 1:
            hint = f"◀{left}  ▼-{one}  ▲+{one}  +{five}▶"
        else:
            hint = f"◀{left}  ▼▲ {one}  {'digit' if self.step > 1 else f'+{five}'}▶"
        if len(hint) > SMALL.columns(style.width):
            hint = hint.replace("  ", " ")
        # The font is chosen by the widest value, so that the screen stays still as it changes.
        font = style.big_font(text.ljust(len(show(number.high)) + 2))
        return [*style.lines(text, font, centred=True), *style.lines(hint, SMALL, centred=True)]
