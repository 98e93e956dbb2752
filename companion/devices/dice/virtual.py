"""A stand-in for the dice reader, which speaks the firmware's protocol to the real driver."""

import os
from collections.abc import Mapping

from companion.devices.dice.reader import checked_line
from companion.devices.serial import VirtualPort
from companion.engine.dice import DICE, Die, Face, die_named


class VirtualTray(VirtualPort):
    """tray = VirtualTray(); DiceReader(tray.port, print, print).start(); tray.throw("d20", 17)"""

    def __init__(self, dice: Mapping[str, Die] = DICE) -> None:
        self._dice = dice
        super().__init__()

    def throw(self, die: Die | str, face: Face) -> None:
        """Land a die on a face. While the tray is unplugged, nobody hears of it."""
        thrown = die_named(die, self._dice) if isinstance(die, str) else die
        landed = thrown.face(str(face))
        with self._lock:
            self._number += 1
            line = checked_line(self._boot, self._number, "roll", thrown.name, landed)
            self.send(f"{line}\r\n".encode())

    def _power_on(self) -> None:
        self._boot: str = os.urandom(4).hex()
        self._number: int = 0
