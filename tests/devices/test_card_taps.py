import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.devices.cards.reader import LIFTED_POLLS, Taps, uid_in
from companion.devices.serial import News, Noise

UIDS = {"a": "04a1b2c3", "b": "04a1b2c3d4e580", "p": "08111111", "q": "08222222"}


@pytest.mark.parametrize(
    ("polls", "tapped"),
    [
        ("aaaaaaaaaaaa", "a"),
        ("a.a.a.a.a.a.", "a"),
        ("a....a....a.", "a"),
        ("a.....a", "aa"),
        ("abababababab", "ab"),
        ("aabbbbbaa", "aba"),
        ("pqpq.....q", "pq"),
        ("pqpq", "p"),
    ],
)
def test_a_card_is_one_tap_until_it_is_really_lifted(polls, tapped):
    taps = Taps(LIFTED_POLLS)
    seen = [card for at, card in enumerate(polls) if card != "." and taps.is_tap(UIDS[card], at)]
    assert "".join(seen) == tapped


@pytest.mark.parametrize(
    "line",
    [
        "04A1B2C3",
        "0x04a1b2c3",
        "04:a1:b2:c3",
        "Card UID: 04 A1 B2 C3",
        "UID Value: 0x4 0xA1 0xB2 0xC3",
        "uid=04-A1-B2-C3",
        "0077705923",
    ],
)
def test_the_usual_ways_to_print_a_uid(line):
    assert uid_in(line) == "04a1b2c3"


def test_what_is_not_a_uid():
    for line in ("04a1b2", "04a1b2c3d", "04 a1 b2", "ab" * 11):
        assert uid_in(line) == News("Card refused: a UID is 4 to 10 bytes")
    for line in ("Ready", "PICC type: MIFARE 1KB", "04a1b2cg", "entry 0x403c98d4"):
        assert isinstance(uid_in(line), Noise)


@settings(max_examples=60, deadline=None)
@given(st.binary(min_size=4, max_size=10), st.sampled_from(" :-"), st.text("0189afx :uid-"))
def test_any_uid_reads_back_and_nothing_else_passes_for_one(uid, separator, other):
    assert uid_in(uid.hex(separator).upper()) == uid.hex()
    found = uid_in(other)
    assert not isinstance(found, str) or re.fullmatch("([0-9a-f]{2}){4,10}", found)
