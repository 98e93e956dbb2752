"""What holds for every game on the device, tried on Pig."""

import pytest

from companion.devices.boards import ADAFRUIT, WAVESHARE
from companion.devices.keys import Key
from tests.engine.pig import PIG
from tests.journeys.rig import Rig


@pytest.fixture(params=[ADAFRUIT])
def rig(request, tmp_path, monkeypatch):
    with Rig(tmp_path, monkeypatch, games={"pig": PIG}, board=request.param) as rig:
        yield rig


def start(rig, **options):
    rig.new_game("pig", seats=2, **options)
    assert "Find a d6" in rig.read_on()


@pytest.mark.parametrize("rig", [ADAFRUIT, WAVESHARE], indirect=True)
def test_a_first_game_needs_no_typing(rig):
    start(rig)
    while not rig.match.ledger.over:
        rig.choose("Hold")
    assert rig.sees("wins!") and rig.sees("Player 1")
    rig.press(Key.RIGHT)
    assert not rig.match.ledger.over
