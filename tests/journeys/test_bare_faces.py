"""A reader that prints a face alone, and a game that brings dice of its own."""

from contextlib import closing
from dataclasses import replace

import pytest

from companion.devices.dice.reader import DiceReader
from companion.devices.dice.virtual import VirtualTray
from companion.engine.dice import D6, POLYHEDRAL, Die, Reading
from companion.engine.game import dice_of
from companion.engine.prompts import Roll
from companion.games import GAMES
from companion.testing import Rig
from companion.testing.stand_ins import eventually
from companion.ui.virtual_device import VirtualDevice

WOUND = Die("wound", (0, 0, 1, 2, "skull", "two skulls"))
OWN = {**GAMES, "den": replace(GAMES["den"], dice=(WOUND,))}


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path, players=["Ann", "Bo"], games=OWN) as rig:
        yield rig


def ask_for(rig, *dice, hidden=False):
    """Opens a roll, and returns the list that its faces will be put in."""
    faces = []

    def dialogue():
        faces.extend((yield from Roll("Roll", dice, key="roll", hidden=hidden)))

    rig.table.post(lambda: rig.screen.open(dialogue))
    rig.settle()
    return faces


def show(rig, face):
    rig.readers.showed(face)
    rig.settle()
    return rig.notice


def test_a_bare_face_is_taken_when_the_die_is_beyond_doubt(rig):
    rig.new_game("crits", real_dice=True)
    assert show(rig, "7") == "A d6 has no face 7"
    assert show(rig, "4") == "Read d6 4"
    assert rig.match.codec.write(rig.match.last.move) == "challenge 4"
    assert show(rig, "4") == "Nobody asked for a roll."


def test_a_bare_face_waits_until_one_size_of_die_is_left(rig):
    faces = ask_for(rig, *POLYHEDRAL, D6)
    assert show(rig, "4") == "Saw 4, but not on which die"
    rig.readers.rolled([Reading(die, 1) for die in POLYHEDRAL if die != D6])
    assert [show(rig, "4"), show(rig, "5")] == ["Read d6 4", "Read d6 5"]
    assert faces == [1, 4, 1, 1, 1, 1, 5]


def test_a_bare_face_never_answers_a_secret_roll(rig):
    faces = ask_for(rig, D6, hidden=True)
    assert show(rig, "4") == "These dice are secret: enter them by hand" and not faces


def test_the_serial_reader_takes_a_game_s_own_dice(rig):
    faces, readings = ask_for(rig, *[WOUND] * 5), []

    def rolled(reading):
        readings.append(reading)
        rig.readers.rolled([reading])

    options = {"dice": dice_of(OWN.values()), "on_bare_face": rig.readers.showed}
    with VirtualTray() as tray, DiceReader(tray.port, rolled, rig.readers.news, **options):
        tray.send(b"wound 0\nWOUND Two Skulls\n0\nskull\nwound 3\n2\n")
        eventually(lambda: (rig.settle(), faces)[1])
    assert faces == [0, "two skulls", 0, "skull", 2]
    assert readings == [Reading(WOUND, 0), Reading(WOUND, "two skulls")]


def test_the_virtual_tray_takes_a_game_s_own_dice(rig):
    faces = ask_for(rig, WOUND, WOUND)
    with closing(VirtualDevice(rig.screens, None, None)) as device:
        device.plug("tray")
        assert [device.throw(WOUND, 0), device.throw(WOUND, "SKULL")] == [0, "skull"]
        eventually(lambda: (rig.settle(), faces)[1])
    assert faces == [0, "skull"]
