"""The real firmware under MicroPython's Unix port, with a fake radio, on the far end of a pty.

with Board() as board, DiceReader(board.port, on_roll, on_news):
    board.throw("d20", 14)
"""

import shutil
import subprocess
from pathlib import Path

import pytest

from companion.devices.serial import VirtualPort

ROOT = Path(__file__).parents[2]
ROLLED, HANDLED, ROLLING, CROOKED, SET_DOWN = 1, 2, 3, 4, 5
# The type and the LED count that each die advertises.
DESIGNS = {
    "d4": (1, 6),
    "d6": (2, 6),
    "d8": (3, 8),
    "d10": (4, 10),
    "d00": (5, 10),
    "d12": (6, 12),
    "d20": (7, 20),
    "pipped": (8, 21),
}


def micropython():
    found = shutil.which("micropython") or shutil.which("micropython", path=ROOT / ".tools/bin")
    if not found:
        pytest.skip(
            "MicroPython's Unix port is not on PATH or in .tools/bin: run "
            "micromamba create -y -p ./.tools -c conda-forge micropython"
        )
    return found


def advert(data, company=0xFFFF):
    """A whole advertising packet: flags, a service, the manufacturer's data and a name."""
    field = b"\xff" + company.to_bytes(2, "little") + data
    return bytes.fromhex("020106 03030a18") + bytes([len(field)]) + field + b"\x06\x09Pixel"


def scan_response(built):
    return bytes.fromhex("0b160a18 01020304") + built.to_bytes(4, "little")


class Board(VirtualPort):
    """Has a VirtualTray's port, throw, unplug, plug and close. Each plugging-in is a new boot."""

    def __init__(self, radio_failures=0):
        self._command = [micropython(), Path(__file__).with_name("board.py"), ROOT / "firmware"]
        self._radio_failures = radio_failures
        self._process = None
        super().__init__()

    def plug(self):
        if not self.plugged:
            super().plug()
            self.reset()

    def unplug(self, **how):
        self._power_off()
        super().unplug(**how)

    def reset(self):
        """Boot again with the cable left in."""
        self._power_off()
        self._process = subprocess.Popen(
            [*self._command, str(self._radio_failures)],
            stdin=subprocess.PIPE,
            stdout=self._cable.device,
            bufsize=0,
        )

    def throw(self, die, face):
        """Pick a die up, roll it, and leave it advertising where it landed."""
        name = getattr(die, "name", die)
        index = face % 10 if name == "d10" else face - 1
        for state in (HANDLED, ROLLING, ROLLING):
            self.advertise(name, state, 0)
        for _ in range(3):
            self.advertise(name, ROLLED, index)

    def advertise(self, die, state, index, *, battery=100, company=0xFFFF, **where):
        kind, leds = DESIGNS[die]
        data = bytes([leds, kind << 4 | 3, state, index, battery])
        self.hear(advert(data, company), **{"address": kind, **where})

    def hear(self, packet, address=0, dbm=-55):
        self._happen(f"packet {address:012x} {dbm} {packet.hex()}")

    def wait(self, seconds):
        """Let time pass on the board's own clock."""
        self._happen(f"wait {round(seconds * 1000)}")

    def stop_scan(self):
        self._happen("stop")

    def _happen(self, line):
        if self._process:
            self._process.stdin.write(f"{line}\n".encode())

    def _power_off(self):
        process, self._process = self._process, None
        if process:
            process.stdin.close()
            assert process.wait(30) == 0, "the firmware crashed"
