"""The camera's own process: python -m companion.devices.camera.worker SOURCE DATA [FOCUS].

It hears `[order, ...]` from Camera._send, and says `[kind, content]` to Camera._hear.
"""

import json
import logging
import os
import signal
import sys
import threading
import time
from base64 import b64encode
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from companion.engine.dice import DICE, Die, Face, Reading
from companion.engine.errors import Refusal
from companion.vision import load_opencv

if TYPE_CHECKING:
    from companion.devices.camera.sources import Frames, FrameSource
    from companion.vision.arrays import Array
    from companion.vision.reader import Reader
    from companion.vision.sighting import Sighting
    from companion.vision.taught import TaughtFace

log = logging.getLogger(__name__)
WORKED = 60  # seconds, after which a loss is a new one and no longer a try that failed
PATIENCE = 50  # frames that a lesson waits for the tray to be still


def say(kind: str, content: object) -> None:
    print(json.dumps([kind, content]), flush=True)


class Worker:
    def __init__(self, data: Path, known: "list[TaughtFace]") -> None:
        from companion.vision.practice import Practice
        from companion.vision.reader import Reader

        self.data, self.known = data, known
        self.lessons: SimpleQueue[list[str]] = SimpleQueue()
        self._chores: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._expected: tuple[str, list[Die]] = "", []
        self._reader, self._practice = Reader(), Practice()
        self._changed: int | None = -1

    @property
    def reader(self) -> "Reader":
        """It takes up any change to the stored faces, as by `companion dice teach`."""
        from companion.vision.learnt import load_views
        from companion.vision.taught import last_change, load_faces

        if (changed := last_change(self.data)) != self._changed:
            faces, complaints = load_faces(self.data)
            if complaints and self._changed == -1:
                log.warning("%s", "\n".join(complaints))
                say("news", f"Unusable faces: {len(complaints)}")
            self._reader.know([*self.known, *faces, *load_views(self.data)])
            self._changed = changed
        return self._reader

    def listen(self) -> None:
        from companion.vision.learnt import forget_views

        # Unbuffered, since a thread that holds stdin's lock would spoil the exit.
        for line in open(sys.stdin.fileno(), "rb", buffering=0, closefd=False):  # noqa: SIM115
            match json.loads(line):
                case ["teach", *lesson]:
                    self.lessons.put(lesson)
                case ["expect", ticket, names]:
                    self._expected = ticket, [DICE[name] for name in names]
                case ["entered", *entry]:
                    self._chores.put(partial(self._learn, *entry))
                case ["undone", game, length]:
                    self._chores.put(partial(forget_views, self.data, game, length))
        os._exit(0)  # the companion has gone

    def keep_watching(self, source: "FrameSource") -> None:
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
            self._do_chores()
            if time.monotonic() - began > WORKED:
                pause = RETRY
            time.sleep(pause)
            pause = min(pause * 2, source.longest_pause)

    def watch(self, frames: "Frames") -> None:
        from companion.vision.rest import Rolls, Stillness

        stillness, rolls, ready, waited = Stillness(), Rolls(), False, 0
        for frame in frames:
            self._do_chores()
            if stillness.see(frame):
                self._report(frame, rolls.new_sightings(frame, self.reader.read(frame)))
                if not ready:
                    ready = True
                    say("ready", "Camera ready")
            waited = 0 if self.lessons.empty() else waited + 1
            # Wait some frames even in a still tray: the first may predate the request.
            if waited > 3 and stillness.at_rest:
                self._teach(frame, *self.lessons.get())
            elif waited > PATIENCE:
                self.refuse_lessons("The die is not still")

    def _report(self, frame: "Array", new: "list[Sighting]") -> None:
        from companion.vision.thrown import as_thrown

        ticket, thrown = self._expected
        if dice := as_thrown(new, thrown):
            if ticket:
                self._practice.saw(ticket, thrown, frame, dice)
            say("roll", [(die.reading.die.name, die.reading.face) for die in dice])

    def _do_chores(self) -> None:
        while not self._chores.empty():
            try:
                self._chores.get()()
            except Refusal as refusal:  # Reading goes on, even from a full card.
                log.warning("%s", refusal)

    def _learn(self, ticket: str, faces: list[tuple[str, Face]], game: str, step: int) -> None:
        from companion.vision.learnt import keep_view
        from companion.vision.reader import view_of

        entered = [Reading(DICE[name], face) for name, face in faces]
        for (frame, sighting), reading in self._practice.mistakes(ticket, entered):
            if reading.face is not None:
                view = view_of(frame, sighting.spot, reading.die, reading.face)
                keep_view(self.data, view, game, step)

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
