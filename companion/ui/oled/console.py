"""The buttons and the display together, as one front end of the table."""

from collections.abc import Callable
from functools import partial

from companion.devices.boards import HEIGHT, WIDTH
from companion.devices.display.driver import Display
from companion.devices.keys import Key, Press
from companion.engine.phrase import short
from companion.table.scene import Notice, Scene
from companion.table.writer import Table
from companion.ui.oled.canvas import Canvas
from companion.ui.oled.choosing import ROLL_FOR_ME
from companion.ui.oled.font import SMALL
from companion.ui.oled.nicknames import shortener
from companion.ui.oled.screen import Screen
from companion.ui.oled.style import Style

NOTICE_SECONDS = 1.5  # for each line, and once more
SHORT_NOTICE = 3
"""Lines. A longer notice hides the prompt, so it stays until a press that does nothing else."""


class Console:
    def __init__(self, table: Table, display: Display, clock: Callable[[], float]) -> None:
        self._table, self._display, self._clock = table, display, clock
        self.screen = Screen(table.scene)
        self.canvas = Canvas()
        self._notice: Notice | None = None
        self._lines: list[str] = []
        self._until = 0.0
        self._held_over = False
        table.subscribe(self._show)
        table.inbox.add_chore(self._expire)
        self._show(table.scene)

    @property
    def covered(self) -> bool:
        return len(self._lines) > SHORT_NOTICE

    def on_press(self, press: Press) -> None:
        """Safe from any thread."""
        self._table.post(partial(self._press, press))

    def _press(self, press: Press) -> None:
        # A key that is still held from waking the screen, or from the last prompt, is not meant.
        if press.repeat and self._held_over:
            return
        self._held_over = self._display.wake() or self.covered
        self._lines = []
        table, serial = self._table, self.screen.scene.serial
        if self._held_over:
            pass
        elif press.key is Key.MENU:
            table.menu()
        elif press.key is Key.BACK:
            table.back(serial)
        elif (answer := self.screen.press(press)) is ROLL_FOR_ME:
            table.roll_for_me(serial)
        elif answer is not None:
            table.answer(serial, answer)
        if serial == self.screen.scene.serial:
            self._draw()

    def _show(self, scene: Scene) -> None:
        if scene.serial != self.screen.scene.serial:
            self.screen, self._held_over, self._lines = Screen(scene), True, []
        if scene.notice and scene.notice is not self._notice:
            self._lines = Style(SMALL, SMALL, shorten=shortener(scene)).wrap(
                short(scene.notice.text)
            )
            self._until = self._clock() + NOTICE_SECONDS * (len(self._lines) + 1)
        self._notice = scene.notice
        self._display.wake()
        self._draw()

    def _expire(self) -> float | None:
        if not 0 < len(self._lines) <= SHORT_NOTICE:
            return None
        if (left := self._until - self._clock()) > 0:
            return left
        self._lines = []
        self._draw()
        return None

    def _draw(self) -> None:
        self.canvas = self.screen.draw()
        paint_notice(self.canvas, self._lines)
        self._display.show(self.canvas.image)


def paint_notice(canvas: Canvas, lines: list[str]) -> None:
    most = HEIGHT // SMALL.height
    if len(lines) > most:
        lines = [*lines[: most - 1], lines[most - 1][:22] + "..."]
    if not lines:
        return
    height = len(lines) * SMALL.height
    # A line that the notice would cut through goes altogether.
    covered = [written for written in canvas.written if written.y < height]
    canvas.written = [written for written in canvas.written if written.y >= height]
    canvas.fill(0, 0, WIDTH, max([height, *(written.bottom for written in covered)]), 0)
    canvas.fill(0, 0, WIDTH, height)
    for row, line in enumerate(lines):
        canvas.text(1, row * SMALL.height, line, SMALL, ink=0)
