"""Redraws docs/images/screens.png from the bus bytes: python -m tests.screens.readme_picture"""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from companion.ui.oled.gallery import sheet
from companion.ui.oled.tour import NAMES, any_answer
from tests.journeys.rig import Rig

SHOTS = [
    ("crits", 1, "guide", "Who won?"),
    ("crits", 1, "guide", "Round 1 done"),
    ("eldris", 1, "full", "which way?"),
    ("den", 4, "guide", "Most Collectors?"),
    ("cadwallon", 3, "guide", "ALARM!"),
    ("eldris", 4, "guide", "wins!"),
]


def shot(key, seats, track, words):
    chance = random.Random(1)
    with (
        TemporaryDirectory() as data,
        pytest.MonkeyPatch.context() as patch,
        Rig(Path(data), patch, players=NAMES, seed="readme") as rig,
    ):
        rig.new_game(key, seats, track)
        while not rig.sees(words):
            rig.answer(any_answer(rig.prompt, chance))
        return rig.pi.panel.picture


if __name__ == "__main__":
    picture = sheet([shot(*each) for each in SHOTS], columns=3).quantize(4)
    picture.save(Path(__file__).parents[2] / "docs" / "images" / "screens.png", optimize=True)
