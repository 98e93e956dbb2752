"""A simulated PN532, which must be woken and given a limit on its retries, as the real one must."""

from collections import deque

from companion.devices.cards import pn532
from companion.devices.cards.pn532 import Frames, Signal
from companion.devices.cards.reader import LIFTED_POLLS, bearer
from companion.devices.serial import VirtualPort
from companion.engine.errors import Malformed

_VERSION = (0x32, 0x01, 0x06, 0x07)  # a PN532 with firmware 1.6, for types A and B and ISO 18092
_TAP_POLLS = 2


class VirtualPN532(VirtualPort):
    """chip = VirtualPN532(); CardReader(chip.port, "pn532", print, print).start(); chip.tap(uid)"""

    def __init__(self) -> None:
        self._resting: str | None = None
        self._recent: deque[str | None] = deque(maxlen=LIFTED_POLLS + 1)
        super().__init__()

    def place(self, uid: str) -> None:
        """Lay a card on the reader and leave it there."""
        with self._lock:
            self._resting = _checked(uid)
            self._look()

    def lift(self) -> None:
        with self._lock:
            self._resting = None

    def tap(self, uid: str) -> None:
        """Touch a card to the reader and take it away. Returns at once; taps wait their turn."""
        with self._lock:
            self._taps.append(_checked(uid))
            self._resting = None
            self._look()

    def _power_on(self) -> None:
        self._frames = Frames()
        self._taps: deque[str] = deque(maxlen=256)
        self._shown = 0  # the polls that have seen the first of the taps
        self._polls = 0  # since it was set up
        self._awake = self._configured = self._looking = False
        self._looks_for_ever = True
        self._last_answer = b""

    def _receive(self, data: bytes) -> None:
        if not self._awake:
            _, woken, data = data.partition(pn532.WAKE_UP[:1])
            self._awake = bool(woken)
        for found in self._frames.feed(data):
            if found is Signal.NACK:
                self.send(self._last_answer)
            elif found is Signal.ACK:
                self._looking = False
            elif isinstance(found, bytes):
                self._looking = False
                self.send(pn532.ACK)
                self._obey(found)

    def _obey(self, command: bytes) -> None:
        match list(command):
            case [pn532.TO_CHIP, pn532.GET_FIRMWARE_VERSION]:
                self._answer(pn532.GET_FIRMWARE_VERSION, *_VERSION)
            case [pn532.TO_CHIP, pn532.SAM_CONFIGURATION, 1, *_]:
                self._configured = True
                self._polls = 0
                self._answer(pn532.SAM_CONFIGURATION)
            case [pn532.TO_CHIP, pn532.RF_CONFIGURATION, pn532.MAX_RETRIES, _, _, retries]:
                self._looks_for_ever = retries == 0xFF
                self._answer(pn532.RF_CONFIGURATION)
            case [pn532.TO_CHIP, pn532.IN_LIST_PASSIVE_TARGET, 1 | 2, 0] if self._configured:
                self._looking = True
                self._look()
            case _:
                self.send(pn532.frame(pn532.SYNTAX_ERROR))

    def _look(self) -> None:
        if not self._looking:
            return
        card = self._card_in_field()
        if card is None and self._looks_for_ever:
            return
        self._looking = False
        if card is None:
            self._answer(pn532.IN_LIST_PASSIVE_TARGET, 0)
            return
        uid = bytes.fromhex(card)
        sens_res = (0x00, pn532.UID_SIZES.index(len(uid)) << 6 | 0x04)  # its top bits give the size
        self._answer(pn532.IN_LIST_PASSIVE_TARGET, 1, 1, *sens_res, 0x00, len(uid), *uid)

    def _card_in_field(self) -> str | None:
        card = self._resting
        self._polls += 1
        if self._taps and (self._shown or self._looks_for_ever or self._seems_new(self._taps[0])):
            card = self._taps[0]
            self._shown = (self._shown + 1) % _TAP_POLLS
            if not self._shown:
                self._taps.popleft()
        self._recent.append(card and bearer(card))
        return card

    def _seems_new(self, card: str) -> bool:
        """A tap waits until a driver can tell that the card was not lying here already."""
        return self._polls > LIFTED_POLLS and bearer(card) not in self._recent

    def _answer(self, command: int, *data: int) -> None:
        self._last_answer = pn532.frame(pn532.TO_HOST, command + 1, *data)
        self.send(self._last_answer)


def _checked(uid: str) -> str:
    try:
        octets = bytes.fromhex(uid)
    except ValueError:
        octets = b""
    if len(octets) not in pn532.UID_SIZES:
        raise Malformed("A UID is 4, 7 or 10 bytes of hex")
    return octets.hex()
