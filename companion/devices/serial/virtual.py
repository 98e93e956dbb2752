"""The far end of a serial cable, on a pseudo-terminal: what the readers' stand-ins are built on."""

import os
import select
import shutil
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from companion.engine.errors import Refusal

AVAILABLE = hasattr(os, "openpty")  # Windows has no pseudo-terminals


class VirtualPort:
    """Starts plugged in. `port` is a link that follows it to a new pty each time, as udev's do."""

    def __init__(self) -> None:
        if not AVAILABLE:
            raise Refusal("Virtual readers need a pseudo-terminal: use Linux, macOS or WSL")
        self._link = Path(tempfile.mkdtemp(prefix="companion-reader-"), "port")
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
        shutil.rmtree(self._link.parent, ignore_errors=True)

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
