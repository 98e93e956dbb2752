"""What the lines of a text or keyboard card reader mean. Pure."""

import re
from collections.abc import Iterable
from functools import reduce
from operator import xor

from companion.devices.cards.frames import UID_SIZES
from companion.devices.serial.lines import STX, Line, News, Noise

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
