"""Turns the bytes that any ordinary editor saves into the same clean text."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

from companion.engine.errors import Malformed

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

NARROW = ("utf_8", "cp1252")
WIDE = ("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")
NOT_TEXT = "This is not text in UTF-8, UTF-16, UTF-32 or Windows-1252, or it is cut short"

_LINE_END = re.compile("\r{1,2}\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]")
_PLAIN = re.compile("[\t\n\r -~]")


def clean(text: str) -> str:
    """Unix line ends, composed accents, and none of the marks that an editor hides."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))


def decode(data: bytes, encodings: Sequence[str] = NARROW + WIDE) -> str:
    r"""The clean text of a file.

    >>> decode(b"Zo\xeb\r\n")
    'Zoë\n'
    """
    match = _best_match(data, encodings)
    lines = data.splitlines(keepends=True)
    if len(lines) > 1 and b"\0" not in data and not (match and match.encoding == "utf_8"):
        # Release 1.0.0 read a file that two editors had touched, with lines in each encoding.
        accented = {line: decode(line, NARROW) for line in set(lines) if not line.isascii()}
        return clean("".join(accented.get(line, line.decode("latin-1")) for line in lines))
    # Wide text that has lost a byte still decodes as narrow text, full of NULs.
    if match is None or (text := str(match)).count("\0") > len(text) / 4:
        raise Malformed(NOT_TEXT)
    return clean(text)


def wide_encoding(start: bytes) -> str | None:
    """The UTF-16 or UTF-32 that a stream with these first bytes is in, if it is in one."""
    # More bytes than the first character takes could end in the middle of another.
    first = start[:4] if start.startswith((b"\xff\xfe\0\0", b"\0\0")) else start[:2]
    match = _best_match(first, NARROW + WIDE)
    if match is None or match.encoding in NARROW:
        return None
    order = "-le" if first[0] == 0xFF else "-be"
    return match.encoding.replace("_", "-") + (order if match.bom else "")


def _best_match(data: bytes, encodings: Sequence[str]) -> "CharsetMatch | None":
    from charset_normalizer import from_bytes  # Slow to import, and only a file needs it.

    # The library ranks by likeness to prose, which misreads a short line of names. So it lists
    # all that decode, and the plainest wins: records and TOML are mostly ASCII.
    def rank(match: "CharsetMatch") -> tuple[float, int]:
        sample = str(match)[:4096]
        plain = len(_PLAIN.findall(sample)) - 4 * sample.count("\0")
        return -plain / (len(sample) or 1), encodings.index(match.encoding)

    matches = from_bytes(
        data, cp_isolation=list(encodings), threshold=math.inf, preemptive_behaviour=False
    )
    # It files a match under another whose text has the same hash, which "Zoë\n" and its bytes
    # as UTF-16 do.
    return min(
        (each for match in matches for each in (match, *match.submatch)), key=rank, default=None
    )
