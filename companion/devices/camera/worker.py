"""The camera's own process: python -m companion.devices.camera.worker SOURCE DATA [FOCUS].

It hears `[die, face]` to teach, and says `[kind, content]`; see Camera._hear.
"""

import json
import logging
import os
import signal
import sys
import threading
import time
from base64 import b64encode
from contextlib import closing, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from companion.engine.dice import DICE
from companion.engine.errors import Refusal
from companion.vision import load_opencv

if TYPE_CHECKING:
    from companion.devices.camera.sources import Frames, Source
    from companion.vision.arrays import Array
    from companion.vision.reader import Reader
    from companion.vision.taught import TaughtFace

log = logging.getLogger(__name__)
WORKED = 60  # seconds, after which a loss is a new one and no longer a try that failed
PATIENCE = 50  # frames that a lesson waits for the tray to be still


def say(kind: str, content: object) -> None:
    print(json.dumps([kind, content]), flush=True)


class Worker:
    def __init__(self, data: Path, known: "list[TaughtFace]") -> None:
        self.data, self.known = data, known
        self.lessons: SimpleQueue[list[str]] = SimpleQueue()
        self._reader: Reader | None = None
        self._changed: int | None = None

    @property
    def reader(self) -> "Reader":
        """Made again when the taught faces have changed, as by `companion dice teach`."""
        from companion.vision.reader import Reader
        from companion.vision.taught import last_change, load_faces

        changed = last_change(self.data)
        if self._reader is None or changed != self._changed:
            faces, complaints = load_faces(self.data)
            if complaints and self._reader is None:
                log.warning("%s", "\n".join(complaints))
                say("news", f"Unusable faces: {len(complaints)}")
            self._reader, self._changed = Reader([*self.known, *faces]), changed
        return self._reader

    def listen(self) -> None:
        # Unbuffered, since a thread that holds stdin's lock would spoil the exit.
        for line in open(sys.stdin.fileno(), "rb", buffering=0, closefd=False):  # noqa: SIM115
            self.lessons.put(json.loads(line))
        os._exit(0)  # the companion has gone

    def keep_watching(self, source: "Source") -> None:
        from companion.devices.camera.sources import RETRY

        pause = RETRY
        while True:
            began = time.monotonic()
            try:
                with closing(source.frames()) as frames:
                    self.watch(frames)
            except Refusal as refusal:
                say("down", str(refusal))
                self.refuse_lessons(str(refusal))
            if time.monotonic() - began > WORKED:
                pause = RETRY
            time.sleep(pause)
            pause = min(pause * 2, source.longest_pause)

    def watch(self, frames: "Frames") -> None:
        from companion.vision.rest import Rolls, Stillness

        stillness, rolls, ready, waited = Stillness(), Rolls(), False, 0
        for frame in frames:
            if stillness.see(frame):
                if dice := rolls.new_dice(frame, self.reader.read(frame)):
                    say("roll", [(reading.die.name, reading.face) for reading in dice])
                if not ready:
                    ready = True
                    say("ready", "Camera ready")
            waited = 0 if self.lessons.empty() else waited + 1
            # Wait some frames even in a still tray: the first may predate the request.
            if waited > 3 and stillness.at_rest:
                self._teach(frame, *self.lessons.get())
            elif waited > PATIENCE:
                self.refuse_lessons("The die is not still")

    def _teach(self, frame: "Array", name: str, word: str) -> None:
        from companion.vision.drawing import preview

        try:
            stored, like = self.reader.lesson(self.data, DICE[name], DICE[name].face(word), frame)
        except Refusal as refusal:
            return say("refused", str(refusal))
        grey = preview(stored)
        told = {"name": f"{name} {word}", "doubt": f"{like.die.name} {like.face}" if like else ""}
        shown = {"side": len(grey), "grey": b64encode(grey.tobytes()).decode()}
        return say("taught", {**told, **shown, "file": str(stored.path)})

    def refuse_lessons(self, reason: str) -> None:
        while not self.lessons.empty():
            self.lessons.get()
            say("refused", reason)


def main(name: str, data: Path, focus_cm: int | None = None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the companion says when to stop
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the camera is closed
    with suppress(AttributeError, OSError):
        os.nice(5)
    os.environ.setdefault("OPENCV_LOG_LEVEL", "OFF")  # or each look for a lost camera is logged
    try:
        load_opencv()
    except Refusal as refusal:
        log.error("%s", refusal)
        say("down", "Camera needs OpenCV")
        return
    from companion.devices.camera.sources import source_named

    source = source_named(name, focus_cm)
    worker = Worker(data, source.known_faces())
    threading.Thread(target=worker.listen, daemon=True).start()
    worker.keep_watching(source)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), *map(int, sys.argv[3:]))
