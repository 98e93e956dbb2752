"""Presses for solo Eldris on mock pins: python3 run.py bench eldris_presses."""

from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from companion.games.eldris.box import KNOWN
from companion.testing import Rig
from tests.games.eldris.tables import CAST, NAMED
from tests.games.eldris.test_names import give, open_naming
from tests.journeys.test_eldris import the_stated_game

UNUSUAL = "Reaver Tinker Harlot Fakir Hexer Corsair Gravedigger Medic Abbot Envoy"
"""Made-up names that no completion offers."""


@contextmanager
def device(seed):
    with TemporaryDirectory() as data, Rig(Path(data), players=["Ann"], seed=str(seed)) as rig:
        yield rig


def naming(names, seed):
    with device(seed) as rig:
        open_naming(rig)
        before = rig.presses
        for at in range(0, 24, 4):
            give(rig, *Random(f"{seed} {at}").sample(names[at : at + 4], 4))
        return rig.presses - before


def guided(seed):
    with device(seed) as rig:
        rig.table.boxes.update("eldris", NAMED)
        the_stated_game(rig, Random(seed).choice)
        return rig.presses


def report(title, counts):
    print(f"{title:50} mean {fmean(counts):.0f}, {min(counts)} to {max(counts)}", flush=True)


if __name__ == "__main__":
    others = iter(UNUSUAL.split())
    unusual = [name if name in KNOWN else next(others) for name in CAST]
    report("Naming, 10 names completed, 5 orders", [naming(CAST, seed) for seed in range(5)])
    report("Naming, 10 names spelt out, 5 orders", [naming(unusual, seed) for seed in range(5)])
    report("The guided game, 30 deals", [guided(seed) for seed in range(30)])
