"""A stand-in for the search process, whose answers come when a test says so."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any


class Searches(Executor):
    """Runs each search at once on the caller's thread, unless it is `holding` them back."""

    def __init__(self) -> None:
        self.holding = False
        self._held: list[tuple[Callable[[], Any], Future[Any]]] = []

    def submit(self, search: Callable[..., Any], /, *args: Any, **given: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self._held.append((partial(search, *args, **given), future))
        if not self.holding:
            self.finish()
        return future

    def finish(self) -> None:
        """Run the searches that have been asked for so far."""
        held, self._held = self._held, []
        for search, future in held:
            try:
                found = search()
            except Exception as error:
                future.set_exception(error)
            else:
                future.set_result(found)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """As when the process is killed, the searches that it had are lost."""
        held, self._held = self._held, []
        for _, future in held:
            future.cancel()
