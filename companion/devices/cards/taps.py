"""Turns sightings of cards into taps, and a text reader's lines into UIDs. Pure."""

import re

from companion.devices.serial.lines import News, Noise

LIFTED_POLLS = 5  # a PN532 misses a resting card now and then, but not this many times running
LIFTED_SECONDS = 1.2  # some text readers repeat a resting card once a second

_LABEL = re.compile(r"((card|tag|nfc|rfid) ?)?(uid|id)?( value)? ?[:=]? ?")
_BYTE = "(?:0x)?([0-9a-f]{1,2})"
_BYTES = re.compile(f"{_BYTE}([ :,-]+{_BYTE}){{2,}}")
_DIGITS = re.compile("(?:0x)?([0-9a-f]{4,})")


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


def uid_in(line: str) -> str | News | Noise:
    """uid_in("Card UID: 04 A1 B2 C3") == uid_in("04:a1:b2:c3") == "04a1b2c3" """
    text = _LABEL.sub("", line.lower(), count=1)
    if _BYTES.fullmatch(text):
        digits = "".join(byte.zfill(2) for byte in re.findall(_BYTE, text))
    elif match := _DIGITS.fullmatch(text):
        digits = match[1]
        if len(text) == 10 and text.isdigit() and int(text) < 1 << 32:
            digits = f"{int(text):08x}"  # the ten decimal digits that desk readers print
    else:
        return Noise.of(line)
    if len(digits) % 2 or not 8 <= len(digits) <= 20:
        return News("Card refused: a UID is 4 to 10 bytes")
    return digits
