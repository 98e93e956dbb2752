"""The date, when it is known. A Pi has no clock, so nothing is ever ordered by it."""

import time
from collections.abc import Callable
from datetime import UTC, datetime

from companion.engine.errors import Malformed

_PLAUSIBLE = range(1_700_000_000, 7_000_000_000)


class Calendar:
    def __init__(
        self,
        system_is_right: Callable[[], bool] = lambda: True,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._system_is_right, self.clock = system_is_right, clock
        self._offset: float | None = None

    def tell(self, unix_time: float) -> None:
        """Take the time from a phone."""
        if not _PLAUSIBLE.start <= unix_time < _PLAUSIBLE.stop:
            raise Malformed("That is not today's date")
        self._offset = unix_time - self.clock()

    def now(self) -> str | None:
        if self._system_is_right():
            unix_time = time.time()
        elif self._offset is not None:
            unix_time = self._offset + self.clock()
        else:
            return None
        return datetime.fromtimestamp(unix_time, UTC).strftime("%Y-%m-%d %H:%M:%S")
