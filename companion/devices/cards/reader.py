"""A card reader on a serial port: a PN532, or one that prints each UID as a line of text."""

import time
from collections.abc import Callable
from typing import Literal, get_args

from companion.devices.cards.pn532 import PN532, QUIET_SECONDS
from companion.devices.cards.taps import LIFTED_POLLS, LIFTED_SECONDS, Taps, uid_in
from companion.devices.serial.lines import News, Noise
from companion.devices.serial.ports import Port
from companion.devices.serial.reader import BAUD, SerialReader, Tell
from companion.engine.errors import Malformed

Kind = Literal["pn532", "text"]
KINDS: tuple[Kind, ...] = get_args(Kind)

POLL_SECONDS = 0.08
_FAILURES_BEFORE_NEWS = 5


class CardReader(SerialReader):
    """with CardReader("/dev/ttyUSB0", "pn532", on_tap=print, on_news=print): ...

    Reports each tap once, as the whole UID in lower-case hex.
    """

    label = "Card reader"

    def __init__(
        self,
        port: str,
        kind: Kind,
        on_tap: Callable[[str], None],
        on_news: Tell,
        *,
        on_detail: Tell | None = None,
        baud: int = BAUD,
        poll_seconds: float = POLL_SECONDS,
    ) -> None:
        if kind not in KINDS:
            raise Malformed(f"{kind} is not a kind of card reader: use {' or '.join(KINDS)}")
        super().__init__(port, on_news, on_detail, baud, QUIET_SECONDS if kind == "pn532" else 1)
        self.kind = kind
        self._on_tap = on_tap
        self._poll_seconds = poll_seconds
        # Only answered polls are counted, so no fault or unplugging makes a resting card tap again.
        self._polls = 0
        self._taps = Taps(LIFTED_POLLS if kind == "pn532" else LIFTED_SECONDS)

    def _listen(self, port: Port) -> None:
        if self.kind == "pn532":
            self._poll(PN532(port, self._closing.is_set))
        else:
            self._read_lines(port)

    def _poll(self, chip: PN532) -> None:
        failures = 0
        while not self._closing.is_set():
            due = time.monotonic() + self._poll_seconds
            try:
                uid = chip.poll()
            except Malformed as trouble:
                failures += 1
                if failures < _FAILURES_BEFORE_NEWS:
                    self._ignore(f"PN532 poll refused: {trouble}")
                else:  # on the Pi's own UART, this is all that an unplugging looks like
                    self._set_status("not answering")
            else:
                failures = 0
                self._polls += 1
                self._plugged_in()
                self._saw(uid, self._polls)
            self._closing.wait(due - time.monotonic())

    def _read_lines(self, port: Port) -> None:
        for line in self._whole_lines(port):
            match uid_in(line):
                case str(uid):
                    self._saw(uid, time.monotonic())
                case News(reason):
                    self._refuse(reason)
                case Noise(noise):
                    self._ignore(noise)

    def _saw(self, uid: str | None, now: float) -> None:
        if uid and self._taps.is_tap(uid, now):
            self._tell(self._on_tap, uid)
