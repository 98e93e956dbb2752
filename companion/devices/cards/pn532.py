"""Asks a PN532 on an open serial port which card lies on it."""

import time
from collections.abc import Callable

from companion.devices.cards import frames as wire
from companion.devices.cards.frames import Frames, Signal
from companion.devices.serial.ports import Port
from companion.engine.errors import Malformed

QUIET_SECONDS = 0.2  # the port's timeout: a chip that is silent for this long is asked again
_PAUSE_IN_FRAME_SECONDS = 0.5
_ANSWER_SECONDS = 1.0  # however much noise keeps coming

_NORMAL_MODE = (0x01, 0x14, 0x01)  # no secure module; its timeout and IRQ use are the usual ones
# The defaults for ATR and PSL, but two retries to find a card, where the default is "for ever".
_FINITE_RETRIES = (wire.MAX_RETRIES, 0xFF, 0x01, 0x02)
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
        """Raises Malformed when the chip did not say. Polling again is all the cure it needs."""
        try:
            if not self._set_up:
                self._ask(wire.SAM_CONFIGURATION, *_NORMAL_MODE, preamble=wire.WAKE_UP)
                self._ask(wire.RF_CONFIGURATION, *_FINITE_RETRIES)
                self._set_up, self._failed = True, False
            uid = wire.listed_uid(self._ask(wire.IN_LIST_PASSIVE_TARGET, *_ONE_TYPE_A_CARD))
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
        self._port.write(preamble + wire.frame(wire.TO_CHIP, command, *data))
        opening = bytes([wire.TO_HOST, command + 1])
        trouble = "no answer"
        asked = heard = time.monotonic()
        while not self._closing():
            received = self._port.receive()
            found = self._frames.feed(received)
            answers = [f[2:] for f in found if isinstance(f, bytes) and f.startswith(opening)]
            if answers:
                # Late answers can come in a bunch: one that names a card must not be lost.
                return max(answers, key=len)
            if bytes([wire.SYNTAX_ERROR]) in found:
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
