"""A card that lies on a reader when the reader comes is no tap."""

import pytest

from companion.devices.cards.pn532 import frame
from companion.devices.cards.reader import LIFTED_POLLS, LIFTED_SECONDS, Arrivals, CardReader, Taps
from companion.devices.serial import VirtualPort
from tests.devices.ears import Ears, until
from tests.devices.test_card_reader import LAST, MIDDLE, SHORT, FaultyPN532


def pn532(chip, ears):
    options = {"poll_seconds": 0.001, "ignore_resting": True}
    return CardReader(chip.port, "pn532", ears.tap, ears.news.append, **options)


@pytest.mark.parametrize("missed", [0, LIFTED_POLLS - 1])
def test_a_card_on_a_pn532_at_the_start_counts_once_it_has_been_lifted(missed):
    ears = Ears()
    with FaultyPN532() as chip:
        chip.place(MIDDLE)
        chip.faults.extend([lambda _: frame(0xD5, 0x4B, 0)] * missed)
        with pn532(chip, ears):
            chip.answer_polls(20)
            assert ears.readings == []
            chip.tap(MIDDLE)
            chip.tap(LAST)
            assert ears.up_to(LAST) == [MIDDLE]


def test_a_card_that_is_laid_on_an_unplugged_pn532_is_no_tap():
    ears = Ears()
    with FaultyPN532() as chip, pn532(chip, ears):
        chip.tap(SHORT)
        until(lambda: ears.readings)
        chip.unplug()
        chip.place(MIDDLE)
        chip.plug()
        chip.answer_polls(20)
        chip.tap(LAST)
        assert ears.up_to(LAST) == [SHORT]


@pytest.mark.parametrize(
    ("tenths", "tapped"),
    [
        ("^" + "a" * 40, ""),
        ("^" + "a........." * 4, ""),
        ("^" + "." * 9 + "a........." * 4, ""),
        ("^" + "a" * 20 + "." * 15 + "a", "a"),
        ("^.aaa", "a"),
        ("^" + "." * 15 + "a" * 20 + "." * 30 + "^.a", "a"),
        ("^" + "." * 15 + "a" + "." * 30 + "^.b", "ab"),
        ("^" + "." * 20 + "!.a" + "." * 20 + "b", "b"),
    ],
)
def test_a_text_reader_s_first_moments(tenths, tapped):
    """A character is 0.1 s. The port opens at ^, a sketch greets at !, and letters are cards."""
    taps, arrivals, found = Taps(LIFTED_SECONDS), Arrivals(), []
    for tenth, what in enumerate(tenths + "." * 20):
        now = tenth / 10
        found += arrivals.cleared(now)
        if what == "^":
            arrivals.opened(now)
        elif what == "!":
            arrivals.greeted(now)
        elif what != "." and arrivals.saw(what, now, new=taps.is_tap(what, now)):
            found.append(what)
    assert "".join(found) == tapped


def test_a_sketch_that_wakes_under_a_card_makes_no_tap():
    ears = Ears()
    with VirtualPort() as usb:
        usb.send(b"DEADBEEF\nScan PICC to see UID, SAK, type...\nCard UID: 04 A1 B2 C3\n")
        with CardReader(usb.port, "text", ears.tap, print, ignore_resting=True):
            assert ears.up_to(LAST) == []
