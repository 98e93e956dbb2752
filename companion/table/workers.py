"""Other processes, for work that would hold up a press or that can use every core."""

import os
import signal
import threading
from multiprocessing import parent_process


def serve_the_parent() -> None:
    """A worker's first act: leave Ctrl-C to its parent, and never outlive it, even if killed."""

    def leave_together() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_together, daemon=True).start()
