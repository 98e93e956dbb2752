"""One scene on the OLED: its layout, and the cursor or number that the keys are moving."""

from dataclasses import dataclass, replace

from companion.devices.boards import HEIGHT, WIDTH
from companion.devices.keys import Key, Press
from companion.engine.prompts import Roll
from companion.engine.views import Board, Code, Dice, Part, Rolled
from companion.table.scene import Scene
from companion.ui.oled.canvas import Canvas, Strip, height_of
from companion.ui.oled.choosing import widget_for
from companion.ui.oled.font import SMALL
from companion.ui.oled.parts import paint_code, strips_of
from companion.ui.oled.style import STYLES, Style, shortener
from companion.ui.oled.widgets import Cursor, Option, Pad, Widget, scroll_bar

_READ = object()
_ARROWS = {Key.LEFT: "◀", Key.UP: "▲", Key.DOWN: "▼", Key.RIGHT: "▶"}


@dataclass(frozen=True)
class Layout:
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


class Screen:
    """Nothing is ever clipped. What does not fit in the tightest style scrolls, and if the answer
    needs the keys that scroll, it gets a page of its own first: the screen is then `crowded`."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.top = scene, 0
        self.widget: Widget = widget_for(scene)
        self._parts: list[Part] = list(scene.prompt.show)
        self._then: Widget | None = None
        self._code = next((part for part in self._parts if isinstance(part, Code)), None)
        width = WIDTH - HEIGHT - 2 if self._code else WIDTH
        shorten = shortener(scene.match.setup.players if scene.match else ())
        self._styles = [replace(style, width=width, shorten=shorten) for style in STYLES]
        self.crowded = self._layout().spare < 0 and not self._scrolls
        if self.crowded:
            self._then, self.widget = self.widget, Pad({Key.OK: Option("Answer", _READ)})

    def press(self, press: Press) -> object | None:
        """The answer, once this press has given one."""
        if self._scrolls and press.key in (Key.UP, Key.DOWN):
            layout = self._layout()
            if press.key is Key.UP:
                self.top = max(0, self.top - 3)
            for _ in range(3 * (press.key is Key.DOWN)):
                self.top += height_of(layout.body[self.top :]) > layout.room
            return None
        answer = self.widget.press(press)
        if answer is _READ and self._then:
            boards: list[Part] = [part for part in self._parts if isinstance(part, Board)]
            self.widget, self._then, self._parts, self.top = self._then, None, boards, 0
            return None
        return answer

    def draw(self) -> Canvas:
        canvas, layout = Canvas(), self._layout()
        body, spare = layout.body, layout.spare
        if spare < 0:
            body = body[self.top :]
            while height_of(body) > max(0, layout.room):
                body = body[:-1]
            bar = scroll_bar(self.top, len(body), len(layout.body), layout.room, layout.style)
            body, spare = [bar, *body], 0
        if more := self.top + len(body) - 1 < len(layout.body) and layout.spare < 0:
            canvas.draw.polygon(
                [(WIDTH - 7, 55), (WIDTH - 3, 55), (WIDTH - 5, 57)], fill=255 * more
            )
        _paint(canvas, layout.head, 0)
        _paint(canvas, body, height_of(layout.head) + (spare // 2 if body else 0))
        flush = not body and isinstance(self.widget, Cursor)
        lift = spare if flush else spare // 2 if not body else 0
        _paint(canvas, layout.foot, HEIGHT - height_of(layout.foot) - lift)
        if self._code:
            paint_code(self._code, canvas)
        return canvas

    @property
    def waiting(self) -> bool:
        """The answers of a crowded screen are still to come."""
        return self._then is not None

    @property
    def _scrolls(self) -> bool:
        return isinstance(self.widget, Pad) and not {Key.UP, Key.DOWN} & set(self.widget.options)

    def _layout(self) -> Layout:
        for style in self._styles:
            if (layout := self._set(style, 0)).spare >= 0:
                least = height_of(self.widget.strips(style, 0))
                return self._set(style, least + layout.spare)
        return self._set(self._styles[-2] if self._scrolls else self._styles[-1], 0)

    def _set(self, style: Style, room: int) -> Layout:
        widget, question, lit = self.widget, self.scene.prompt.question, None
        parts, answers = self._parts, widget.strips(style, room)
        if isinstance(widget, Cursor) and any(option.cell for option in widget.options):
            lit = [widget.options[widget.at].cell or ""]
        elif isinstance(widget, Pad) and all(option.cell for option in widget.options.values()):
            # The board shows where each key leads.
            arrows = "".join(_ARROWS[key] for key in _ARROWS if key in widget.options)
            question, answers = f"{question} {arrows}", []
        elif isinstance(roll := self.scene.prompt, Roll) and not self._then:
            parts, question = self._rolling(roll, style)
        head = style.lines(self.scene.status, SMALL) if style.status and not self._code else []
        if head and not style.packed and not (lit or not answers):
            head.append(Strip(2, lambda canvas, y: canvas.dots(0, y, style.width)))
        body = strips_of(parts, style, lit)
        if "?" in question and (body or not isinstance(widget, Cursor)):
            return Layout(style, head, body, [*style.lines(question, centred=True), *answers])
        return Layout(style, [*head, *style.lines(question, centred=True)], body, answers)

    def _rolling(self, roll: Roll, style: Style) -> tuple[list[Part], str]:
        faces = self.scene.faces
        place = faces.index(None)
        if len(faces) == 1:
            name = roll.dice[0].name
            return (
                self._parts * style.status,
                f"{roll.question} ({name})" if name not in roll.question else roll.question,
            )
        shown = [
            Rolled(die, "*" if roll.hidden and face else face, index == place)
            for index, (die, face) in enumerate(zip(roll.dice, faces, strict=True))
        ]
        return [*self._parts * style.status, Dice(tuple(shown))], roll.question


def _paint(canvas: Canvas, strips: list[Strip], y: int) -> None:
    for strip in strips:
        strip.paint(canvas, y)
        y += strip.height
