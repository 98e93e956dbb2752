"""The device's figures: python3 run.py bench device

Press-to-frame runs from the edge on a mock pin to the finished picture, with the commit and its
sync. The bus is left out of that time, and counted in bytes. The rest is `companion run` itself.
"""

import random
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.devices.boards import ADAFRUIT, WAVESHARE
from companion.devices.virtual_display import Panel
from companion.games import GAMES
from companion.testing import Rig
from companion.testing.gallery import NAMES
from companion.testing.random_play import any_answer
from tests.benchmarks.usage import cpu_seconds, resident_megabytes
from tests.games.eldris.tables import NAMED

IDLE_SECONDS = 30
FIRST_FRAME = """
import os, sys
from companion.cli import main
from companion.devices.display import Display

def flush_and_stop(display, flush=Display.flush):
    flush(display)
    print(*{"starlette", "uvicorn", "cv2", "numpy"} & set(sys.modules), flush=True)
    os._exit(0)

Display.flush = flush_and_stop
main()
"""


class TimedRig(Rig):
    """Times each press, and apart from them those that commit a move."""

    def __init__(self, *args, **kwargs):
        self.times, self.saved, self._spent = [], [], 0.0
        super().__init__(*args, **kwargs)

    def wait(self, seconds):
        self.clock.advance(seconds)
        self.buttons.tick()
        start = time.perf_counter()
        self.table.inbox.drain()
        self._spent += time.perf_counter() - start
        self.display.flush()

    def press(self, key):
        self._spent, before = 0.0, self.table.save
        super().press(key)
        self.times.append(self._spent)
        if self.table.save is not before:
            self.saved.append(self._spent)


def whole_frame_bytes(board, picture):
    from luma.oled import device

    panel = Panel(board.display)
    oled = getattr(device, board.display.driver)(panel)
    before = panel.bytes_received
    oled.display(picture)
    oled.persist = True
    return panel.bytes_received - before


def play(rig, key, seats, track):
    chance = random.Random(f"{key} {track}")
    rig.table.boxes.update("eldris", NAMED)
    rig.new_game(key, seats, track)
    while not (rig.match and rig.match.ledger.over):
        rig.answer(any_answer(rig.prompt, chance))


def presses():
    print("Whole games".ljust(37), "presses  median ms  95%  with a commit  bytes  of luma's")
    for board, name in ((ADAFRUIT, "SSD1306"), (WAVESHARE, "SH1106")):
        for key, seats in (("crits", 1), ("eldris", 1), ("den", 4), ("cadwallon", 3)):
            for track in ("guide", "full"):
                with (
                    TemporaryDirectory(dir=".") as data,  # A real disk: /tmp may be in memory.
                    TimedRig(Path(data), players=NAMES, board=board) as rig,
                ):
                    start = rig.pi.panel.bytes_received
                    play(rig, key, seats, track)
                    sent = (rig.pi.panel.bytes_received - start) / rig.presses
                    whole = whole_frame_bytes(board, rig.console.canvas.image)
                ms = sorted(1000 * seconds for seconds in rig.times)
                print(
                    f"{name:8} {GAMES[key].short_title:10} {seats} {track:14} {rig.presses:8}"
                    f" {statistics.median(ms):10.1f} {ms[len(ms) * 95 // 100]:4.1f}"
                    f" {1000 * statistics.median(rig.saved):14.1f} {sent:6.0f} {sent / whole:9.0%}"
                )


def start_up():
    def seconds(*arguments):
        start = time.perf_counter()
        loaded = subprocess.check_output([sys.executable, "-c", *arguments], text=True)
        assert not loaded.strip(), f"Imported before the first frame: {loaded}"
        return time.perf_counter() - start

    with TemporaryDirectory(dir=".") as data:
        run = [FIRST_FRAME, "run", "--data", data, "--no-browser", "--port", "0"]
        first = statistics.median(seconds(*run) for _ in range(9))
    bare = statistics.median(seconds("pass") for _ in range(9))
    print(f"\nStart to first frame: {1000 * first:.0f} ms, {first / bare:.0f} times a bare Python")


def idle():
    def counters(pid):
        files = {path: path.stat().st_mtime_ns for path in Path(data).rglob("*")}
        return cpu_seconds(pid), files

    with TemporaryDirectory(dir=".") as data:
        command = ["-m", "companion", "run", "--data", data, "--no-browser", "--port", "0"]
        with subprocess.Popen([sys.executable, *command], stderr=subprocess.DEVNULL) as process:
            time.sleep(5)
            cpu, files = counters(process.pid)
            time.sleep(IDLE_SECONDS)
            cpu_after, files_after = counters(process.pid)
            memory = resident_megabytes(process.pid)
            process.terminate()
    written = len(files_after.items() - files.items())
    print(
        f"Idle for {IDLE_SECONDS} s: {(cpu_after - cpu) / IDLE_SECONDS:.2%} of a core,"
        f" {memory:.0f} MB resident, {written} files written"
    )


if __name__ == "__main__":
    presses()
    start_up()
    idle()
