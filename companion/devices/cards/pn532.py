"""Asks a PN532 on a serial port which card lies on it, after NXP's user manual UM0701-02.

A frame is 00 00 FF, a length and its checksum, the data and its checksum, and 00. Each checksum
makes its bytes sum to 0. The data opens with its direction and a command, or that command plus 1.
"""

import time
from collections.abc import Callable
from enum import Enum

from companion.devices.serial import Port
from companion.engine.errors import Malformed

TO_CHIP, TO_HOST, SYNTAX_ERROR = 0xD4, 0xD5, 0x7F
GET_FIRMWARE_VERSION = 0x02
SAM_CONFIGURATION = 0x14
RF_CONFIGURATION = 0x32
IN_LIST_PASSIVE_TARGET = 0x4A
MAX_RETRIES = 0x05  # an item of RF_CONFIGURATION
UID_SIZES = (4, 7, 10)

WAKE_UP = b"\x55\x55" + bytes(14)  # the zeros give its oscillator time to start
_START = b"\x00\xff"
_LONGEST = 265


class Signal(Enum):
    """What can arrive instead of data. The first two stand in place of a length."""

    ACK = b"\x00\xff"
    NACK = b"\xff\x00"
    DAMAGED = b""


ACK = b"\x00" + _START + Signal.ACK.value + b"\x00"


def frame(*data: int) -> bytes:
    """frame(TO_CHIP, GET_FIRMWARE_VERSION).hex(" ") == "00 00 ff 02 fe d4 02 2a 00" """
    return bytes([0, *_START, len(data), -len(data) & 0xFF, *data, -sum(data) & 0xFF, 0])


class Frames:
    """Finds frames in bytes that come in any pieces, with anything between them."""

    def __init__(self) -> None:
        self._bytes = b""

    @property
    def unfinished(self) -> bool:
        return self._bytes.startswith(_START)

    def feed(self, data: bytes) -> list[bytes | Signal]:
        self._bytes += data
        found: list[bytes | Signal] = []
        while (start := self._bytes.find(_START)) >= 0:
            self._bytes = self._bytes[start:]
            taken = _take(self._bytes[len(_START) :])
            if taken is None:
                return found
            found.append(taken[0])
            self._bytes = self._bytes[len(_START) + taken[1] :]
        self._bytes = self._bytes[-1:]  # it may be the first half of a start code
        return found


def _take(rest: bytes) -> tuple[bytes | Signal, int] | None:
    """What follows a start code and how many bytes it used, or None if more must come.

    Damage uses none, because a good frame may begin inside one that was cut short.
    """
    if rest[:2] in (Signal.ACK.value, Signal.NACK.value):
        return Signal(rest[:2]), 2
    extended = rest[:2] == b"\xff\xff"
    head = 5 if extended else 2
    if len(rest) < head:
        return None
    length = rest[2:head] if extended else rest[:head]
    size = int.from_bytes(length[:-1], "big")
    if sum(length) & 0xFF or not 0 < size <= _LONGEST:
        return Signal.DAMAGED, 0
    if len(rest) > head and rest[head] not in (TO_CHIP, TO_HOST, SYNTAX_ERROR):
        return Signal.DAMAGED, 0
    end = head + size + 1
    if len(rest) < end:
        return None
    return (Signal.DAMAGED, 0) if sum(rest[head:end]) & 0xFF else (rest[head : end - 1], end)


def listed_uid(answer: bytes) -> str | None:
    """The UID in an answer to InListPassiveTarget, or None if it found no card.

    The answer is a count of cards and, for each, its number, SENS_RES (2 bytes), SEL_RES, the
    UID's size, the UID and perhaps an ATS.
    """
    if answer[:1] == b"\x00":
        return None
    if len(answer) < 6 or len(answer) < 6 + answer[5]:
        raise Malformed("a UID was cut short")
    if answer[5] not in UID_SIZES:
        raise Malformed(f"a UID of {answer[5]} bytes")
    return answer[6 : 6 + answer[5]].hex()


QUIET_SECONDS = 0.2  # the port's timeout: a chip that is silent for this long is asked again
_PAUSE_IN_FRAME_SECONDS = 0.5
_ANSWER_SECONDS = 1.0  # however much noise keeps coming

_NORMAL_MODE = (0x01, 0x14, 0x01)  # no secure module; its timeout and IRQ use are the usual ones
# The defaults for ATR and PSL, but two retries to find a card, where the default is "for ever".
_FINITE_RETRIES = (MAX_RETRIES, 0xFF, 0x01, 0x02)
_ONE_TYPE_A_CARD = (0x01, 0x00)


class PN532:
    """PN532(port).poll() is "04a1b2c3d4e580", or None with no card on it."""

    def __init__(self, port: Port, closing: Callable[[], bool] = lambda: False) -> None:
        self._port = port
        self._closing = closing
        self._frames = Frames()
        self._set_up = False
        self._failed = False

    def poll(self) -> str | None:
        """Raises Malformed when the chip did not say. The caller need only poll again."""
        try:
            if not self._set_up:
                self._ask(SAM_CONFIGURATION, *_NORMAL_MODE, preamble=WAKE_UP)
                self._ask(RF_CONFIGURATION, *_FINITE_RETRIES)
                self._set_up, self._failed = True, False
            uid = listed_uid(self._ask(IN_LIST_PASSIVE_TARGET, *_ONE_TYPE_A_CARD))
        except Malformed:
            if self._failed:  # twice running: it may have lost power, and be asleep again
                self._set_up = False
            self._failed = True
            raise
        self._failed = False
        return uid

    def _ask(self, command: int, *data: int, preamble: bytes = b"") -> bytes:
        """Send a command, which also aborts the one before, and return its answer's data.

        The answer has its own checksums, so it counts whether or not its ACK arrived.
        """
        self._port.write(preamble + frame(TO_CHIP, command, *data))
        opening = bytes([TO_HOST, command + 1])
        trouble = "no answer"
        asked = heard = time.monotonic()
        while not self._closing():
            received = self._port.receive()
            found = self._frames.feed(received)
            answers = [f[2:] for f in found if isinstance(f, bytes) and f.startswith(opening)]
            if answers:
                # Late answers can come in a bunch: one that names a card must not be lost.
                return max(answers, key=len)
            if bytes([SYNTAX_ERROR]) in found:
                raise Malformed("an error frame")
            if Signal.DAMAGED in found:
                trouble = "bad checksum"
            now = time.monotonic()
            if received:
                heard = now
            elif not self._frames.unfinished or now - heard > _PAUSE_IN_FRAME_SECONDS:
                break
            if now - asked > _ANSWER_SECONDS:
                break
        if self._frames.unfinished:
            self._frames, trouble = Frames(), "a frame was cut short"
        raise Malformed(trouble)
