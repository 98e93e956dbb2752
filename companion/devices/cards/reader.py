"""A card reader: a PN532, one that prints each UID on a serial port, or one that types it."""

import re
import time
from collections.abc import Callable, Iterable
from functools import reduce
from math import inf
from operator import xor
from typing import Literal, get_args

from companion.devices.cards import keyboard
from companion.devices.cards.pn532 import PN532, QUIET_SECONDS, UID_SIZES
from companion.devices.serial import BAUD, STX, Line, Link, News, Noise, Port, SerialReader, Tell
from companion.engine.errors import Malformed

# What the lines of a text or keyboard reader mean

_BYTE = "(?:0x)?([0-9a-f]{1,2})"
_BYTES = re.compile(f"{_BYTE}([ :,-]+{_BYTE}){{2,}}")
_DIGITS = re.compile("(?:0x)?([0-9a-f]{4,})")
_LABEL = re.compile(r"((card|tag|nfc|rfid) ?)?(uid|id)?( value)? ?[:=]? ?")

# Words, then a UID whose bytes are all parted alike, then perhaps a remark.
_SENTENCE = re.compile(
    rf"""(?P<words>.*?[ :=>#"'\[(])
    (?P<uid>{_BYTE}(?P<gap>[ :,-]+){_BYTE}((?P=gap){_BYTE}){{2,}} | (0x)?[0-9a-f]{{8,}})
    ([ "'.\])}}]* | [ ]\(.*\) | "?[,;][ ]?"?[a-z]{{3}}.*)""",
    re.VERBOSE,
)
_NAMES_A_CARD = re.compile(
    r"(?<![a-z])(n?uid|csn|card|tag|nfc|rfid|picc|in hex|serial n)(\([^()]*\)|[^0-9?()])*\(?$"
)
_NAMES_MORE = re.compile(r"(?<![a-z])(in dec|key|block|page|sector|data|ats|atr|version)(?![a-z])")

# The stock RC522 sketches print a tag's memory after its UID, a numbered row at a time.
_MEMORY_HEADING = re.compile(r"(page|sector block) 0 1 2 3", re.IGNORECASE)
_MEMORY_ROW = re.compile(r"\d{1,3}( [0-9a-f]{2}){4}", re.IGNORECASE)
_ROW_NUMBER = re.compile(rb" *\d+  +\w\w \w")
GREETING = re.compile(r"scan picc to see|this code scan|waiting for an iso14443a", re.IGNORECASE)

_BAD_SIZE = News("Card refused: a UID is 4 to 10 bytes")
_DAMAGED = News("Card refused: bad checksum")


class CardLines:
    """Reads each line by what the reader has sent before it."""

    def __init__(self) -> None:
        self._dumps_memory = self._checks_frames = False

    def read(self, line: Line) -> str | News | Noise:
        """The UID as it was sent. `card_id` gives the card's one name."""
        if _MEMORY_HEADING.match(line):
            self._dumps_memory = True
        if _MEMORY_ROW.fullmatch(line) and (self._dumps_memory or _ROW_NUMBER.match(line.raw)):
            return Noise.of(line)
        uid = uid_in(line)
        if isinstance(uid, str) and _is_frame(uid):
            self._checks_frames |= line.raw.startswith(STX)
        elif line.raw.startswith(STX) and (self._checks_frames or _is_frame_sized(line)):
            return _DAMAGED
        return uid

    @staticmethod
    def makes_sense(line: str) -> bool:
        """Whether a line holds a UID such as real cards have."""
        uid = uid_in(line)
        return isinstance(uid, str) and len(card_id(uid)) // 2 in UID_SIZES


def uid_in(line: str) -> str | News | Noise:
    """
    >>> uid_in("Card UID: 04 A1 B2 C3"), uid_in("Found a tag, UID=04:a1:b2:c3")
    ('04a1b2c3', '04a1b2c3')
    """
    text = line.lower()
    digits = _digits(_LABEL.sub("", text, count=1))
    if digits is None and (sentence := _SENTENCE.fullmatch(text)):
        digits = _digits(sentence["uid"]) if _announce_a_uid(sentence["words"]) else None
    if digits is None:
        return Noise.of(line)
    return _BAD_SIZE if len(digits) % 2 or not 8 <= len(digits) <= 20 else digits


def card_id(uid: str) -> str:
    """A 125 kHz frame is a version byte, the number that is printed on the card, and a check.

    >>> card_id("2a004c1d6b10") == card_id(uid_in("0004988267")) == "004c1d6b"
    True
    """
    return uid[2:10] if _is_frame(uid) else uid


def as_taught(uid: str, taught: Iterable[str]) -> str:
    """The name under which this card was taught, or else its own.

    A 125 kHz card may have been taught as its number, with the version byte, or as a whole frame.
    """
    forms = [other for other in taught if _same_card(uid, other)]
    return uid if uid in forms else next(iter(forms), card_id(uid))


def _same_card(one: str, other: str) -> bool:
    shorter, longer = sorted((uid[:10] if _is_frame(uid) else uid for uid in (one, other)), key=len)
    return shorter == longer or (len(longer) == 10 and shorter == longer[2:])


def _announce_a_uid(words: str) -> bool:
    """No digit may follow the card's name: it would be the start of a UID that was damaged."""
    return bool(_NAMES_A_CARD.search(words)) and not _NAMES_MORE.search(words)


def _digits(text: str) -> str | None:
    if _BYTES.fullmatch(text):
        return "".join(byte.zfill(2) for byte in re.findall(_BYTE, text))
    if len(text) == 10 and text.isdigit() and int(text) < 1 << 32:
        return f"{int(text):08x}"  # the ten decimal digits that desk readers print
    match = _DIGITS.fullmatch(text)
    return match[1] if match else None


def _is_frame_sized(text: str) -> bool:
    return bool(re.fullmatch("[0-9a-fA-F]{12}", text))


def _is_frame(uid: str) -> bool:
    return _is_frame_sized(uid) and reduce(xor, bytes.fromhex(uid)) == 0


# Which sightings of a card are taps

LIFTED_POLLS = 5  # a PN532 misses a resting card now and then, but not this many times running
LIFTED_SECONDS = 1.2  # some text readers repeat a resting card once a second
_RESTING_SECONDS = 0.8  # a card that is still being repeated after this long was not just tapped
_WAKING_SECONDS = 0.5  # a board that has just greeted us reads what lies on it within this


def bearer(uid: str) -> str:
    """Who shows this UID. Four bytes that open with 08 are random, and may change at any poll."""
    return "phone" if len(uid) == 8 and uid.startswith("08") else uid


class Taps:
    """A card is one tap until it has been away for longer than `lifted`, in polls or seconds."""

    def __init__(self, lifted: float) -> None:
        self._lifted = lifted
        self._seen: dict[str, float] = {}  # several, as two resting cards answer by turns

    def is_tap(self, uid: str, now: float) -> bool:
        self._seen = {card: at for card, at in self._seen.items() if now - at <= self._lifted}
        resting = bearer(uid) in self._seen
        self._seen[bearer(uid)] = now
        return not resting


class Arrivals:
    """Tells a tap from a card that already lay on a text reader when the reader came.

    Such a reader never says that it sees nothing. So a card that it names in its first moments is
    held back until it is clear whether the card stays or goes.
    """

    def __init__(self) -> None:
        self._opened = self._greeted = -inf
        self._last = self._left_on = ""
        self._doubted: dict[str, tuple[float, float]] = {}  # when each was first and last seen

    def opened(self, now: float) -> None:
        self._opened, self._left_on = now, self._last
        self._doubted.clear()

    def greeted(self, now: float) -> None:
        self._greeted = now

    def saw(self, uid: str, now: float, *, new: bool) -> bool:
        """Whether this is a tap, here and now. `new` is false for a repeat of the card."""
        self._last = bearer(uid)
        if uid in self._doubted:
            self._doubted[uid] = (self._doubted[uid][0], now)
        elif new and now - self._greeted > _WAKING_SECONDS:
            if now - self._opened > LIFTED_SECONDS:
                return True
            if bearer(uid) != self._left_on:
                self._doubted[uid] = (now, now)
        return False

    def cleared(self, now: float) -> list[str]:
        """The cards that were held back, and have proved to be taps."""
        taps = []
        for uid, (first, last) in list(self._doubted.items()):
            if last - first >= _RESTING_SECONDS:
                del self._doubted[uid]
            elif now - last > LIFTED_SECONDS:
                del self._doubted[uid]
                taps.append(uid)
        return taps


# The reader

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
