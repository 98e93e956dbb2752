"""The device benchmark beside an earlier release's: python3 run.py bench beside [COMMIT]

Each release runs its own benchmark, in turns, so that both meet the same machine. This needs the
clone's history.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[2]
GAME = re.compile(r"SSD1306 +(\w+) +(\d) (\w+) +(\d+) +([\d.]+) +[\d.]+ +([\d.]+) +(\d+)")
SINGLE = {"first frame, ms": r"first frame: (\d+) ms", "resident, MB": r"(\d+) MB resident"}


def figures(checkout):
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed release has its bytecode.
    command = [sys.executable, "-m", "tests.benchmarks.device"]
    said = subprocess.check_output(command, cwd=checkout, env=environment, text=True)
    for title, seats, track, *values in GAME.findall(said):
        names = ("presses", "a press, ms", "with a commit, ms", "bytes a press")
        for name, value in zip(names, values, strict=True):
            yield f"{name}: {title} {seats} {track}", float(value)
    for name, pattern in SINGLE.items():
        yield name, float(re.search(pattern, said)[1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default="55e6616")
    parser.add_argument("--turns", type=int, default=5)
    options = parser.parse_args()
    found = defaultdict(lambda: ([], []))
    with TemporaryDirectory(dir=ROOT) as earlier:  # On the same disk, as commits are timed.
        archive = subprocess.check_output(["git", "archive", options.commit], cwd=ROOT)
        subprocess.run(["tar", "--extract"], input=archive, cwd=earlier, check=True)
        for _ in range(options.turns):
            for side, checkout in enumerate((earlier, ROOT)):
                for name, value in figures(checkout):
                    found[name][side].append(value)
    print(f"{'Medians of the turns':44}{options.commit:>9}{'now':>9}{'ratio':>7}")
    for name, sides in sorted(found.items()):
        then, now = map(statistics.median, sides)
        print(f"{name:44}{then:9g}{now:9g}{now / then:7.2f}")


if __name__ == "__main__":
    main()
