"""A stand-in for the camera and its tray. The worker renders its dice, and really reads them.

tray = FilmedTray()
camera = Camera(tray, data, on_roll, on_news)
camera.start()  # and once camera.connected:
tray.roll([Reading(D6, 5), Reading(D20, 17)])
"""

import json
import threading
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.engine.dice import Reading
from companion.engine.errors import Refusal

PREFIX = "virtual:"
MOST = 9  # dice


class FilmedTray:
    """Its d6 has pips. With `taught`, the camera already knows the faces of its other dice."""

    def __init__(self, *, taught: bool = True) -> None:
        self._folder = TemporaryDirectory(prefix="companion-tray-")
        self._file = Path(self._folder.name, "tray.jsonl")
        self._lock = threading.Lock()
        self._log({"taught": taught})

    def __str__(self) -> str:
        return f"{PREFIX}{self._file}"

    def roll(self, dice: Iterable[Reading]) -> None:
        """Pick up what lies in the tray, and throw dice that land on these faces."""
        faces = [(die.die.name, die.die.face(str(die.face))) for die in dice]
        if len(faces) > MOST:
            raise Refusal(f"The tray holds {MOST} dice")
        self._log({"dice": faces})

    def clear(self) -> None:
        self.roll([])

    def unplug(self) -> None:
        self._log({"plugged": False})

    def plug(self) -> None:
        self._log({"plugged": True})

    def close(self) -> None:
        self._folder.cleanup()

    def _log(self, event: dict[str, object]) -> None:
        """The worker follows this file, so no roll is lost however fast they come."""
        with self._lock, self._file.open("a", encoding="ascii") as file:
            file.write(json.dumps(event) + "\n")
