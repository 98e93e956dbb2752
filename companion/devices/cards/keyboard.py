"""A USB card reader that types each UID, read through its Linux input device.

The numbers are those of linux/input.h and linux/input-event-codes.h.
"""

import errno
import glob
import os
import select
import struct
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from companion.devices.serial import NOT_FOUND, REASONS
from companion.engine.errors import Refusal

EVENT = struct.Struct("LLHHi")  # seconds, microseconds, type, code, value
EV_SYN, EV_KEY = 0, 1
SYN_DROPPED = 3
PRESSED = 1  # 0 is a release, and 2 a repeat
EVIOCGRAB = 0x40044590

# Each row of keys, by the code of its first. Hex has no case, so Shift does not matter.
_ROWS = {
    2: "1234567890-=",
    15: "\nqwertyuiop",  # some readers end with Tab
    28: "\n",
    30: "asdfghjkl:",
    44: "zxcvbnm,",
    57: " ",
    71: "789-456+1230",  # the number pad
    96: "\n",
}
KEYS = {code: key for first, row in _ROWS.items() for code, key in enumerate(row, first)}
TYPED_SECONDS = 0.4  # a reader that presses no Enter has finished after a pause this long

_REASONS = {**REASONS, errno.EACCES: "not allowed: join the input group"}

Grab = Callable[[int], None]


def grab(descriptor: int) -> None:
    """Keep the device's keys from the console and every other program, until it is closed."""
    if sys.platform != "linux":
        raise Refusal("needs Linux, as it acts as a keyboard")
    import fcntl  # not at the top, as Windows cannot import it

    fcntl.ioctl(descriptor, EVIOCGRAB, 1)


class Keyboard:
    """An input device that nobody else hears, which gives the text that is typed on it."""

    def __init__(self, name: str, timeout: float, grab: Grab = grab) -> None:
        self._timeout = timeout
        self._unread = b""
        self._typed: float | None = None  # when the last key of an unfinished line came
        with ExitStack() as opened:
            self._device = os.open(name, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
            opened.callback(os.close, self._device)
            grab(self._device)
            self._cancelled, self._cancel = os.pipe()
            opened.callback(os.close, self._cancelled)
            opened.callback(os.close, self._cancel)
            self._opened = opened.pop_all()

    def receive(self) -> bytes:
        wait = self._timeout if self._typed is None else TYPED_SECONDS
        if self._device in select.select([self._device, self._cancelled], [], [], wait)[0]:
            text = "".join(_typed(*event[2:]) for event in EVENT.iter_unpack(self._events()))
        elif self._typed is not None and time.monotonic() - self._typed >= TYPED_SECONDS:
            text = "\n"
        else:
            text = ""
        if text:
            self._typed = None if text.endswith("\n") else time.monotonic()
        return text.encode()

    def _events(self) -> bytes:
        """Whole events. The kernel gives no others, but the stand-in's pseudo-terminal may."""
        if not (data := os.read(self._device, EVENT.size * 64)):
            raise OSError(errno.ENODEV, "the device has gone")
        data = self._unread + data
        whole = len(data) - len(data) % EVENT.size
        self._unread = data[whole:]
        return data[:whole]

    def cancel(self) -> None:
        os.write(self._cancel, b"x")

    def close(self) -> None:
        self._opened.close()


def _typed(kind: int, code: int, value: int) -> str:
    if (kind, code) == (EV_SYN, SYN_DROPPED):
        return "?"  # Keys were lost, so the line must not pass for a UID.
    return KEYS.get(code, "") if (kind, value) == (EV_KEY, PRESSED) else ""


class KeyboardFinder:
    """Follows a reader by its udev link, as /dev/input/event3 may next be somebody's keyboard."""

    def __init__(self, name: str, grab: Grab = grab) -> None:
        self._name, self._grab = name, grab

    def open(self, baud: int, timeout: float) -> Keyboard:
        reason = NOT_FOUND
        for name in sorted(glob.glob(self._name)):  # noqa: PTH207 (an absolute pattern)
            try:
                keyboard = Keyboard(name, timeout, self._grab)
            except OSError as error:
                reason = _REASONS.get(error.errno or 0, "is not a keyboard")
            else:
                if not Path(name).is_symlink():
                    self._name = _lasting_name(Path(name)) or self._name
                return keyboard
        raise Refusal(reason)


def _lasting_name(node: Path) -> str | None:
    links = sorted(node.parent.glob("by-*/*"))  # by-id comes before by-path
    return next(
        (glob.escape(str(link)) for link in links if link.resolve() == node.resolve()), None
    )
