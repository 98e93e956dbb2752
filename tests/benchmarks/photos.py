"""What photos and learnt faces cost in time and memory: python3 run.py bench photos.

Each row is a process of its own, so that its peak memory is its own.
"""

import multiprocessing
import re
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.vision import load_opencv

load_opencv()

from PIL import Image  # noqa: E402

from companion.engine.dice import POLYHEDRAL  # noqa: E402
from companion.vision.photo import open_photo  # noqa: E402
from companion.vision.reader import Reader  # noqa: E402
from companion.vision.render import draw_tray, taught_set  # noqa: E402
from companion.vision.taught import MOST_VIEWS  # noqa: E402

SIX = [(die, 3) for die in POLYHEDRAL]


def peak_megabytes():
    return int(re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1]) // 1024


def read_photo(path):
    start = time.process_time()
    picture = open_photo(path)
    opened = time.process_time() - start
    Reader().read(picture)
    return opened, peak_megabytes()


def read_frames():
    """The worker at its fullest: every face taught, and as many views as it keeps."""
    faces = taught_set()
    views = [replace(f, picture=f.picture.copy(), in_play=True) for f in faces * 2][:MOST_VIEWS]
    reader, times = Reader([*faces, *views]), []
    for template in reader.templates:
        template.compare(template.view, (0, 0), 0)  # which prepares all that is kept of it
    for seed in range(5):
        frame = draw_tray(SIX, seed, area=(1280, 960), size=90, pips=False)
        start = time.process_time()
        reader.read(frame)
        times.append(time.process_time() - start)
    return sorted(times)[2], peak_megabytes()


def alone(job, *args):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(job, *args).result()


def main():
    tray = Image.fromarray(draw_tray(SIX)).convert("RGBA")
    with TemporaryDirectory() as folder:
        for side in (1581, 5000):
            path = Path(folder, f"{side}.png")
            tray.resize((side, side), Image.Resampling.NEAREST).save(path, compress_level=1)
            seconds, peak = alone(read_photo, path)
            size = side * side / 1e6
            print(f"{size:.1f} megapixels with transparency: {seconds:.2f} s to open, {peak} MB")
    seconds, peak = alone(read_frames)
    print(f"six rendered dice, all taught and learnt: {seconds * 1000:.0f} ms, {peak} MB")


if __name__ == "__main__":
    main()
