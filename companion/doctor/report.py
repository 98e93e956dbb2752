"""Findings as text: in full for the owner, and without their private parts for a bug ticket."""

import platform
import textwrap
from collections.abc import Iterable
from importlib import metadata

from companion.devices.boards import pi_model
from companion.doctor.findings import Finding, Status

_LIBRARIES = (
    *("tabletop-companion", "gpiozero", "lgpio", "adafruit-lgpio", "RPi.GPIO", "spidev"),
    *("luma.oled", "pillow", "pyserial", "starlette", "uvicorn", "opencv-python-headless"),
)
_INDENT = " " * 19


def describe(finding: Finding, *, public: bool = False) -> str:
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
