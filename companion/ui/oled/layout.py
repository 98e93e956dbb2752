"""One scene on the OLED: its layout, and the cursor or number that the keys are moving."""

from dataclasses import dataclass

from companion.devices.boards import HEIGHT, WIDTH
from companion.devices.keys import Key, Press
from companion.engine.ledger import plain
from companion.engine.prompts import Roll
from companion.engine.views import Big, Board, Code, Dice, Part, Picture, Rolled
from companion.table.scene import Scene
from companion.table.timer import FACE
from companion.ui.oled.canvas import Canvas, Strip, height_of
from companion.ui.oled.choosing import widget_for
from companion.ui.oled.cursor import Cursor
from companion.ui.oled.dial import Dial
from companion.ui.oled.font import SMALL
from companion.ui.oled.keypad import Keypad
from companion.ui.oled.parts import paint_code, paint_picture, strips_of
from companion.ui.oled.shortening import abbreviated, shortener
from companion.ui.oled.speller import Speller
from companion.ui.oled.style import Style, styles
from companion.ui.oled.widget import Option, Widget

SCROLL = 3
PAGE = 8
_ARROWS = {Key.LEFT: "◀", Key.UP: "▲", Key.DOWN: "▼", Key.RIGHT: "▶"}


@dataclass(frozen=True)
class _Strips:
    style: Style
    head: list[Strip]
    body: list[Strip]
    foot: list[Strip]

    @property
    def room(self) -> int:
        """Pixels for the body."""
        return HEIGHT - height_of(self.head) - height_of(self.foot)

    @property
    def spare(self) -> int:
        return self.room - height_of(self.body)


class Layout:
    """Nothing is ever clipped. What does not fit in the tightest style scrolls. If the answers
    need the keys that scroll, the screen is `crowded`: they wait behind a page of their own."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene = abbreviated(scene)
        self._top = 0
        self.time = ""
        """What the turn timer shows now."""
        self.widget: Widget = widget_for(scene)
        self.waiting: Widget | None = None
        self._parts: list[Part] = list(scene.prompt.show)
        self._beside = next((p for p in self._parts if isinstance(p, Code | Picture)), None)
        width = WIDTH - HEIGHT - 2 if self._beside else WIDTH
        self._styles = styles(width, shortener(scene))
        self.crowded = not self._scrolls and self._set(self._styles[-1], 0).spare < 0
        if self.crowded:
            self.waiting, self.widget = self.widget, Keypad({Key.OK: Option("Answer", True)})

    def press(self, press: Press) -> object | None:
        """The answer, once this press has given one."""
        if self._scrolls and press.key is Key.UP:
            self._top = max(0, self._top - SCROLL)
        elif self._scrolls and press.key is Key.DOWN:
            strips = self._fitted()
            for _ in range(SCROLL):
                self._top += height_of(strips.body[self._top :]) > strips.room
        elif not self.waiting:
            return self.widget.press(press)
        elif self.widget.press(press):
            self._to_the_answers()
        return None

    @property
    def draft(self) -> float | str | None:
        """A number or a name that is half entered."""
        match self.widget:
            case Dial(number, value) if value != number.start:
                return plain(value)
            case Speller(_, text) if text:
                return text
        return None

    def carry_on_from(self, old: "Layout") -> None:
        """Take up the place that the keys had reached in an earlier form of the same question."""
        if self.waiting and not old.waiting:
            self._to_the_answers()
        self._top = old._top
        match self.widget, old.widget:
            case Dial(number) as dial, Dial(_, value, step):
                dial.value, dial.step = min(max(value, number.low), number.high), step
            case Speller() as speller, Speller(_, text, opened):
                speller.text, speller.opened = text, opened
            case Cursor() as cursor, Cursor(options, _, at, top):
                labels, label = [option.label for option in cursor.options], options[at].label
                cursor.at = (
                    labels.index(label) if labels.count(label) == 1 else min(at, len(labels) - 1)
                )
                cursor.top = top

    def _to_the_answers(self) -> None:
        assert self.waiting
        self.widget, self.waiting, self._top = self.waiting, None, 0
        self._parts = [part for part in self._parts if isinstance(part, Board)]

    def draw(self) -> Canvas:
        canvas, strips = Canvas(), self._fitted()
        body, spare = (
            (strips.body, strips.spare) if strips.spare >= 0 else (self._window(strips), 0)
        )
        _paint(canvas, strips.head, 0)
        # Rows that keep to the display's pages of eight pixels cost half as much to send.
        middle = spare // 2 // PAGE * PAGE
        _paint(canvas, body, height_of(strips.head) + middle)
        # With nothing above them, a list starts at the top and other answers sit in the middle.
        lift = spare if isinstance(self.widget, Cursor) and self.widget.is_list else middle
        _paint(canvas, strips.foot, HEIGHT - height_of(strips.foot) - (0 if body else lift))
        if isinstance(self._beside, Code):
            paint_code(self._beside, canvas)
        elif self._beside:
            paint_picture(self._beside, canvas)
        return canvas

    @property
    def _scrolls(self) -> bool:
        return isinstance(self.widget, Keypad) and not {Key.UP, Key.DOWN} & set(self.widget.options)

    def _window(self, strips: _Strips) -> list[Strip]:
        shown = strips.body[self._top : self._top + HEIGHT // SMALL.height]
        while height_of(shown) > max(0, strips.room):
            shown.pop()
        return [
            strips.style.scroll_bar(self._top, len(shown), len(strips.body), strips.room),
            *shown,
        ]

    def _fitted(self) -> _Strips:
        for style in self._styles:
            if (strips := self._set(style, 0)).spare >= 0:
                if not isinstance(self.widget, Cursor):
                    return strips
                return self._set(style, height_of(self.widget.strips(style, 0)) + strips.spare)
        return strips

    def _set(self, style: Style, room: int) -> _Strips:
        widget, question, parts = self.widget, self.scene.prompt.question, self._parts
        answers, lit = widget.strips(style, room), None
        if isinstance(widget, Cursor) and widget.on_board:
            option = widget.options[widget.at]
            lit = [option.cell or ""]
            if not answers and style.status:
                answers = style.lines(option.label, centred=True)  # A name that no cell can hold.
        elif isinstance(widget, Keypad) and all(option.cell for option in widget.options.values()):
            # The board shows where each key leads.
            arrows = "".join(_ARROWS[key] for key in _ARROWS if key in widget.options)
            question, answers = f"{question} {arrows}", []
        elif isinstance(roll := self.scene.prompt, Roll):
            # A die's faces matter more than anything shown beside them.
            parts = [*(parts if style.status else []), *_progress(roll, self.scene)]
        status = self.scene.status
        if self.time and self.scene.prompt.key == FACE:
            parts = [Big(self.time)]
        elif self.time:
            status = f"{self.time} {style.shorten(status)}"[: SMALL.columns(style.width)]
        head = style.header(status) if style.status and not self._beside else []
        body, asked = strips_of(parts, style, lit), style.lines(question, centred=True)
        if "?" in question and (body or not isinstance(widget, Cursor)):
            return _Strips(style, head, body, [*asked, *answers])
        return _Strips(style, [*head, *asked], body, answers)


def _progress(roll: Roll, scene: Scene) -> list[Part]:
    """The dice of a roll of several, with the one that is being entered picked out."""
    dice = tuple(
        Rolled(
            die, "*" if roll.hidden and face is not None else face, index == scene.faces.index(None)
        )
        for index, (die, face) in enumerate(zip(roll.dice, scene.faces, strict=True))
    )
    return [Dice(dice)] if len(dice) > 1 else []


def _paint(canvas: Canvas, strips: list[Strip], y: int) -> None:
    for strip in strips:
        strip.paint(canvas, y)
        y += strip.height
