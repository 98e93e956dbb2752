import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.devices.cards.pn532 import ACK, TO_CHIP, TO_HOST, Frames, Signal, frame, listed_uid
from companion.engine.errors import Malformed

hexed = bytes.fromhex


def test_known_frames():
    assert frame(TO_CHIP, 0x4A, 1, 0) == hexed("00 00 ff 04 fc d4 4a 01 00 e1 00")
    assert hexed("00 00 ff 00 ff 00") == ACK
    nack, error = hexed("00 00 ff ff 00 00"), hexed("00 00 ff 01 ff 7f 81 00")
    extended = hexed("00 00 ff ff ff 00 02 fe d5 15 16 00")
    found = Frames().feed(ACK + nack + error + extended)
    assert found == [Signal.ACK, Signal.NACK, b"\x7f", b"\xd5\x15"]


@pytest.mark.parametrize(
    "damaged",
    [
        "00 00 ff 02 fd d5 15 16 00",
        "00 00 ff 02 fe d5 15 17 00",
        "00 00 ff 06 fa d5 4b",
        "00ffe020",
    ],
    ids=["length checksum", "data checksum", "cut short", "noise like a long frame"],
)
def test_the_frame_after_a_damaged_one_is_found(damaged):
    found = Frames().feed(hexed(damaged) + frame(TO_HOST, 0x4B, 0))
    assert found == [Signal.DAMAGED, b"\xd5\x4b\x00"]


def test_a_uid_is_read_whole_and_without_the_ats_after_it():
    assert listed_uid(b"\x00") is None
    assert listed_uid(hexed("01 01 0344 20 07 04a1b2c3d4e580 067577810280")) == "04a1b2c3d4e580"
    for answer in ("", "01 01 0044 00 07 04a1b2c3", "01 01 0004 00 00"):
        with pytest.raises(Malformed):
            listed_uid(hexed(answer))


@settings(max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.binary(max_size=9), st.binary(max_size=20))), st.integers(1, 9))
def test_frames_are_found_in_any_pieces_with_noise_between(parts, size):
    sent = b"".join(noise.replace(b"\xff", b"") + frame(TO_HOST, *data) for noise, data in parts)
    frames = Frames()
    found = [f for at in range(0, len(sent), size) for f in frames.feed(sent[at : at + size])]
    assert found == [bytes([TO_HOST, *data]) for _, data in parts]


@settings(max_examples=60, deadline=None)
@given(
    st.lists(st.binary(max_size=4) | st.sampled_from([b"\x00\xff", b"\xff\xff", b"\xf0\x10\xd5"]))
)
def test_no_noise_wedges_the_parser(noise):
    found = Frames().feed(b"".join(noise) + bytes(280) + frame(TO_HOST, 0x15))
    assert found[-1] == b"\xd5\x15"
