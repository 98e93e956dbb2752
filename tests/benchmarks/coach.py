"""The Eldris coach beside a plain brute force: python3 run.py bench coach [--sweep N | --sigil N].

With no flag it times both on the recorded Dexterity positions, on new ones and on triples. The
coach's time is all that `companion hint` takes beyond `companion replay`, in a fresh process.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import fmean, median
from tempfile import TemporaryDirectory

from companion.engine.record import Record
from companion.games.eldris.bots import coach
from companion.games.eldris.bots.coach_search import best_plan, worth_by_throw
from companion.games.eldris.components import ALL_DICE, REROLLS
from tests.games.eldris.coach import brute_force
from tests.games.eldris.coach.positions import (
    EXPECTED,
    agree,
    agree_with_itself,
    partway,
    position,
    recorded,
)

# Python's own start and the modules that both commands import take far longer than the coach, and
# vary by more than it takes. So the clock starts after them.
TIMED = """
import gc, sys, time
from companion.cli import main, records
gc.collect()
began = time.process_time()
try:
    main(sys.argv[1:])
finally:
    print(time.process_time() - began, file=sys.stderr)
"""


def cpu(work, *args):
    began = time.process_time()
    work(*args)
    return time.process_time() - began


def beyond_replay(files):
    def once(command):
        line = [sys.executable, "-c", TIMED, command, *map(str, files), "--json"]
        return float(subprocess.run(line, capture_output=True, check=True).stderr)

    return median(once("hint") - once("replay") for _ in range(3))


def compare(count):
    shared = [recorded(name) for name in EXPECTED]
    groups = {
        "recorded Dexterity": [m for m in shared if m.state.throw.abilities == ("dex",)],
        "new Dexterity": [position(seed, "dex") for seed in range(count)],
        "triples": [position(seed, "triples") for seed in range(count)],
    }
    print("CPU ms a position    brute force   hint, all files   hint, one file each (worst)")
    for title, matches in groups.items():
        with TemporaryDirectory() as folder:
            files = [Path(folder, f"{index}.game") for index in range(len(matches))]
            for file, match in zip(files, matches, strict=True):
                file.write_text(Record(match).text(), encoding="utf-8")
            brute = [cpu(brute_force.best_value, match.state) for match in matches]
            together = beyond_replay(files) / len(files)
            alone = [beyond_replay([file]) for file in files]
        least = min(slow / fast for slow, fast in zip(brute, alone, strict=True))
        print(
            f"{len(files):2} {title:18} {1000 * fmean(brute):10.0f}"
            f" {1000 * together:9.1f} = {fmean(brute) / together:3.0f}x"
            f" {1000 * fmean(alone):9.1f} = {fmean(brute) / fmean(alone):3.0f}x ({least:.0f}x)"
        )
    print("The search alone, in ms: mean, 99th percentile, worst")
    for kind in ("plain", "wis", "dex", "triples"):
        states = [position(seed, kind).state for seed in range(300)]
        spread(f"300 {kind}", [cpu(best_plan, state) for state in states])
    spread(
        "100 Sigil verdicts", [cpu(worth_by_throw, state, coach.THROWS) for state in states[:100]]
    )


def spread(title, times):
    times = sorted(1000 * each for each in times)
    print(
        f"{title:21} {fmean(times):6.1f} {times[len(times) * 99 // 100 - 1]:6.1f} {times[-1]:6.1f}"
    )


def sweep(count):
    """Each seed is a position under random house rules, and another partway through its round."""
    kinds = ["plain", "str"] * 8 + ["con", "con", "wis", "wis", "plain", "dex"]
    kinds += [*kinds[:-1], "triples"]
    for seed in range(count):
        match = position(seed, kinds[seed % len(kinds)], house_rules=True)
        agree(match)
        agree(partway(match, Random(seed)))
        agree_with_itself(position(seed, "dex").state)
    print(f"The coach and the brute force agree on all {2 * count} positions")


def worth_of_the_sigil(count):
    """Work back from round 4, after which a Sigil is worth nothing."""
    later = 0.0
    for round_ in (4, 3, 2):
        states = [position(seed, "plain", round_=round_).state for seed in range(count)]
        later = fmean([gain_from_holding(state, later) for state in states])
        print(f"Before round {round_}, an active Sigil is worth ${later:.2f}")


def gain_from_holding(state, later):
    """What a Sigil adds to this round and the rest, on average over the first roll."""
    worth, gains = worth_by_throw(state, coach.THROWS), {}
    spent = {faces: worth[faces] + later * coach.regains_sigil(state, faces) for faces in worth}
    for faces in worth:
        rerolled = max(fmean(coach.outcomes(spent, faces, dice)) for dice in REROLLS)
        gains[faces] = max(worth[faces] + later, rerolled) - spent[faces]
    return fmean(coach.outcomes(gains, state.throw.faces, ALL_DICE))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=6, help="new ones of each kind to time")
    parser.add_argument("--sweep", type=int, metavar="N", help="check agreement on N seeds")
    parser.add_argument("--sigil", type=int, metavar="N", help="value the Sigil on N Squares")
    options = parser.parse_args()
    if options.sweep:
        sweep(options.sweep)
    elif options.sigil:
        worth_of_the_sigil(options.sigil)
    else:
        compare(options.positions)
