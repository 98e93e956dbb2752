"""What a check finds, and what it is given to find it with."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from companion.devices.keys import Clock


class Status(StrEnum):
    OK = "ok"
    NOTE = "note"  # not checked, or worth knowing
    FAULT = "fault"


@dataclass(frozen=True, slots=True)
class Finding:
    """`summary` and `fix` go into bug reports, so they hold only the doctor's own words.

    Anything that the owner wrote or named, such as a path or a line of a file, is `private`.
    """

    status: Status
    part: str
    summary: str
    fix: str = ""
    private: str = ""


def ok(part: str, summary: str, private: str = "") -> Finding:
    return Finding(Status.OK, part, summary, private=private)


def note(part: str, summary: str, fix: str = "", private: str = "") -> Finding:
    return Finding(Status.NOTE, part, summary, fix, private)


def fault(part: str, summary: str, fix: str, private: str = "") -> Finding:
    return Finding(Status.FAULT, part, summary, fix, private)


@dataclass(frozen=True, slots=True)
class Bench:
    """The machine under test, and whoever stands beside it to press, roll and tap."""

    ask: Callable[[str], object]
    wait: float  # seconds to give them for each; 0 asks for nothing
    root: Path = Path("/")
    clock: Clock = time.monotonic
    sleep: Callable[[float], object] = time.sleep

    def path(self, name: str) -> Path:
        return self.root / name.lstrip("/")

    def until(self, done: Callable[[], object], seconds: float) -> bool:
        deadline = self.clock() + seconds
        while not done():
            if self.clock() >= deadline:
                return False
            self.sleep(0.01)
        return True
