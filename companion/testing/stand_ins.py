"""What the rig has in place of the world: a clock, the search process and a Pi."""

import errno
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from functools import partial
from types import ModuleType
from typing import Any
from unittest.mock import patch

from gpiozero.pins.mock import MockFactory, MockPin

from companion.devices.boards import DisplayWiring
from companion.devices.virtual_display import Panel

# Time for tests: a clock that moves when it is told to, and a patient wait for threads.


class Clock:
    def __init__(self) -> None:
        self.now = 1000.0

    def __call__(self) -> float:
        return self.now

    def advance(self, seconds: float) -> None:
        self.now += seconds


def eventually(condition: Callable[[], object], timeout: float = 30) -> None:
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)


# A stand-in for the search process, whose answers come when a test says so.


class Searches(Executor):
    """Runs each search at once on the caller's thread, unless it is `holding` them back."""

    def __init__(self) -> None:
        self.holding = False
        self._held: list[tuple[Callable[[], Any], Future[Any]]] = []

    def submit(self, search: Callable[..., Any], /, *args: Any, **given: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self._held.append((partial(search, *args, **given), future))
        if not self.holding:
            self.finish()
        return future

    def finish(self) -> None:
        """Run the searches that have been asked for so far."""
        held, self._held = self._held, []
        for search, future in held:
            try:
                found = search()
            except Exception as error:
                future.set_exception(error)
            else:
                future.set_result(found)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """As when the process is killed, the searches that it had are lost."""
        held, self._held = self._held, []
        for _, future in held:
            future.cancel()


# A pretend Pi under the real drivers: only smbus2.SMBus, spidev and the GPIO chip are patched.


class SharedChip(MockFactory):  # type: ignore[misc]
    def close(self) -> None:
        """The display lets go of the chip at a fault, while the buttons still hold it."""


class Pi:
    def __init__(self, wiring: DisplayWiring) -> None:
        self.wiring = wiring
        self.panel = Panel(wiring)
        self.chip = SharedChip(pin_class=MockPin)
        self.open_error: int | None = None
        """An errno for the bus's device file, such as errno.EACCES."""
        self.open_buses = 0

    def hold(self, pin: int) -> None:
        self.chip.pin(pin).drive_low()

    def release(self, pin: int) -> None:
        self.chip.pin(pin).drive_high()
        self.chip.pin(pin).clear_states()  # A mock pin's history would count as a leak in a soak.

    def open(self, node: str) -> None:
        if code := self.open_error or (node != self.wiring.node and errno.ENOENT):
            raise OSError(code, errno.errorcode[code], node)
        self.open_buses += 1


class SMBus:
    def __init__(self, pi: Pi, port: int) -> None:
        self.pi = pi
        pi.open(f"/dev/i2c-{port}")

    def write_i2c_block_data(self, address: int, control: int, payload: Sequence[int]) -> None:
        if address != self.pi.wiring.address:
            raise OSError(errno.EIO, "Input/output error")
        if control == 0x40:
            self.pi.panel.data(payload)
        else:
            assert control == 0
            self.pi.panel.command(*payload)

    def i2c_rdwr(self, message: Any) -> None:
        sent = bytes(message)
        self.write_i2c_block_data(message.addr, sent[0], sent[1:])

    def close(self) -> None:
        self.pi.open_buses -= 1


class SpiDev:
    def __init__(self, pi: Pi) -> None:
        self.pi = pi

    def open(self, port: int, device: int) -> None:
        self.pi.open(f"/dev/spidev{port}.{device}")

    def writebytes(self, payload: Sequence[int]) -> None:
        wiring, chip = self.pi.wiring, self.pi.chip
        chip.pin(wiring.dc).clear_states()
        if wiring.reset is not None and not chip.pin(wiring.reset).state:
            return  # held in reset
        if chip.pin(wiring.dc).state:
            self.pi.panel.data(payload)
        else:
            self.pi.panel.command(*payload)

    def close(self) -> None:
        self.pi.open_buses -= 1


@contextmanager
def plugged_in(wiring: DisplayWiring) -> Iterator[Pi]:
    """A Pi with this panel on its bus, for the drivers that are opened inside the block."""
    pi, spidev = Pi(wiring), ModuleType("spidev")
    vars(spidev)["SpiDev"] = lambda: SpiDev(pi)
    # Not patch.dict, which would also forget every module that is imported in the meantime.
    real, sys.modules["spidev"] = sys.modules.get("spidev"), spidev
    try:
        with (
            patch("smbus2.SMBus", lambda port: SMBus(pi, port)),
            patch("companion.devices.gpio.lgpio_factory", lambda chip: pi.chip),
        ):
            yield pi
    finally:
        sys.modules.pop("spidev", None)
        if real:
            sys.modules["spidev"] = real
