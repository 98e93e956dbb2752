"""Presses in whole games against one bot: python3 run.py bench eldris_dealt_presses [GAMES].

From Home to the result, for a player who knows the rules and plays as the normal bot would.
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from companion.engine.setup import Level
from companion.testing.rig import Rig
from tests.games.eldris.dealt.person import play_on_buttons
from tests.games.eldris.dealt.tables import BOX


def presses(number):
    level = list(Level)[number % len(Level)]
    with TemporaryDirectory() as data, Rig(Path(data), players=["Ann"], seed=str(number)) as rig:
        rig.table.boxes.update("eldris", BOX)
        rig.new_game("eldris", 2, bots={1: level})
        play_on_buttons(rig)
        return rig.presses


if __name__ == "__main__":
    counts = sorted(map(presses, range(int(sys.argv[1]) if sys.argv[1:] else 30)))
    print(f"{len(counts)} games, each level in turn: median {median(counts)}, all {counts}")
