from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.devices.dice.reader import DiceLines, checked_line
from companion.devices.serial import Lines, News, Noise
from companion.engine.dice import D6, D10, D20, SLIP, Reading


def read(*lines):
    dice = DiceLines()
    return [heard for line in lines for heard in dice.read(line)]


def roll(number, face, boot="aa"):
    return checked_line(boot, number, "roll", "d6", face)


def test_plain_lines():
    assert read("d20 17", "SLIP STR", "d10 0", "D6 06") == [
        Reading(D20, 17),
        Reading(SLIP, "str"),
        Reading(D10, 10),
        Reading(D6, 6),
    ]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("d20 21", "A d20 has no face 21"),
        ("d6 0", "A d6 has no face 0"),
        ("d6 -1", "A d6 has no face -1"),
        ("slip 3", "A slip has no face 3"),
        ("d7 3", "No game here rolls a d7"),
        ("d20", "Not a die and a face: d20"),
        ("d20 1 7", "Not a die and a face: d20 1 7"),
        (roll(1, 7), "A d6 has no face 7"),
        (roll(1, 2)[:-1], "Dice line refused: bad checksum"),
        (checked_line("aa", "x", "roll", "d6", 1), "Dice line refused: bad fields"),
        (checked_line("aa", 1, "roll", "d6"), "Dice line refused: bad fields"),
        ("$DICE2,aa,1,roll,d6,1*da2b1edb", "Dice reader is newer: update the companion"),
    ],
)
def test_a_refused_reading_says_why(line, reason):
    assert read(line) == [News(reason)]


@pytest.mark.parametrize("line", ["ESP-ROM:esp32s3", "D (31) boot: d20 17", ">>>", "??d20 17"])
def test_boot_messages_are_noise(line):
    assert read(line) == [Noise(f"Ignored: {line}")]


def test_a_checked_line_survives_noise_before_it():
    assert read("?x$DICE1,a" + roll(1, 4)) == [Reading(D6, 4)]


def test_repeats_are_dropped_but_the_same_face_again_is_a_roll():
    assert read(roll(7, 4), roll(7, 4), roll(8, 4), roll(7, 4)) == [Reading(D6, 4)] * 2


def test_a_gap_is_told_once_even_when_the_last_roll_was_the_one_lost():
    alive = checked_line("aa", 5, "alive")
    assert read(roll(1, 1), roll(4, 2), alive, alive, roll(6, 3)) == [
        Reading(D6, 1),
        News("Missed 2 dice readings"),
        Reading(D6, 2),
        News("Missed 1 dice reading"),
        Reading(D6, 3),
    ]


def test_a_reboot_starts_the_numbers_again():
    assert read(roll(9, 1), roll(1, 2, "bb"), roll(9, 1)) == [
        Reading(D6, 1),
        News("Dice reader restarted"),
        Reading(D6, 2),
    ]


def test_later_firmware_may_add_events_and_fields():
    lines = checked_line("aa", 1, "glow", 3), checked_line("aa", 2, "roll", "d6", 5, "red")
    assert read(*lines) == [Reading(D6, 5)]


def test_the_first_release_s_lines_still_read():
    sample = Path(__file__).parents[1] / "frozen/serial/dice-1.txt"
    assert read(*Lines().feed(sample.read_bytes())) == [
        Reading(D20, 17),
        News("d6 landed crooked: roll again"),
        News("d8 was not seen to roll"),
        News("d20 battery low: 9%"),
        News("Dice reader fault: radio"),
        Reading(D10, 10),
        Reading(SLIP, "str"),
    ]


@settings(max_examples=100, deadline=None)
@given(st.integers(1, 20), st.integers(0, 45), st.integers(0, 2), st.binary(max_size=2))
def test_no_damage_to_a_checked_line_gives_another_roll(face, at, lost, added):
    line = checked_line("9f3a61c2", 12, "roll", "d20", face).encode()
    lines = Lines().feed(line[:at] + added + line[at + lost :] + b"\n")
    assert [h for h in read(*lines) if isinstance(h, Reading)] in ([], [Reading(D20, face)])


_WORD = st.sampled_from(["d6", "slip", "roll", "battery", "0", "4"]) | st.text(max_size=30)


@settings(max_examples=100, deadline=None)
@given(st.lists(_WORD, max_size=4))
def test_any_line_gives_a_real_face_or_short_news(words):
    sent = f"{' '.join(words)}\n{checked_line('aa', 1, *words)}\n".encode()
    for heard in read(*(line for line in Lines().feed(sent) if isinstance(line, str))):
        if isinstance(heard, Reading):
            assert heard.face in heard.die.faces
        elif isinstance(heard, News):
            assert len(heard.text) <= 42  # two rows of the OLED
