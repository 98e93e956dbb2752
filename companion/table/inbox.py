"""The queue that buttons, readers and phones all post to, and the loop that empties it."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from companion.engine.errors import Refusal

T = TypeVar("T")
log = logging.getLogger(__name__)


class Inbox:
    """inbox.post(table.menu).result() runs `table.menu` on the table's own thread."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._chores: list[Callable[[], float | None]] = []

    def post(self, command: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._queue.put((command, future))
        return future

    def add_chore(self, chore: Callable[[], float | None]) -> None:
        """Call `chore` at each turn of the loop. It says in how many seconds it is next due."""
        self._chores.append(chore)

    def run(self) -> None:
        """Work until `stop`. With nothing due, the loop sleeps and costs nothing."""
        while True:
            waits = [wait for chore in self._chores if (wait := chore()) is not None]
            try:
                posted = self._queue.get(timeout=max(0, min(waits)) if waits else None)
            except Empty:
                continue
            if posted is None:
                return
            try:
                _carry_out(*posted)
            except Exception:  # One bad command must not end the evening.
                log.exception("A command failed")

    @property
    def waiting(self) -> bool:
        return not self._queue.empty()

    def drain(self) -> None:
        """Do what is waiting and return: the loop for a test that has no threads."""
        while self.waiting and (posted := self._queue.get()):
            _carry_out(*posted)
        for chore in self._chores:
            chore()

    def stop(self) -> None:
        """Safe from any thread, and from a signal handler."""
        self._queue.put(None)


def _carry_out(command: Callable[[], Any], future: Future[Any]) -> None:
    if not future.set_running_or_notify_cancel():
        return
    try:
        future.set_result(command())
    except Exception as error:
        future.set_exception(error)
        if not isinstance(error, Refusal):
            raise
