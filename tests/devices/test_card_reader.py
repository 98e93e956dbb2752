from collections import deque

import pytest
import serial
from adafruit_pn532.uart import PN532_UART

from companion.devices import serial as serial_reader
from companion.devices.cards import reader as card_reader
from companion.devices.cards.pn532 import ACK, SYNTAX_ERROR, frame
from companion.devices.cards.reader import CardReader
from companion.devices.cards.virtual import VirtualPN532
from companion.devices.serial import VirtualPort
from companion.engine.errors import Malformed
from tests.devices.ears import Ears, until

UIDS = SHORT, MIDDLE, LONG = "a100ff00", "04a1b2c3d4e580", "04112233445566778899"
LAST = "deadbeef"


class FaultyPN532(VirtualPN532):
    """Each of `faults` rewrites one answer to a poll on its way out."""

    def __init__(self):
        self.faults, self.polls, self.acks, self.dead = deque(), 0, True, False
        super().__init__()

    def send(self, data):
        if self.dead or (data == ACK and not self.acks):
            return
        if data[5:7] == b"\xd5\x4b":
            self.polls += 1
            data = self.faults.popleft()(data) if self.faults else data
        super().send(data)

    def brown_out(self):
        with self._lock:
            self._power_on()

    def answer_polls(self, count):
        until(lambda: not self.faults)
        enough = self.polls + count
        until(lambda: self.polls >= enough)


@pytest.fixture
def ears(monkeypatch):
    monkeypatch.setattr(serial_reader, "RETRY_SECONDS", 0.005)
    monkeypatch.setattr(card_reader, "QUIET_SECONDS", 0.02)
    return Ears()


@pytest.fixture
def chip():
    with FaultyPN532() as chip:
        yield chip


@pytest.fixture
def reader(chip, ears):
    tell = {"on_news": ears.news.append, "on_detail": ears.details.append}
    with CardReader(chip.port, "pn532", ears.tap, **tell, poll_seconds=0.001) as reader:
        until(lambda: reader.connected)
        yield reader


def taps(chip, ears):
    chip.place(LAST)
    return ears.up_to(LAST)


def test_every_tap_arrives_once_with_its_whole_uid(chip, ears, reader):
    tapped = [*UIDS, LONG, LONG, SHORT, "08111111", "08222222"]
    for uid in tapped:
        chip.tap(uid.upper())
    chip.tap(LAST)
    assert ears.up_to(LAST) == tapped


def test_a_resting_card_is_one_tap_until_it_is_lifted(chip, ears, reader):
    for _ in range(2):
        chip.place(MIDDLE)
        chip.answer_polls(10)
        chip.lift()
        chip.answer_polls(10)
    assert taps(chip, ears) == [MIDDLE, MIDDLE]


FAULTS = {
    "unseen on every other poll": [lambda _: frame(0xD5, 0x4B, 0), lambda data: data] * 6,
    "flipped bit in the UID": [lambda data: data.replace(b"\xa1", b"\xa0")] * 6,
    "bad length": [lambda data: data[:3] + b"\x70" + data[4:]] * 2,
    "cut short": [lambda data: data[:10]],
    "no answer": [lambda _: b""] * 6,
    "error frame": [lambda _: frame(SYNTAX_ERROR)] * 6,
    "noise": [lambda data: b"\x00\xff\x13boot\r\n\x00" + data + b"\xff\x55"] * 3,
    "answer to something else": [lambda _: frame(0xD5, 0x03, 1, 1, 0, 4, 0, 4, 1, 2, 3, 4)],
    "UID cut short": [lambda _: frame(0xD5, 0x4B, 1, 1, 0, 4, 0, 7, 1, 2, 3, 4)],
}


@pytest.mark.parametrize("fault", FAULTS)
def test_no_fault_makes_a_tap_or_stops_the_next(chip, ears, reader, fault):
    chip.place(MIDDLE)
    until(lambda: ears.readings)
    chip.faults.extend(FAULTS[fault])
    chip.answer_polls(2)
    assert taps(chip, ears) == [MIDDLE]


def test_an_answer_counts_without_its_ack(chip, ears, reader):
    chip.acks = False
    assert taps(chip, ears) == []


def test_a_chip_that_lost_power_is_named_and_then_woken(chip, ears, reader):
    chip.dead = True
    until(lambda: ears.news[-1] == "Card reader not answering")
    assert not reader.connected
    assert "PN532 poll refused: no answer" in ears.details
    chip.brown_out()
    chip.dead = False
    assert taps(chip, ears) == []
    assert ears.news[-1] == "Card reader plugged in"


def test_a_card_left_on_through_an_unplugging_does_not_tap_again(chip, ears, reader):
    chip.place(SHORT)
    until(lambda: ears.readings)
    chip.unplug()
    until(lambda: ears.news[-1] == "Card reader unplugged")
    chip.plug()
    chip.answer_polls(3)
    assert taps(chip, ears) == [SHORT]


def test_a_text_reader(ears):
    with VirtualPort() as usb, CardReader(usb.port, "text", ears.tap, ears.news.append):
        usb.send(b"Ready\r\n04A1B2C3")
        usb.send(b"D4E580\r\n04A1B2C3D4E580\r\n04a1b2\n\x02DEADBEEF\x03")
        assert ears.up_to(LAST) == [MIDDLE]
    assert ears.news == ["Card reader plugged in", "Card refused: a UID is 4 to 10 bytes"]


def test_mistakes_are_refused(chip):
    with pytest.raises(Malformed, match="pn532 or text"):
        CardReader(chip.port, "rc522", print, print)
    with pytest.raises(Malformed, match="4, 7 or 10 bytes"):
        chip.tap("04a1")


def test_adafruit_s_library_reads_the_same_uids_from_the_simulated_chip(chip):
    with serial.Serial(chip.port, 115200, timeout=0.05) as port:
        theirs = PN532_UART(port)
        assert theirs.firmware_version == (0x32, 1, 6, 7)
        assert theirs.read_passive_target(timeout=0.1) is None
        for uid in (SHORT, MIDDLE):
            chip.place(uid)
            assert theirs.read_passive_target(timeout=20).hex() == uid
        # Its helper stops at 7 bytes, but its frame reader takes the same answer.
        chip.place(LONG)
        with pytest.raises(RuntimeError, match="unexpectedly long UID"):
            theirs.read_passive_target(timeout=20)
        answer = theirs.call_function(0x4A, 64, [1, 0], timeout=20)
        assert (answer[5], answer[6:].hex()) == (10, LONG)
