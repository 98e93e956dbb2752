"""Runs the coach's searches in another process, where they cannot hold up a press."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from functools import partial
from threading import Event

from companion.engine.errors import Refusal
from companion.engine.referee import Advice, Job


def _another_process() -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    from companion.table.workers import serve_the_parent

    # Spawned, as a fork would copy the locks of the display's and the readers' threads.
    return ProcessPoolExecutor(1, get_context("spawn"), serve_the_parent)


class Thinker:
    """The process starts with the first job, so a table that asks for no advice pays nothing."""

    def __init__(self, start: Callable[[], Executor] = _another_process) -> None:
        self._start = start
        self._executor: Executor | None = None
        self._heard: Event | None = None

    def think(self, job: Job, then: Callable[[Callable[[], Advice]], None]) -> None:
        """`then` is called on another thread, with a function that gives the advice or refuses."""

        def finished(done: Future[Advice]) -> None:
            then(partial(_advice, done))
            heard.set()

        self._heard = heard = Event()
        self._executor = self._executor or self._start()
        try:
            self._executor.submit(job.think).add_done_callback(finished)
        except BrokenExecutor:
            self._executor = self._start()
            self._executor.submit(job.think).add_done_callback(finished)

    def wait(self) -> None:
        if self._heard:
            self._heard.wait()

    def close(self) -> None:
        if self._executor:
            # Before Python 3.14 there is no public way to stop a worker in the middle of a job.
            for worker in (getattr(self._executor, "_processes", None) or {}).values():
                worker.terminate()
            self._executor.shutdown(cancel_futures=True)


def _advice(done: Future[Advice]) -> Advice:
    try:
        return done.result()
    except (BrokenExecutor, CancelledError):
        raise Refusal("The coach was interrupted: ask again") from None
