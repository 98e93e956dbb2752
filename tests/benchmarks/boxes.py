"""Uploading a box file over 200 taught tags, beside 20.

python3 run.py bench boxes
"""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from companion.games import GAMES
from companion.store.boxes import Boxes

SIZES = (20, 200)
RUNS = 9
VALUES = "[majorities]\nnoble = 5\n"


def tags(count, facts='{ fence = "noble", prestige = "3" }'):
    return "[tags]\n" + "".join(f"04{number:012x} = {facts}\n" for number in range(count))


def kept(count):
    """The upload names no tags, so the table's own are written into it."""
    return "den.toml", tags(count), VALUES


def moved(count):
    """The upload names tags that were the players', so they leave that file."""
    return "table.toml", tags(count, '{ player = "Ann" }'), VALUES + tags(count)


def cpu_seconds(name, old, upload):
    with TemporaryDirectory() as data:
        Path(data, "boxes").mkdir()
        Path(data, "boxes", name).write_text(old, "utf-8")
        boxes, start = Boxes(Path(data), GAMES), time.process_time()
        boxes.upload("den", upload.encode())
        return time.process_time() - start


def main():
    print(f"{'median CPU':<12}{'20 tags':>12}{'200 tags':>12}{'ratio':>8}")
    for case in (kept, moved):
        runs = [[cpu_seconds(*case(size)) for size in SIZES] for _ in range(RUNS)]
        few, many = (1000 * median(column) for column in zip(*runs, strict=True))
        print(f"{case.__name__:<12}{few:>9.1f} ms{many:>9.1f} ms{many / few:>8.1f}")


if __name__ == "__main__":
    main()
