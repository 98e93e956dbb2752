"""A card reader: a PN532, one that prints each UID on a serial port, or one that types it."""

import time
from collections.abc import Callable, Iterable
from typing import Literal, get_args

from companion.devices.cards import keyboard
from companion.devices.cards.lines import GREETING, CardLines, as_taught, card_id
from companion.devices.cards.pn532 import PN532, QUIET_SECONDS
from companion.devices.cards.taps import LIFTED_POLLS, LIFTED_SECONDS, Arrivals, Taps
from companion.devices.serial.lines import News, Noise
from companion.devices.serial.ports import Link, Port
from companion.devices.serial.reader import BAUD, SerialReader, Tell
from companion.engine.errors import Malformed

Kind = Literal["pn532", "text", "keyboard"]
KINDS: tuple[Kind, ...] = get_args(Kind)

POLL_SECONDS = 0.08
_LINE_TIMEOUT = 0.25  # a card that was held back is let through at most this late
_FAILURES_BEFORE_NEWS = 5


class CardReader(SerialReader):
    """with CardReader("/dev/ttyUSB0", "pn532", on_tap=print, on_news=print): ...

    Reports each tap once, as the whole UID in lower-case hex. With `ignore_resting`, a card that
    lies on the reader when it connects is no tap. `taught` lists the UIDs that are known, so that
    a 125 kHz card is reported in the form in which it was taught.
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
        ignore_resting: bool = False,
        taught: Callable[[], Iterable[str]] = tuple,
        grab: keyboard.Grab = keyboard.grab,
    ) -> None:
        if kind not in KINDS:
            raise Malformed(f"{kind} is not a kind of card reader: use {' or '.join(KINDS)}")
        timeout = QUIET_SECONDS if kind == "pn532" else _LINE_TIMEOUT
        super().__init__(port, on_news, on_detail, baud, timeout)
        if kind == "keyboard":
            self._finder = keyboard.KeyboardFinder(port, grab)
        self.kind = kind
        self._on_tap, self._taught = on_tap, taught
        self._ignore_resting, self._arrivals = ignore_resting, Arrivals()
        self._poll_seconds = poll_seconds
        # Only answered polls are counted, so no fault or unplugging makes a resting card tap again.
        self._polls = 0
        self._taps = Taps(LIFTED_POLLS if kind == "pn532" else LIFTED_SECONDS)

    def _listen(self, port: Link) -> None:
        if self.kind == "pn532" and isinstance(port, Port):
            self._poll(PN532(port, self._closing.is_set))
        else:
            self._read_lines(port)

    def _poll(self, chip: PN532) -> None:
        failures = 0
        settled = self._settled()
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
                    settled = self._settled()
            else:
                failures = 0
                self._polls += 1
                if self._polls >= settled:
                    self._plugged_in()
                if uid and self._taps.is_tap(uid, self._polls) and self._polls > settled:
                    self._tap(uid)
            self._closing.wait(due - time.monotonic())

    def _settled(self) -> int:
        """The poll by which a chip that has just come will have seen whatever lies on it."""
        return self._polls + LIFTED_POLLS if self._ignore_resting else 0

    def _read_lines(self, port: Link) -> None:
        cards, arrivals = CardLines(), self._arrivals
        if self._ignore_resting:
            arrivals.opened(time.monotonic())
        for lines in self._lines(port, cards.makes_sense):
            now = time.monotonic()
            for card in arrivals.cleared(now):
                self._tap(card)
            for line in lines:
                match cards.read(line):
                    case str(uid):
                        card = card_id(uid)
                        if arrivals.saw(card, now, new=self._taps.is_tap(card, now)):
                            self._tap(uid)
                    case News(reason):
                        self._refuse(reason)
                    case Noise(noise):
                        if self._ignore_resting and GREETING.match(line):
                            arrivals.greeted(now)
                        self._ignore(noise)

    def _tap(self, uid: str) -> None:
        self._tell(lambda sent: self._on_tap(as_taught(sent, self._taught())), uid)
