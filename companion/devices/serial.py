"""What the dice and card readers share: lines, ports, a reading thread and a simulated cable."""

import errno
import glob
import logging
import os
import re
import select
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, Self, TypeVar

import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from companion.engine.errors import Refusal
from companion.engine.text import clean

# Lines

LINE_LIMIT = 128
SILENCE_SECONDS = 1.5
STX, ETX = b"\x02", b"\x03"  # some card readers put each line between these
_ENDS = (b"\r", b"\n", ETX)
_BREAK = re.compile(rb"([\r\n\x02\x03])")


@dataclass(frozen=True, slots=True)
class News:
    """Something that a player should be told, such as why a reading was refused."""

    text: str


@dataclass(frozen=True, slots=True)
class Noise:
    """A line that was never meant as a reading, such as a boot message."""

    text: str

    @classmethod
    def of(cls, line: str) -> "Noise":
        return cls(f"Ignored: {line[:60]}")


TOO_LONG = News(f"Dropped a line of over {LINE_LIMIT} bytes")


class Line(str):
    """A tidied line. `raw` is how it was sent, with its spacing and any STX."""

    raw: bytes

    @classmethod
    def of(cls, raw: bytes) -> "Line":
        """Plain ASCII with single spaces, so that it is safe to quote on a display."""
        text = clean(raw.removeprefix(STX).decode(errors="replace"))
        line = cls(re.sub("[^ -~]", "?", re.sub("[ \t\xa0]+", " ", text).strip(" ")))
        line.raw = raw
        return line


class Lines:
    r"""Only whole lines count: feed(b"d20 1") == [], and then feed(b"7\r\n") == ["d20 17"].

    A silence within a line is either a slow sender or a board that was reset. What came before it
    is kept only if the line then `makes_sense`.
    """

    def __init__(self, makes_sense: Callable[[Line], bool] = bool) -> None:
        self._makes_sense = makes_sense
        self._earlier: list[bytes] = []  # pieces of this line that a silence followed
        self._start: bytes | None = b""  # None for the rest of a line that is over the limit
        self._heard = 0.0

    def feed(self, data: bytes, now: float = 0.0) -> list[Line | News]:
        if not data:
            return []
        if now - self._heard >= SILENCE_SECONDS:
            if self._start:
                self._earlier.append(self._start)
            self._start = b""
        self._heard = now
        found: list[Line | News] = []
        for piece in _BREAK.split(data):
            if piece == STX:  # a frame opens, so the one before it has lost its end
                self._earlier, self._start = [], STX
            elif piece in _ENDS:
                if self._start and (line := self._line(self._start)):
                    found.append(line)
                self._earlier, self._start = [], b""
            elif self._start is not None:
                self._start += piece
                while self._earlier and len(b"".join([*self._earlier, self._start])) > LINE_LIMIT:
                    del self._earlier[0]
                if len(self._start) > LINE_LIMIT:
                    self._start = None
                    found.append(TOO_LONG)
        return found

    def _line(self, last: bytes) -> Line:
        for first in range(len(self._earlier)):
            line = Line.of(b"".join([*self._earlier[first:], last]))
            if self._makes_sense(line):
                return line
        return Line.of(last)


# Ports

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
        """Keep a roll made just as the reader reconnects. pyserial has no option for that."""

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
        self._others: set[_Usb] = set()  # those that were attached at the same time as the reader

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


# The reading thread

BAUD = 115200
RETRY_SECONDS = 0.25

Tell = Callable[[str], None]
_T = TypeVar("_T")
_log = logging.getLogger(__name__)


class Ration:
    """Allows `burst` messages at once, and then one in every `seconds`."""

    def __init__(
        self, burst: int, seconds: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst, self._seconds, self._clock = burst, seconds, clock
        self._left, self._when = float(burst), clock()

    def allows(self) -> bool:
        now = self._clock()
        self._left = min(self._burst, self._left + (now - self._when) / self._seconds)
        self._when = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class SerialReader(ABC):
    """A reader that may be missing, be unplugged and come back. Callbacks run on its thread.

    `on_news` hears what a player should see, in a few words and never in a flood. `on_detail`
    hears the rest, for someone who is setting a reader up.
    """

    label: str

    def __init__(
        self, port: str, on_news: Tell, on_detail: Tell | None, baud: int, timeout: float
    ) -> None:
        self.port = port
        self._on_news = on_news
        self._on_detail = on_detail or _log.debug
        self._baud, self._timeout = baud, timeout
        self._finder: Finder = PortFinder(port)
        self._refusals, self._noises = Ration(3, 2), Ration(30, 1)
        self._connected = False
        self._status = ""
        self._open: Link | None = None
        self._closing = threading.Event()
        self._lock = threading.Lock()  # a port is never cancelled while it is being closed
        self._thread = threading.Thread(target=self._run, name=self.label, daemon=True)

    @property
    def connected(self) -> bool:
        return self._connected

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        with self._lock:
            if self._open:
                self._open.cancel()
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join(1)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def _listen(self, port: Link) -> None:
        """Read until the reader is closed. An OSError means that it was unplugged."""

    def _run(self) -> None:
        last_reason = ""
        while not self._closing.is_set():
            try:
                self._open = self._finder.open(self._baud, self._timeout)
                self._listen(self._open)
            except Refusal as refusal:
                # A new port belongs to root for a moment, so tell a reason only if it repeats.
                reason = str(refusal)
                if not self._status or (reason == last_reason and reason != NOT_FOUND):
                    self._set_status(reason)
                last_reason = reason
            except OSError:
                last_reason = ""
                self._set_status("unplugged")
            finally:
                self._connected = False
                with self._lock, suppress(OSError):
                    port, self._open = self._open, None
                    if port:
                        port.close()
            self._closing.wait(RETRY_SECONDS)

    def _lines(self, port: Link, makes_sense: Callable[[Line], bool]) -> Iterator[list[Line]]:
        """The whole lines of each read. There are none when it times out."""
        lines = Lines(makes_sense)
        too_long: Tell = self._refuse
        self._plugged_in()
        while not self._closing.is_set():
            whole = []
            for line in lines.feed(port.receive(), time.monotonic()):
                if isinstance(line, Line):
                    whole.append(line)
                else:  # news only once: at the wrong speed, a port sends little else
                    too_long(line.text)
                    too_long = self._ignore
            yield whole

    def _set_status(self, status: str, *, connected: bool = False) -> None:
        self._connected = connected
        if status != self._status:
            self._status = status
            self._tell(self._on_news, f"{self.label} {status}")

    def _plugged_in(self) -> None:
        self._set_status("plugged in", connected=True)

    def _refuse(self, reason: str) -> None:
        self._tell(self._on_news if self._refusals.allows() else self._on_detail, reason)

    def _ignore(self, noise: str) -> None:
        if self._noises.allows():
            self._tell(self._on_detail, noise)

    def _tell(self, callback: Callable[[_T], None], what: _T) -> None:
        if self._closing.is_set():
            return
        try:
            callback(what)
        except Exception:  # a listener's fault must not end the thread, or pass for an unplugging
            _log.exception("%s: a listener failed", self.label)


# The far end of a cable, on a pseudo-terminal, for the readers' stand-ins

AVAILABLE = hasattr(os, "openpty")  # Windows has no pseudo-terminals


class VirtualPort:
    """Starts plugged in. `port` is a link that follows it to a new pty each time, as udev's do."""

    def __init__(self) -> None:
        if not AVAILABLE:
            raise Refusal("Virtual readers need a pseudo-terminal: use Linux, macOS or WSL")
        from tempfile import TemporaryDirectory  # Slow to import, and a real reader needs none.

        self._folder = TemporaryDirectory(prefix="companion-reader-", ignore_cleanup_errors=True)
        self._link = Path(self._folder.name, "port")
        self.port = str(self._link)
        self._lock = threading.RLock()  # over the device's state
        self._plugging = threading.Lock()
        self._cable: _Cable | None = None
        self.plug()

    @property
    def plugged(self) -> bool:
        return self._cable is not None

    def plug(self) -> None:
        with self._plugging, self._lock:
            if self._cable is None:
                self._power_on()
                self._cable = _Cable(self)
                self._link.symlink_to(self._cable.name)

    def unplug(self, *, linger: float = 0.3) -> None:
        """A pty discards what is unread, so the driver has `linger` seconds to catch up."""
        with self._plugging:
            with self._lock:
                cable, self._cable = self._cable, None
            if cable:
                self._link.unlink(missing_ok=True)
                cable.pull(linger)

    def close(self) -> None:
        self.unplug(linger=0)
        self._folder.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def send(self, data: bytes) -> None:
        """Put bytes on the wire. As on a real one, they are lost if nobody takes them."""
        with self._lock, suppress(BlockingIOError):
            if self._cable:
                os.write(self._cable.device, data)

    def _power_on(self) -> None:
        """Forget what a loss of power would."""

    def _receive(self, data: bytes) -> None:
        """Take bytes from the driver. Runs on the cable's thread, with the lock held."""


class _Cable:
    """One plugging-in: a pty, and a thread that sleeps until the driver writes."""

    def __init__(self, owner: VirtualPort) -> None:
        import tty  # not at the top, as Windows cannot import it

        # Holding the host's end open keeps the pty alive while no driver has it.
        self.device, self._host = os.openpty()
        self.name = os.ttyname(self._host)
        tty.setraw(self._host)
        os.set_blocking(self.device, False)
        self._pulled, self._pull = os.pipe()
        self._thread = threading.Thread(target=self._carry, args=[owner], daemon=True)
        self._thread.start()

    def _carry(self, owner: VirtualPort) -> None:
        while self._pulled not in select.select([self.device, self._pulled], [], [])[0]:
            with suppress(BlockingIOError), owner._lock:
                owner._receive(os.read(self.device, 4096))

    def pull(self, linger: float) -> None:
        os.write(self._pull, b"x")
        self._thread.join()
        deadline = time.monotonic() + linger
        while select.select([self._host], [], [], 0)[0] and time.monotonic() < deadline:
            time.sleep(0.005)
        for descriptor in (self.device, self._host, self._pulled, self._pull):
            os.close(descriptor)
