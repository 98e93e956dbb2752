"""Keeps a second writer out of a data folder. The system drops the lock when its holder dies."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from companion.engine.errors import Refusal

NAME = "tabletop-saves.lock"


class WriterLock:
    def __init__(self, data: Path) -> None:
        try:
            self._file = os.fdopen(os.open(data / NAME, os.O_RDWR | os.O_CREAT, 0o666), "r+b", 0)
        except OSError as error:
            raise Refusal(f"Cannot write in {data}: {error.strerror}") from None
        try:
            _claim(self._file.fileno())
        except (BlockingIOError, PermissionError):
            holder = self._holder()
            self.release()
            raise Refusal(_how_to_stop(data, holder)) from None
        except OSError as error:
            self.release()
            raise Refusal(f"Cannot lock {data}: {error.strerror}") from None
        with suppress(OSError):  # The number is only for the message, and the disk may be full.
            self._file.write(f"{os.getpid():<10}\n".encode())

    def _holder(self) -> int | None:
        with suppress(OSError, ValueError):
            return int(self._file.read(10))
        return None

    def release(self) -> None:
        self._file.close()


def _claim(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _how_to_stop(data: Path, process: int | None) -> str:
    kill = f", with `kill {process}`" if process else ""
    return (
        f"Another companion is already running on {data}. Stop it first: with Ctrl+C in its "
        f"terminal{kill}, or with `sudo systemctl stop companion` if it is the service."
    )
