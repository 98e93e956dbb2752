"""Cuts a reader's bytes into whole lines, in bounded memory. Pure."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from companion.engine.text import clean

LINE_LIMIT = 128
SILENCE_SECONDS = 1.5
STX, ETX = b"\x02", b"\x03"  # some card readers put each line between these
_ENDS = (b"\r", b"\n", ETX)
_BREAK = re.compile(rb"([\r\n\x02\x03])")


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


class Line(str):
    """A tidied line. `raw` is how it was sent, with its spacing and any STX."""

    raw: bytes

    @classmethod
    def of(cls, raw: bytes) -> "Line":
        """Plain ASCII with single spaces, so that it is safe to quote on a display."""
        text = clean(raw.removeprefix(STX).decode(errors="replace"))
        line = cls(re.sub("[^ -~]", "?", re.sub("[ \t\xa0]+", " ", text).strip(" ")))
        line.raw = raw
        return line


class Lines:
    r"""Only whole lines count: feed(b"d20 1") == [], and then feed(b"7\r\n") == ["d20 17"].

    A silence within a line is either a slow sender or a board that was reset. What came before it
    is kept only if the line then `makes_sense`.
    """

    def __init__(self, makes_sense: Callable[[Line], bool] = bool) -> None:
        self._makes_sense = makes_sense
        self._earlier: list[bytes] = []  # pieces of this line that a silence followed
        self._start: bytes | None = b""  # None for the rest of a line that is over the limit
        self._heard = 0.0

    def feed(self, data: bytes, now: float = 0.0) -> list[Line | News]:
        if not data:
            return []
        if now - self._heard >= SILENCE_SECONDS:
            if self._start:
                self._earlier.append(self._start)
            self._start = b""
        self._heard = now
        found: list[Line | News] = []
        for piece in _BREAK.split(data):
            if piece == STX:  # a frame opens, so the one before it has lost its end
                self._earlier, self._start = [], STX
            elif piece in _ENDS:
                if self._start and (line := self._line(self._start)):
                    found.append(line)
                self._earlier, self._start = [], b""
            elif self._start is not None:
                self._start += piece
                while self._earlier and len(b"".join([*self._earlier, self._start])) > LINE_LIMIT:
                    del self._earlier[0]
                if len(self._start) > LINE_LIMIT:
                    self._start = None
                    found.append(TOO_LONG)
        return found

    def _line(self, last: bytes) -> Line:
        for first in range(len(self._earlier)):
            line = Line.of(b"".join([*self._earlier[first:], last]))
            if self._makes_sense(line):
                return line
        return Line.of(last)
