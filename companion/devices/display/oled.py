"""luma.oled's SSD1306 and SH1106, taught to send only what changed, and the buses they sit on."""

import errno
import os
import re
import time
from collections.abc import Iterator
from typing import Any, Protocol

from luma.core import error as luma_error
from luma.core.device import device
from luma.core.interface.serial import i2c, spi
from luma.oled.device import sh1106, ssd1306
from PIL import Image

from companion.devices.boards import HEIGHT, WIDTH, DisplayWiring
from companion.devices.system.pins import Pins, open_pins
from companion.engine.errors import Refusal

PAGES = HEIGHT // 8
NOP = 0xE3
RESET_SECONDS = 0.01

# Changed columns. Moving the cursor costs 6 bytes on I2C, so a shorter gap is sent as it is.
_RUN = re.compile(rb"[^\0](?:\0{0,5}[^\0])*")


class Bus(Protocol):
    """What luma calls a serial interface."""

    def command(self, *cmd: int) -> None: ...
    def data(self, data: list[int]) -> None: ...
    def cleanup(self) -> None: ...


def to_pages(image: Image.Image) -> list[bytes]:
    """Eight strips of eight rows: a byte for each column, with the top pixel in its low bit."""
    columns = image.transpose(Image.Transpose.ROTATE_270).tobytes()
    return [columns[PAGES - 1 - page :: PAGES] for page in range(PAGES)]


def changed_runs(old: bytes | None, new: bytes) -> Iterator[tuple[int, int]]:
    if old is None:
        yield 0, WIDTH
    elif old != new:
        difference = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(WIDTH)
        yield from (run.span() for run in _RUN.finditer(difference))


class _NoExitHook(device):  # type: ignore[misc]
    """luma keeps each device until exit, which would leak one at every try for a missing panel."""

    def __init__(self, const: Any, serial_interface: Bus) -> None:
        self._const = const
        self._serial_interface = serial_interface


class Oled(device):  # type: ignore[misc]
    """Sets the panel up as luma does. After a bus error, make a new one."""

    def __init__(self, bus: Bus, wiring: DisplayWiring) -> None:
        self._wiring = wiring
        self._sent: list[bytes | None] = [None] * PAGES
        super().__init__(bus)

    def display(self, image: Image.Image) -> None:
        if self._wiring.rotate:
            image = image.transpose(Image.Transpose.ROTATE_180)
        offset = self._wiring.offset
        for page, strip in enumerate(to_pages(image)):
            turn_page: tuple[int, ...] = (0xB0 | page,)
            for start, end in changed_runs(self._sent[page], strip):
                column = start + offset
                self.command(*turn_page, column & 0x0F, 0x10 | column >> 4)
                self.data(list(strip[start:end]))
                turn_page = ()
            self._sent[page] = strip


class Ssd1306(Oled, ssd1306, _NoExitHook):  # type: ignore[misc]
    def clear(self) -> None:
        # luma's set-up ends here, having chosen a mode in which a move takes twice the bytes.
        self.command(0x20, 0x02)  # page addressing
        super().clear()


class Sh1106(Oled, sh1106, _NoExitHook):  # type: ignore[misc]
    """It has no addressing mode but by pages."""


DRIVERS = {"ssd1306": Ssd1306, "sh1106": Sh1106}


class _Lines:
    """The little of RPi.GPIO that luma's SPI needs, on whichever back end is in use."""

    OUT, LOW, HIGH = 0, False, True

    def __init__(self, pins: Pins) -> None:
        self.output = pins.write

    def setup(self, pin: int, _direction: int) -> None:
        self.output(pin, True)


class Wires:
    """The real I2C or SPI bus, together with the pins for DC and reset."""

    def __init__(self, wiring: DisplayWiring) -> None:
        needs_pins = wiring.bus == "spi" or wiring.reset is not None
        self._pins = open_pins(wiring.gpio) if needs_pins else None
        try:
            self._bus = self._open(wiring)
        except BaseException:
            self._release_pins()
            raise

    def _open(self, wiring: DisplayWiring) -> Bus:
        bus: Bus
        if self._pins and wiring.reset is not None:
            for level in (False, True):
                self._pins.write(wiring.reset, level)
                time.sleep(RESET_SECONDS)
        if self._pins and wiring.bus == "spi":
            bus = spi(
                gpio=_Lines(self._pins),
                port=wiring.port,
                device=wiring.device,
                bus_speed_hz=wiring.speed_khz * 1000,
                gpio_DC=wiring.dc,
                gpio_RST=None,
            )
        else:
            bus = i2c(port=wiring.port, address=wiring.address)
        return bus

    def command(self, *cmd: int) -> None:
        self._bus.command(*cmd)

    def data(self, data: list[int]) -> None:
        self._bus.data(data)

    def cleanup(self) -> None:
        try:
            self._bus.cleanup()
        finally:
            self._release_pins()

    def _release_pins(self) -> None:
        if self._pins:
            self._pins.close()


def explain(error: Exception, wiring: DisplayWiring) -> str:
    """One fault can arrive as an OSError or as one of luma's, raised while handling the first."""
    cause = error.__context__ if isinstance(error, luma_error.Error) else error
    if isinstance(cause, Refusal):
        return str(cause)
    if isinstance(cause, ImportError):
        return f"Cannot open {wiring.node}: {cause.name} is not installed"
    if not isinstance(cause, OSError) or cause.errno is None:
        return f"The display on {wiring.node} failed: {error}"
    if cause.errno == errno.ENOENT:
        return f"Cannot open {wiring.node}: {wiring.bus.upper()} is not turned on"
    if cause.errno in (errno.EACCES, errno.EPERM):
        return f"Cannot open {wiring.node}: permission denied; join the {wiring.bus} group"
    at = f" at {wiring.address:#x}" if wiring.bus == "i2c" else ""
    return f"No answer from the display{at} on {wiring.node}: {os.strerror(cause.errno)}"
