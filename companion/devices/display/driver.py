"""The screen: draws the latest frame, rests when nobody plays, and outlives its own faults."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from PIL import Image, ImageDraw

from companion.devices.boards import HEIGHT, SIZE, WIDTH, DisplayWiring
from companion.devices.display.oled import DRIVERS, NOP, Bus, Oled, Wires, explain
from companion.devices.keys import Clock

DIM_AFTER = 2 * 60
BLANK_AFTER = 10 * 60
CHECK_EVERY = 2.0  # seconds between tries for a missing panel, and between roll calls of a good one

log = logging.getLogger(__name__)


class Display:
    """
    display = Display(WAVESHARE.display)
    display.start()
    display.show(test_pattern())

    No trouble with the hardware is ever raised. It is told in `fault`, and a panel that
    returns gets its set-up and its picture afresh.
    """

    def __init__(
        self,
        wiring: DisplayWiring,
        *,
        clock: Clock = time.monotonic,
        connect: Callable[[DisplayWiring], Bus] = Wires,
    ) -> None:
        self.wiring = wiring
        self.fault: str | None = None
        self._clock = clock
        self._connect = connect
        self._frame = Image.new("1", SIZE)
        self._active = clock()
        self._work = threading.Event()
        self._thread: threading.Thread | None = None
        self._closed = False
        self._drawing = threading.Lock()  # guards all that follows
        self._bus: Bus | None = None
        self._oled: Oled | None = None
        self._contrast: int | None = None  # as last sent; 0 is switched off
        self._next_check = clock()

    def show(self, image: Image.Image) -> None:
        """Never blocks. A frame that is not drawn before the next arrives is dropped."""
        if image.size != SIZE or image.mode != "1":
            raise ValueError(f"A frame is {SIZE} in mode 1, not {image.size} in {image.mode}")
        self._frame = image.copy()
        self._work.set()

    def wake(self) -> bool:
        """Note activity. True if the screen was resting, so the press must do nothing else."""
        now = self._clock()
        idle, self._active = now - self._active, now
        if idle >= DIM_AFTER:
            self._work.set()
        return idle >= DIM_AFTER

    def start(self) -> None:
        self._thread = threading.Thread(target=self._run, name="display", daemon=True)
        self._thread.start()

    def flush(self) -> None:
        """Bring the panel up to date now, on this thread."""
        with self._drawing:
            now = self._clock()
            check = now >= self._next_check
            if self._closed or (self.fault and not check):
                return
            if check:
                self._next_check = now + CHECK_EVERY
            try:
                self._draw(self._wanted_contrast(now), roll_call=check)
            except Exception as error:  # whatever a driver raises, play goes on
                self._disconnect()
                self._report(explain(error, self.wiring))
                if not check:
                    self._next_check = now  # a single glitch is mended at once
                    self._work.set()
            else:
                self._report(None)

    def close(self) -> None:
        """Switch the panel off, or it would hold its last picture until the plug is pulled."""
        if self._closed:
            return
        self._closed = True
        self._work.set()
        # A jammed bus must not hold up the stop.
        if self._drawing.acquire(timeout=0.5):
            try:
                if self._oled:
                    with suppress(Exception):
                        self._oled.hide()
                self._disconnect()
            finally:
                self._drawing.release()
            if self._thread:
                self._thread.join()

    def _run(self) -> None:
        while not self._closed:
            self.flush()
            self._work.wait(None if self._contrast == 0 else CHECK_EVERY)
            self._work.clear()

    def _wanted_contrast(self, now: float) -> int:
        idle = now - self._active
        if idle >= BLANK_AFTER:
            return 0
        return max(1, self.wiring.contrast // 16) if idle >= DIM_AFTER else self.wiring.contrast

    def _draw(self, contrast: int, roll_call: bool) -> None:
        if contrast and self._contrast == 0:
            # Start afresh: a panel that lost power for a moment, or any on SPI, cannot say so.
            self._disconnect()
        if self._oled is None:
            self._bus = self._connect(self.wiring)
            self._oled = DRIVERS[self.wiring.driver](self._bus, self.wiring)
        elif roll_call and contrast and self.wiring.bus == "i2c":
            self._oled.command(NOP)
        if contrast != self._contrast:
            if contrast:
                self._oled.contrast(contrast)
            else:
                self._oled.hide()
            self._contrast = contrast
        if contrast:
            self._oled.display(self._frame)

    def _disconnect(self) -> None:
        if self._bus:
            with suppress(Exception):
                self._bus.cleanup()
        self._bus = self._oled = self._contrast = None

    def _report(self, fault: str | None) -> None:
        if fault != self.fault:  # once, so that a missing panel does not fill the journal
            log.warning(fault or "The display is back")
        self.fault = fault


def test_pattern() -> Image.Image:
    """A border on the outermost pixels, which shows a wrong offset, and an arrow that points up."""
    image = Image.new("1", SIZE)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=255)
    draw.rectangle((4, 4, WIDTH - 5, HEIGHT - 5), outline=255)
    draw.polygon([(63, 10), (64, 10), (84, 30), (43, 30)], fill=255)
    draw.rectangle((56, 30, 71, 53), fill=255)
    for left in (10, 94):  # one-pixel stripes show a dead row or column
        for step in range(0, 24, 2):
            draw.line((left + step, 10, left + step, 29), fill=255)
            draw.line((left, 32 + step, left + 22, 32 + step), fill=255)
    return image


test_pattern.__test__ = False  # type: ignore[attr-defined]  # not a test, whatever pytest thinks
