"""The long soak: python3 run.py bench soak [GAMES [SEED]]. It stops at the first fault."""

import gc
import sys
import threading
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.soak.soak import Soak


def resident_megabytes():
    return int(Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0]) * 1024 / 1e6


def main(games=1000, seed=0):
    print("games  resident MB  objects  threads  open files")
    with TemporaryDirectory() as data, closing(Soak(Path(data), seed)) as soak:
        for tenth in range(1, 11):
            while soak.counts["games"] < games * tenth // 10:
                soak.play_one()
            gc.collect()
            files = len(list(Path("/proc/self/fd").iterdir()))
            print(
                f"{soak.counts['games']:5} {resident_megabytes():12.1f} {len(gc.get_objects()):8}"
                f" {threading.active_count():8} {files:11}",
                flush=True,
            )
    print(", ".join(f"{count:,} {name}" for name, count in soak.counts.most_common()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
