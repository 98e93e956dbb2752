"""What the dice and card readers share: a thread that keeps a port open and tells the news."""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Self, TypeVar

from companion.devices.serial.lines import Line, Lines
from companion.devices.serial.ports import NOT_FOUND, Finder, Link, PortFinder
from companion.engine.errors import Refusal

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
                # A port that comes back is root's until udev has seen it, so a reason must last.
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
