"""Opens a reader's serial port, and finds it again when it comes back under another name."""

import errno
import glob
import os
from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from companion.engine.errors import Refusal

NOT_FOUND = "not found"
REASONS = {
    errno.ENOENT: NOT_FOUND,
    errno.ENODEV: NOT_FOUND,
    errno.ENXIO: NOT_FOUND,
    errno.EIO: NOT_FOUND,
    errno.EACCES: "not allowed: join the dialout group",
    errno.EAGAIN: "in use by another program",
    errno.EBUSY: "in use by another program",
}


class Link(Protocol):
    """An open reader. An OSError from any of these means that it was unplugged."""

    def receive(self) -> bytes: ...
    def cancel(self) -> None: ...
    def close(self) -> None: ...


class Finder(Protocol):
    def open(self, baud: int, timeout: float) -> Link:
        """A Refusal says why not, in words that follow the reader's name."""


class Port(serial.Serial):
    def _reset_input_buffer(self) -> None:
        """pyserial empties the input on opening, which loses a roll made just as it reconnects."""

    def receive(self) -> bytes:
        """All that has arrived, after waiting up to the timeout for the first byte."""
        return self.read(max(1, self.in_waiting))

    def cancel(self) -> None:
        """Wake the thread that is waiting on this port."""
        self.cancel_read()
        self.cancel_write()


class _Usb(NamedTuple):
    """What tells one USB device from another."""

    vendor: int | None
    product: int | None
    identity: str | None  # cheap adapters have no serial number, and go by their socket

    @classmethod
    def of(cls, port: ListPortInfo) -> "_Usb":
        return cls(port.vid, port.pid, port.serial_number or port.location)


class PortFinder:
    """Follows a reader: once opened as /dev/ttyACM0, it is found again as /dev/ttyACM1.

    `name` is a port, a link to one, or a pattern such as /dev/ttyACM*.
    """

    def __init__(
        self, name: str, attached: Callable[[], Iterable[ListPortInfo]] = list_ports.comports
    ) -> None:
        self._name = name
        self._attached = attached
        self._mine: _Usb | None = None
        self._others: set[_Usb] = set()  # attached beside the reader, so never the reader

    def open(self, baud: int, timeout: float) -> Port:
        reason = NOT_FOUND
        for name in self.candidates():
            try:
                port = Port(name, baud, timeout=timeout, write_timeout=1, exclusive=True)
            except OSError as error:
                if os.name == "posix":  # elsewhere, pyserial gives no error number
                    reason = REASONS.get(error.errno or 0, "is not on a serial port")
            except Exception:  # termios.error and ValueError come through unwrapped
                reason = f"cannot be opened at {baud} baud"
            else:
                self.remember(name)
                return port
        raise Refusal(reason)

    def remember(self, name: str) -> None:
        devices = self._devices()
        self._mine = devices.pop(name, None) or devices.pop(os.path.realpath(name), None)
        self._others = set(devices.values())

    def candidates(self) -> list[str]:
        """The names to try, best first."""
        named = sorted(glob.glob(self._name)) or [self._name]  # noqa: PTH207 (an absolute pattern)
        if self._mine is None:
            return named
        devices = self._devices()
        same = [name for name, usb in devices.items() if usb == self._mine]
        alike = [name for name, usb in devices.items() if usb[:2] == self._mine[:2]]
        return [
            name
            for name in dict.fromkeys(same + named + alike)
            if devices.get(name, devices.get(os.path.realpath(name))) not in self._others
        ]

    def _devices(self) -> dict[str, _Usb]:
        try:
            return {port.device: _Usb.of(port) for port in self._attached() if port.vid}
        except (OSError, TypeError, ValueError):  # a device left while pyserial was reading it
            return {}
