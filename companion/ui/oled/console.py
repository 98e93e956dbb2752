"""The buttons and the display together, as one front end of the table."""

from collections.abc import Callable
from functools import partial

from companion.devices.boards import HEIGHT, WIDTH
from companion.devices.display import Display
from companion.devices.keys import REPEAT_AFTER, Key, Press
from companion.engine.phrase import short
from companion.table.scene import Notice, Scene
from companion.table.screen import Screen
from companion.table.timer import minutes
from companion.ui.oled.canvas import Canvas
from companion.ui.oled.choosing import ROLL_FOR_ME
from companion.ui.oled.covers import Cover, covered, covers_of
from companion.ui.oled.font import SMALL
from companion.ui.oled.layout import Layout
from companion.ui.oled.shortening import shortener
from companion.ui.oled.speller import Speller
from companion.ui.oled.style import Style
from companion.ui.voice import Voice

NOTICE_SECONDS = 1.5  # for each line, and once more
SHORT_NOTICE = 3
"""Lines. A longer notice hides the prompt, so it stays until a press that does nothing else."""
DOUBLE_PRESS = 0.2
"""Seconds after an answer in which the same key again is a slip, and answers nothing."""
PEEK_SECONDS = REPEAT_AFTER + 0.1
"""A held key repeats within this time, so a peek lasts until just after it is let go."""


class Console:
    layout: Layout

    def __init__(self, screen: Screen, display: Display, clock: Callable[[], float]) -> None:
        self._screen, self._display, self._clock = screen, display, clock
        self.canvas = Canvas()
        self.covers: list[Cover] = []
        """What is still in front of the prompt, the foremost first."""
        self.voice: Voice | None = None
        self._notice: Notice | None = None
        self._lines: list[str] = []
        self._until = 0.0
        self._peek_until: float | None = None
        self._held_over = False
        self._answered: tuple[Key | None, float] = None, 0.0
        self._scene = screen.scene
        self._put_up(screen.scene, before=None)
        screen.listeners.append(self._show)
        for chore in (self._expire, self._end_peek, self._tick):
            screen.table.inbox.add_chore(chore)
        self._show(screen.scene)

    @property
    def covered(self) -> bool:
        """By a long notice."""
        return len(self._lines) > SHORT_NOTICE

    def on_press(self, press: Press) -> None:
        """Safe from any thread."""
        if self.voice and not press.repeat:
            self.voice.hush()
        self._screen.post(partial(self._press, press, self._clock()))

    def _press(self, press: Press, at: float) -> None:
        # A key that is still held from waking the screen, or from the last prompt, is not meant.
        if press.repeat and self._held_over:
            return
        if not press.sent and press.key is self._answered[0] and at < self._answered[1]:
            return
        self._answered = None, at
        undoing = press.key is Key.BACK and self._notice is not None and self._notice.undo
        self._held_over = self._display.wake() or (self.covered and not undoing)
        self._lines = []
        screen, scene, layout = self._screen, self._scene, self.layout
        if self._held_over:
            pass
        elif press.key is Key.MENU:
            screen.menu()
        elif press.key is Key.BACK:
            if not (isinstance(layout.widget, Speller) and layout.widget.rub_out()):
                screen.back(scene.serial)
        elif self.covers:
            self._press_on_cover(press)
        elif (answer := self.layout.press(press)) is ROLL_FOR_ME:
            screen.roll_for_me(scene.serial)
        elif answer is not None:
            screen.answer(scene.serial, answer)
        if press.key not in (Key.BACK, Key.MENU) and layout is not self.layout:
            self._answered = press.key, at + DOUBLE_PRESS
        if scene is self._scene:
            if press.key is not Key.MENU and not self.covers:
                screen.draft = self.layout.draft
            self._draw()

    def _press_on_cover(self, press: Press) -> None:
        cover = self.covers[0]
        if cover is Cover.PEEK and press.key is Key.RIGHT:
            self._peek_until = self._clock() + PEEK_SECONDS
        elif (answer := self.layout.press(press)) is None:
            pass
        elif cover is Cover.PEEK:
            self._screen.answer(self._scene.serial, 0)
        elif answer == 1:
            self._screen.skip_lessons()
        else:
            self.covers.pop(0)
            self.layout, self._held_over = self._foremost(), True
            if cover is Cover.LESSON:
                self._screen.note_lesson()
            if self.voice and cover is Cover.LESSON:
                self.voice.ask()

    def _show(self, scene: Scene) -> None:
        if scene.opened != self._scene.opened:
            self._put_up(scene, before=self._scene)
            self._held_over, self._lines = True, []
        else:
            self._carry_on(scene)
        if scene.notice and scene.notice is not self._notice:
            style = Style(SMALL, SMALL, shorten=shortener(scene))
            self._lines = style.wrap(short(scene.notice.text))
            self._until = self._clock() + NOTICE_SECONDS * (len(self._lines) + 1)
        self._scene, self._notice = scene, scene.notice
        self._display.wake()
        self._draw()

    def _put_up(self, scene: Scene, before: Scene | None) -> None:
        covers = covers_of(scene)
        in_their_hands = before and before.audience == scene.audience and not self.covers
        if in_their_hands and Cover.PASS_IT in covers:
            covers.remove(Cover.PASS_IT)
        self._scene, self.covers, self._peek_until = scene, covers, None
        self.layout = self._foremost()

    def _carry_on(self, scene: Scene) -> None:
        """The same question, after a change around it. No key has to be pressed again."""
        before, self._scene = self.layout, scene
        covers = [cover for cover in self.covers if cover in covers_of(scene)]
        unchanged, self.covers = covers == self.covers, covers
        self.layout = self._foremost()
        if unchanged:
            self.layout.carry_on_from(before)

    def _foremost(self) -> Layout:
        return Layout(covered(self._scene, self.covers[0]) if self.covers else self._scene)

    def _expire(self) -> float | None:
        if not 0 < len(self._lines) <= SHORT_NOTICE:
            return None
        if (left := self._until - self._clock()) > 0:
            return left
        self._lines = []
        self._draw()
        return None

    def _end_peek(self) -> float | None:
        if self._peek_until is None:
            return None
        if (left := self._peek_until - self._clock()) > 0:
            return left
        self._peek_until = None
        self._draw()
        return None

    def _tick(self) -> float | None:
        """A running timer keeps the screen awake, so that no press is spent on waking it."""
        if not (timer := self._scene.timer) or timer.since is None:
            return None
        if minutes(left := timer.left_at(self._clock())) != self.layout.time:
            self._display.wake()
            self._draw()
        return (left % 1 or 1) if left else None

    def _draw(self) -> None:
        timer = self._scene.timer
        self.layout.time = minutes(timer.left_at(self._clock())) if timer else ""
        self.canvas = (self.layout if self._peek_until is None else Layout(self._scene)).draw()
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
