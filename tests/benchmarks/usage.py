"""What a process uses, by Linux's /proc."""

import os
from pathlib import Path


def resident_megabytes(pid="self", field="VmRSS"):
    """The field VmHWM gives the most that it has been."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6


def cpu_seconds(pid):
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
