"""Opening the saves, and storing a move, with 10,000 stored games beside 10; importing 1,000
similar records beside 100.

python3 run.py bench store [FOLDER]    FOLDER picks the disk; the default is the temporary one
"""

import sys
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from companion.engine.dice import D6
from companion.engine.record import read_record
from companion.games import GAMES
from companion.store.database import NAME
from companion.store.importing import import_records
from companion.store.record_files import records_in
from companion.store.saves import Saves

SIZES = (10, 10_000)
OPENINGS = 100
RECORDS = sorted((Path(__file__).parents[1] / "records").glob("*/whole-0.game"))


def fill(data, count, matches):
    with Saves(data, GAMES) as saves:
        saves.database.write(lambda _: [saves.create(m) for m in islice(cycle(matches), count - 1)])
        saves.create(matches[0])


def timed(action, *args):
    wall, cpu = time.perf_counter(), time.process_time()
    action(*args)
    return time.perf_counter() - wall, time.process_time() - cpu


def start_up(data):
    """What the home screen needs: the latest game, replayed, and the unfinished ones."""
    with Saves(data, GAMES) as saves:
        saves.latest()
        saves.summaries(over=False)


def moves(folders, matches):
    """The sizes take turns at each move, so that a busy machine slows both alike."""
    times = [[] for _ in folders]
    with Saves(folders[0], GAMES) as few, Saves(folders[1], GAMES) as many:
        for match in matches:
            games = [saves.create(replace(match, last=None)) for saves in (few, many)]
            for step in match.steps():
                for index, saves in enumerate((few, many)):
                    old = games[index]
                    new = games[index] = replace(old, match=old.match.play(step.move))
                    times[index].append(timed(saves.commit, old, new, [(str(step.number), D6, 1)]))
    return times


def importing(data, count):
    """Records with no id, the same header and the same length, which differ in their last move."""
    opening = "game: eldris\nplayers: Ann, Bo\npass\nadjust Bo +1\n"
    text = "".join(f"{opening}adjust {('Ann', 'Bo')[n % 2]} +{1 + n // 2}\n" for n in range(count))
    with Saves(data, GAMES) as saves:
        took = timed(import_records, saves, lambda: records_in(text.encode(), GAMES))
        assert len(saves.summaries(limit=count)) == count
    return took


def report(what, few, many):
    for column, clock in enumerate(("elapsed", "CPU")):
        small, big = (1000 * median(run[column] for run in runs) for runs in (few, many))
        print(f"{what + ', ' + clock:<20}{small:>9.2f} ms{big:>11.2f} ms{big / small:>8.2f}")


def main():
    matches = [read_record(file.read_text("utf-8"), GAMES).match for file in RECORDS]
    with TemporaryDirectory(dir=sys.argv[1] if sys.argv[1:] else None) as scratch:
        folders = [Path(scratch, str(size)) for size in SIZES]
        for folder, size in zip(folders, SIZES, strict=True):
            fill(folder, size, matches)
        print(f"{'median':<20}{'10 games':>12}{'10,000 games':>14}{'ratio':>8}")
        openings = [[timed(start_up, folder) for folder in folders] for _ in range(OPENINGS)]
        report("start-up", *zip(*openings, strict=True))
        report("a move", *moves(folders, matches))
        print(f"10,000 games take {(folders[1] / NAME).stat().st_size / 1e6:.0f} MB")
        print(f"{'median':<20}{'100 records':>12}{'1,000 records':>14}{'ratio':>8}")
        imports = [
            [importing(Path(scratch, f"import-{count}-{run}"), count) for count in (100, 1000)]
            for run in range(5)
        ]
        report("import", *zip(*imports, strict=True))


if __name__ == "__main__":
    main()
