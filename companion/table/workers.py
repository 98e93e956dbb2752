"""Other processes, for work that would hold up a press or that can use every core."""

import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import active_children, get_context, parent_process


def serve_the_parent() -> None:
    """A worker's first act: leave Ctrl-C to its parent, and never outlive it, even if killed."""

    def leave_together() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_together, daemon=True).start()


class OneProcess(ProcessPoolExecutor):
    """A pool of one worker. Shutting it down with `cancel_futures` also ends the running job."""

    def __init__(self) -> None:
        # Spawned, as a fork would copy the locks of the display's and the readers' threads.
        super().__init__(1, get_context("spawn"), serve_the_parent)
        others = set(active_children())
        self.submit(int)  # The first job starts the worker.
        self._started = set(active_children()) - others

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if cancel_futures:
            for worker in self._started:
                worker.kill()
        super().shutdown(wait, cancel_futures=cancel_futures)
