"""What a check is given, what it finds, and how that is printed."""

import platform
import textwrap
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from importlib import metadata
from pathlib import Path

from companion.devices.boards import pi_model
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


_LIBRARIES = (
    *("tabletop-companion", "gpiozero", "lgpio", "adafruit-lgpio", "RPi.GPIO", "spidev"),
    *("luma.oled", "pillow", "pyserial", "starlette", "uvicorn", "opencv-python-headless"),
)
_INDENT = " " * 19


def describe(finding: Finding, *, public: bool = False) -> str:
    """A `public` finding is for a bug ticket, and leaves out what is private."""
    status = "FAULT" if finding.status is Status.FAULT else finding.status
    lines = [f"{status:<6} {finding.part:<11} {finding.summary}"]
    if finding.private and not public:
        lines.append(textwrap.indent(finding.private, _INDENT))
    if finding.fix:
        lead = "Fix: " if finding.status is Status.FAULT else ""
        lines.append(f"{_INDENT}{lead}{finding.fix}")
    return "\n".join(lines)


def report(findings: Iterable[Finding]) -> str:
    """Holds no name, path, address, serial number, tag or move."""
    return "\n".join(
        [
            f"Computer: {pi_model() or 'not a Raspberry Pi'}",
            f"System: {platform.system()} {platform.release()} on {platform.machine()}",
            f"Python: {platform.python_version()}",
            f"Packages: {', '.join(filter(None, map(_version, _LIBRARIES)))}",
            "",
            *(describe(finding, public=True) for finding in findings),
        ]
    )


def _version(name: str) -> str | None:
    try:
        return f"{name} {metadata.version(name)}"
    except metadata.PackageNotFoundError:
        return None
