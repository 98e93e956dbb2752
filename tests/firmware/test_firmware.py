"""Adverts go into the real firmware, and come out of the real driver."""

import random
import subprocess
import sys
from calendar import timegm

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.devices.dice.reader import DiceReader, checked_line
from companion.engine.dice import POLYHEDRAL
from firmware import pixels
from tests.devices.ears import Ears, until
from tests.firmware import rig
from tests.firmware.rig import CROOKED, HANDLED, ROLLED, ROLLING, SET_DOWN, Board, advert

PLUGGED_IN = "Dice reader plugged in"


@pytest.fixture
def ears():
    return Ears()


@pytest.fixture
def board(request, ears):
    with (
        Board(getattr(request, "param", 0)) as board,
        DiceReader(board.port, ears.roll, ears.news.append),
    ):
        yield board


def rolls(board, ears):
    board.throw("d12", 11)
    return ears.up_to("d12 11")


def test_every_face_of_every_die_arrives_once(board, ears):
    for die in POLYHEDRAL:
        for face in die.faces:
            board.throw(die, face)
            assert ears.up_to(f"{die.name} {face}") == []
    assert ears.news == [PLUGGED_IN]


@pytest.mark.parametrize("company", [0xFFFF, 0x0D39])
def test_known_bytes_are_a_d20_that_rolled_14(board, ears, company):
    for data in ("14 73 03 02 64", "14 73 01 0d 64"):
        board.hear(advert(bytes.fromhex(data), company))
    assert rolls(board, ears) == ["d20 14"]


@pytest.mark.parametrize(
    ("states", "heard", "news"),
    [
        ([ROLLED, ROLLED], [], []),
        ([ROLLED, HANDLED, SET_DOWN], [], []),
        ([ROLLED, ROLLING, CROOKED, CROOKED], [], ["d20 landed crooked: roll again"]),
        ([ROLLED, ROLLING, ROLLED, ROLLING, ROLLED], ["d20 6", "d20 6"], []),
        ([SET_DOWN, HANDLED, ROLLED], ["d20 6"], []),
    ],
    ids=["still at start", "handled", "crooked", "same face twice", "rolling advert lost"],
)
def test_only_a_change_into_rolled_is_a_roll(board, ears, states, heard, news):
    for state in states:
        board.advertise("d20", state, 5)
    assert rolls(board, ears) == heard
    assert ears.news == [PLUGGED_IN, *news]


def test_a_doubtful_face_is_never_a_roll(board, ears):
    board.advertise("d20", ROLLED, 5)
    board.advertise("d20", ROLLED, 9)
    board.advertise("d6", ROLLING, 0)
    board.advertise("d6", ROLLED, 6)
    board.advertise("d8", ROLLING, 0)
    board.wait(60)  # carried out of range, and brought back
    board.advertise("d8", ROLLED, 3)
    assert rolls(board, ears) == []
    assert ears.news[1:] == ["d20 was not seen to roll", "d6 was not seen to roll"]


def test_dice_rolled_together_are_told_apart(board, ears):
    for state in (ROLLING, ROLLED, ROLLED):
        board.advertise("d6", state, 1, address=101)
        board.advertise("d6", state, 1, address=102)
        board.advertise("pipped", state, 4)
        board.advertise("d00", state, 3)
    assert rolls(board, ears) == ["d6 2", "d6 2", "d6 5"]
    assert ears.news[1:] == ["No game here rolls a d00"]


@pytest.mark.parametrize(
    ("built", "heard"), [(1_700_200_000, ["d4 2", "d6 5"]), (1_730_000_000, ["d4 4", "d6 2"])]
)
def test_dice_with_firmware_from_before_2024_order_their_faces_differently(
    board, ears, built, heard
):
    for die, index in (("d4", 3), ("d6", 1)):
        board.advertise(die, ROLLING, 0, address=index)
        board.hear(rig.scan_response(built), address=index)
        board.advertise(die, ROLLED, index, address=index)
    assert rolls(board, ears) == heard


def test_early_dice_that_call_being_set_down_a_roll_are_not_believed(board, ears):
    board.advertise("d20", ROLLED, 0, address=1)
    board.hear(rig.scan_response(1_710_000_000), address=1)
    for state in (HANDLED, ROLLED):
        board.advertise("d20", state, 19, address=1)
    assert rolls(board, ears) == []
    assert ears.news[1:] == ["d20 was not seen to roll"]


@pytest.mark.parametrize("hour", [0, 23])
def test_the_build_of_2024_11_07_is_believed_though_its_rolling_advert_was_lost(board, ears, hour):
    board.advertise("d20", HANDLED, 0, address=1)
    board.hear(rig.scan_response(timegm((2024, 11, 7, hour, 0, 0))), address=1)
    board.advertise("d20", ROLLED, 19, address=1)
    assert rolls(board, ears) == ["d20 20"]


def test_dice_with_19_leds_or_no_type_are_heard(board, ears):
    designs = [(19, 4), *((leds, 0) for leds in (4, 6, 7, 8, 10, 12, 19, 20, 21))]
    for address, (leds, kind) in enumerate(designs, 100):
        for state in (ROLLING, ROLLED):
            board.hear(advert(bytes([leds, kind << 4, state, 2, 100])), address)
    heard = ["d10 2", "d4 3", "d6 3", "d8 3", "d10 2", "d12 3", "d10 2", "d20 3", "d6 3"]
    assert rolls(board, ears) == heard


def test_other_gadgets_and_far_dice_are_ignored(board, ears):
    noise = random.Random(1)
    for address in range(100, 400):
        board.hear(noise.randbytes(noise.randint(1, 31)), address)
        board.advertise("d6", ROLLED, 0, address=address)
    for state in (ROLLING, ROLLED):
        board.advertise("d20", state, 0, company=0x004C)
        board.advertise("d8", state, 0, dbm=-105)
    assert rolls(board, ears) == []


def test_a_low_battery_is_told_once(board, ears):
    for battery in (0x80 | 5, 9, 11, 9, 8):
        board.advertise("d20", SET_DOWN, 0, battery=battery)
    assert rolls(board, ears) == []
    assert ears.news[1:] == ["d20 battery low: 9%"]


@pytest.mark.parametrize("board", [2], indirect=True)
def test_a_radio_that_fails_or_stops_is_started_again(board, ears):
    board.wait(2)
    board.wait(2)
    assert rolls(board, ears) == []
    board.stop_scan()
    board.wait(2)
    assert rolls(board, ears) == []
    assert ears.news[1:] == ["Dice reader fault: radio"]


def test_rolls_go_on_after_a_reset_and_after_an_unplugging(board, ears):
    assert rolls(board, ears) == []
    board.reset()
    assert rolls(board, ears) == []
    board.unplug()
    until(lambda: "Dice reader unplugged" in ears.news)
    board.plug()
    assert rolls(board, ears) == []
    assert ears.news[1:] == ["Dice reader restarted", "Dice reader unplugged", PLUGGED_IN]


@pytest.mark.parametrize("python", [rig.micropython, lambda: sys.executable], ids=["micro", "c"])
def test_the_firmware_sends_the_lines_in_its_readme(python):
    script = (
        "from protocol import Protocol; p = Protocol('9f3a61c2');"
        "print(p.line(('roll', 'd20', 17))); print(p.alive())"
    )
    folder = rig.ROOT / "firmware"
    lines = subprocess.check_output([python(), "-c", script], cwd=folder, text=True).split()
    assert lines == [
        checked_line("9f3a61c2", 1, "roll", "d20", 17),
        checked_line("9f3a61c2", 1, "alive"),
    ]
    assert set(lines) <= set((folder / "README.md").read_text(encoding="utf-8").split())


def _near(limit):
    return st.integers(0, limit)


_FIELDS = st.tuples(st.sampled_from([6, 20, 7]), _near(0xAF), _near(6), _near(21), _near(255))


@settings(max_examples=60, deadline=None)
@given(st.lists(st.binary(max_size=31) | _FIELDS.map(bytes).map(advert), max_size=12))
def test_no_packets_give_a_face_that_the_die_lacks(packets):
    dice = pixels.Dice()
    faces = {die.name: die.faces for die in POLYHEDRAL}
    faces |= {"d00": range(0, 100, 10), "fudge": range(1, 7)}
    for packet in packets:
        dice.hear(b"die", advert(bytes([20, 0x70, ROLLING, 0, 100])), 0)
        for kind, die, *value in dice.hear(b"die", packet, 0):
            assert kind != "roll" or value[0] in faces[die]
