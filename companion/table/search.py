"""Runs the coach's and the bots' searches in another process, where they cannot hold up a press."""

import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from functools import partial
from threading import Event
from typing import TypeVar

from companion.engine.errors import Refusal

T = TypeVar("T")
log = logging.getLogger(__name__)

Answer = Callable[[], T]
"""Gives what a search found, or raises a Refusal that says why it found nothing."""


def _another_process() -> Executor:
    from companion.table.workers import OneProcess  # Slow to import, and many games need none.

    return OneProcess()


class SearchWorker:
    """The process starts with the first search, so a table that needs none pays nothing."""

    def __init__(self, start: Callable[[], Executor] = _another_process) -> None:
        self._start = start
        self._executor: Executor | None = None
        self._done = Event()
        self._done.set()

    def run(self, search: Callable[[], T], then: Callable[[Answer[T]], None]) -> None:
        """`then` is called on another thread."""

        def finished(future: Future[T]) -> None:
            then(partial(_found, future))
            done.set()

        self._done = done = Event()
        self._executor = self._executor or self._start()
        try:
            self._executor.submit(search).add_done_callback(finished)
        except BrokenExecutor:
            self._executor = self._start()
            self._executor.submit(search).add_done_callback(finished)

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the latest search has ended."""
        return self._done.wait(seconds)

    def close(self) -> None:
        """End the process, and any search in it. The next search starts another."""
        if executor := self._executor:
            self._executor = None
            executor.shutdown(cancel_futures=True)


def _found(future: Future[T]) -> T:
    try:
        return future.result()
    except (BrokenExecutor, CancelledError):
        raise Refusal("The search was interrupted: ask again") from None
    except Refusal:
        raise
    except (Exception, SystemExit):
        log.exception("A search failed")
        raise Refusal("The search failed, and the log has the details") from None
