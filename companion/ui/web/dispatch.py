"""The way from a request to the table's thread: at a fair pace, and each command only once."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from companion.devices.keys import Clock
from companion.table.inbox import Inbox
from companion.ui.web.replies import Denied

T = TypeVar("T")

PER_SECOND = 10
REMEMBERED = 512
"""Commands, and senders. A retry comes within seconds."""


class Dispatcher:
    def __init__(self, inbox: Inbox, clock: Clock) -> None:
        self._inbox, self._clock = inbox, clock
        self._recent: dict[str, deque[float]] = {}
        self._posted: dict[tuple[str, str], Future[Any]] = {}

    def admit(self, sender: str) -> None:
        now, times = self._clock(), self._recent.pop(sender, deque(maxlen=PER_SECOND))
        _keep(self._recent, sender, times)
        if len(times) == PER_SECOND and now - times[0] < 1:
            raise Denied(429, f"Too fast: the limit is {PER_SECOND} commands a second")
        times.append(now)

    async def ask(self, question: Callable[[], T]) -> T:
        return await _outcome(self._inbox.post(question))

    async def once(self, sender: str, id: str, command: Callable[[], T]) -> T:
        """A command that comes again gets its first outcome, even one that is still on its way."""
        if (sender, id) not in self._posted:
            _keep(self._posted, (sender, id), self._inbox.post(command))
        outcome: T = await _outcome(self._posted[sender, id])
        return outcome


async def _outcome(future: Future[T]) -> T:
    # A page that goes away must not take back what it has sent.
    return await asyncio.shield(asyncio.wrap_future(future))


def _keep(memory: dict[Any, T], key: object, value: T) -> None:
    memory[key] = value
    if len(memory) > REMEMBERED:
        del memory[next(iter(memory))]
