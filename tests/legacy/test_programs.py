"""Programs that were written against release 1.0.0 run unchanged."""

import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from companion.testing import Rig
from tests.engine.pig import PIG

ROOT = Path(__file__).parents[2]
PROGRAMS = ROOT / "tests" / "frozen" / "programs"


@pytest.mark.skipif(os.name == "nt", reason="the readers' stand-ins need a pseudo-terminal")
@pytest.mark.parametrize("program", sorted(PROGRAMS.glob("*.py")), ids=lambda file: file.stem)
def test_a_program_prints_what_it_did_on_its_own_release(program, tmp_path):
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, program, tmp_path]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    # It lists every game, and the score pad has been added since.
    printed = "".join(line for line in ran.stdout.splitlines(True) if not line.startswith("pad "))
    assert (printed, ran.stderr) == (program.with_suffix(".txt").read_text("utf-8"), "")


def test_the_released_pig_is_unchanged():
    source = (ROOT / "tests" / "engine" / "pig.py").read_text("utf-8").encode()
    assert (
        sha256(source).hexdigest()
        == "7d6548ecbcb9a8ad2c28e933936902809c36cca0885d8d56e611021d565dbc7c"
    )


def test_the_released_pig_plays_on_the_device(tmp_path):
    with Rig(tmp_path, players=["Ann", "Bo"], games={"pig": PIG}) as rig:
        rig.new_game("pig", seats=2, real_dice=True)
        assert "Find a d6." in rig.read_on()
        rig.roll(6)
        assert rig.sees("Pot 6")
        rig.choose("Hold")
        rig.back()
        assert rig.notice == "Undid: Ann holds"
        rig.restart()
        assert rig.sees("Pot 6")
        rig.choose("Hold")
        rig.roll(1)
        for _ in range(3):
            rig.roll(6)
            rig.choose("Roll")
        rig.roll(6)
        rig.choose("Hold")
        assert rig.sees("Ann wins!") and rig.match.ledger.scores == (30, 0)
