"""Card readers as they are sold: what they print around a UID, and in which form."""

from pathlib import Path

import pytest

from companion.devices.cards.reader import CardLines, CardReader, as_taught, card_id, uid_in
from companion.devices.serial import Lines, News, Noise, VirtualPort
from tests.devices.ears import Ears

CAPTURES = Path(__file__).parent / "captures"
FRAME, UNCHECKED, NUMBER = "2a004c1d6b10", "2a004c1d6b", "004c1d6b"
DAMAGED = News("Card refused: bad checksum")


def read(data):
    cards = CardLines()
    heard = map(cards.read, Lines().feed(data))
    meant = [one for one in heard if not isinstance(one, Noise)]
    return [card_id(one) if isinstance(one, str) else one for one in meant]


def tapped(data, **options):
    ears = Ears()
    with VirtualPort() as usb, CardReader(usb.port, "text", ears.tap, print, **options):
        usb.send(data + b"DE AD BE EF\n")
        return ears.up_to("deadbeef")


@pytest.mark.parametrize(
    ("capture", "taps"),
    [("dump", ["045e217a903c80"]), ("labels", ["2c910e57", "2c910e58"]), ("125khz", [NUMBER])],
)
def test_each_card_in_a_capture_is_one_tap(capture, taps):
    assert tapped((CAPTURES / f"cards-{capture}.txt").read_bytes()) == taps


def test_memory_is_no_uid_with_its_heading_lost_or_its_spacing_changed():
    assert read(b"  3   E1 10 12 00\r\n 10   00 00 00 00\r\n") == []
    assert read(b"Page 0 1 2 3\n10 00 00 00 00\n04 A1 B2 C3\n") == ["04a1b2c3"]
    assert read(b"10 00 00 00 00\n") == ["1000000000"]


@pytest.mark.parametrize(
    "line",
    [
        "In hex:  04 A1 B2 C3",
        "Found a card 04 A1 B2 C3",
        "Reader 0: Card UID: 04 A1 B2 C3",
        "UID (4 bytes): 04 A1 B2 C3",
        "USER ID tag : 04 a1 b2 c3",
        "[12:00:01] Tag detected -> 0x04A1B2C3",
        "Card serial number is 0077705923.",
        "Card UID: 04 A1 B2 C3 (MIFARE 1KB)",
        "UID: 04 A1 B2 C3, SAK: 08",
        '{"uid": "04:a1:b2:c3", "type": "ntag"}',
    ],
)
def test_words_around_a_uid(line):
    assert uid_in(line) == "04a1b2c3"


@pytest.mark.parametrize(
    "line",
    [
        "In dec: 44 45 14 87",
        "Using the following key: FF FF FF FF FF FF",
        "Card data in block 4: 01 02 03 04",
        "PAGE 04: 03 00 FE 00",
        "15 63 00 00 00 00 00 00 FF 07 80 69 FF FF FF FF FF FF [ 0 0 1 ]",
        "MAC: 24:6f:28:aa:bb:cc",
        "Chip ID: 0x00a1b2c3",
        "Card SAK: 08",
        "Card UID: 04 5E 2? 7A 90 3C 80",
        "Card UID: 04 ?E 21 7A 90 3C 80",
        "Card UID: 04 5E21 7A 90 3C 80",
        "Card UID: 04 5E 21 7A 9? 3C 80",
        "Card UID: 04 5E 21 7A 9Z",
    ],
)
def test_other_bytes_and_damaged_uids_are_no_card(line):
    assert isinstance(uid_in(line), Noise)


def test_a_frame_s_check_is_used():
    good = b"\x022A004C1D6B10\x03"
    assert read(b"\x022A004C0D6B10\x03" + good) == [DAMAGED, NUMBER]
    assert read(b"\x022A004C1D6B10\r\n\x03") == [NUMBER]
    assert read(good + b"\x022A004C6B10\x03") == [NUMBER, DAMAGED]
    assert read(b"\x022A004C1D" + good) == [NUMBER]
    assert read(b"\x0204A1B2C3\x03") == ["04a1b2c3"]


@pytest.mark.parametrize("taught", [FRAME, UNCHECKED, NUMBER])
@pytest.mark.parametrize("sent", [b"\x022A004C1D6B10\x03", b"2A004C1D6B\n", b"0004988267\n"])
def test_a_tag_matches_in_whichever_form_it_was_taught(taught, sent):
    assert tapped(sent, taught=lambda: ["04a1b2c3", taught]) == [taught]


def test_cards_that_only_look_alike_stay_apart():
    assert as_taught("2b004c1d6b11", [FRAME, UNCHECKED]) == NUMBER
    assert as_taught("2b004c1d6b11", [FRAME, "2b004c1d6b11"]) == "2b004c1d6b11"
    assert as_taught(NUMBER, ["04004c1d6b1122", "2a004c1d6b11"]) == NUMBER
