"""Cuts a reader's bytes into whole lines, in bounded memory. Pure."""

import re
from dataclasses import dataclass

from companion.engine.text import clean

LINE_LIMIT = 128
_END = re.compile(rb"[\r\n\x03]")  # some card readers end a line with ETX


@dataclass(frozen=True, slots=True)
class News:
    """Something that a player should be told, such as why a reading was refused."""

    text: str


@dataclass(frozen=True, slots=True)
class Noise:
    """A line that was never meant as a reading, such as a boot message."""

    text: str

    @classmethod
    def of(cls, line: str) -> "Noise":
        return cls(f"Ignored: {line[:60]}")


TOO_LONG = News(f"Dropped a line of over {LINE_LIMIT} bytes")


class Lines:
    r"""Only whole lines count: feed(b"d20 1") == [], and then feed(b"7\r\n") == ["d20 17"]."""

    def __init__(self) -> None:
        self._start: bytes | None = b""  # None for the rest of a line that is over the limit

    def feed(self, data: bytes) -> list[str | News]:
        found: list[str | News] = []
        for ended, piece in enumerate(_END.split(data)):
            if ended:
                if self._start and (line := _printable(self._start)):
                    found.append(line)
                self._start = b""
            if self._start is not None:
                self._start += piece
                if len(self._start) > LINE_LIMIT:
                    self._start = None
                    found.append(TOO_LONG)
        return found


def _printable(line: bytes) -> str:
    """Plain ASCII with single spaces, so that it is safe to quote on a display or a terminal."""
    text = clean(line.removeprefix(b"\x02").decode(errors="replace"))
    return re.sub("[^ -~]", "?", re.sub("[ \t\xa0]+", " ", text).strip(" "))
