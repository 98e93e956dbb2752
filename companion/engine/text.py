"""Turns the bytes that any ordinary editor saves into the same clean text."""

import codecs
import re
import unicodedata

from companion.engine.errors import Malformed

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LINE_END = re.compile("\r{1,2}\n|[\r\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]")


def wide_encoding(start: bytes) -> str | None:
    """The UTF-16 or UTF-32 that a file with these first bytes is in, if it is in one."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # With no mark, the plain first character of any record or TOML file gives it away.
    if len(start) >= 2 and (start[0] == 0) != (start[1] == 0):
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return None


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def clean(text: str) -> str:
    """Unix line ends, composed accents, and none of the marks that an editor hides."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))


def decode(data: bytes) -> str:
    """decode(b"Zo\\xeb\\r\\n") == "Zoë\\n" """
    if encoding := wide_encoding(data):
        try:
            return clean(data.decode(encoding))
        except UnicodeDecodeError:
            raise Malformed(f"This is not text, or it is {encoding.upper()} cut short") from None
    # Line by line, as a file that two editors have touched can hold both encodings.
    return clean("".join(map(_decode_line, data.splitlines(keepends=True))))
