"""A board that is reset within a line, as against one that is only slow."""

import pytest

from companion.devices import serial
from companion.devices.cards.reader import CardLines
from companion.devices.dice.reader import DiceLines, DiceReader, checked_line
from companion.devices.serial import Lines, VirtualPort
from tests.devices.ears import Ears, until

CHECKED = checked_line("aa", 1, "roll", "d6", 4)


def heard(makes_sense, sent):
    """Each | is 2 s of silence."""
    lines = Lines(makes_sense)
    found = (lines.feed(piece.encode(), 2.0 * at) for at, piece in enumerate(sent.split("|")))
    return [line for some in found for line in some if isinstance(line, str)]


@pytest.mark.parametrize(
    ("sent", "line"),
    [
        ("rst:0x1 (POWERON)|d12 11\n", "d12 11"),
        ("d20 1|d12 11\n", "d12 11"),
        ("d20 1|\r\nd12 11\n", "d12 11"),
        ("$DICE1,aa,1,ro|d12 11\n", "d12 11"),
        ("x" * 125 + "|d12 11\n", "d12 11"),
        ("x" * 500 + "|d12 11\n", "d12 11"),
        ("boot|4\n", "4"),
        ("d20 1|7\n", "d20 17"),
        ("1|7\n", "17"),
        ("boot|d2|0 1|7\n", "d20 17"),
        (f"{CHECKED[:9]}|{CHECKED[9:]}\n", CHECKED),
    ],
)
def test_dice_lines(sent, line):
    assert heard(DiceLines().makes_sense, sent) == [line]


@pytest.mark.parametrize(
    ("sent", "line"),
    [
        ("Card UID: 04 A|Card UID: 04 A1 B2 C3\n", "04a1b2c3"),
        ("04A1|04A1B2C3\n", "04a1b2c3"),
        ("boot|04A1B2C3\n", "04a1b2c3"),
        ("04 5E 21| 7A 90 3C 80\n", "045e217a903c80"),
    ],
)
def test_card_lines(sent, line):
    assert [CardLines().read(one) for one in heard(CardLines.makes_sense, sent)] == [line]


def test_the_driver_hears_the_roll_after_a_reset(monkeypatch):
    monkeypatch.setattr(serial, "SILENCE_SECONDS", 0)
    ears = Ears()
    with VirtualPort() as usb, DiceReader(usb.port, ears.roll, print):
        usb.send(b"d6 1\nd20 1")
        until(lambda: ears.readings)
        usb.send(b"d12 11\n")
        assert ears.up_to("d12 11") == ["d6 1"]
