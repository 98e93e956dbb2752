"""How roomily a screen is set. Each style is tried in turn, until one fits."""

import re
import textwrap
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from companion.devices.boards import WIDTH
from companion.ui.oled.canvas import Strip
from companion.ui.oled.font import BOLD, HUGE, LARGE, NORMAL, SMALL, Font

NICKNAME = 8


@dataclass(frozen=True)
class Style:
    font: Font
    largest: Font
    packed: bool = False
    status: bool = True
    width: int = WIDTH
    shorten: Callable[[str], str] = str

    @property
    def columns(self) -> int:
        return self.font.columns(self.width)

    def wrap(self, text: str, font: Font | None = None, less: int = 0) -> list[str]:
        text, columns = self.shorten(text), (font or self.font).columns(self.width) - less
        if len(text) <= columns and "\n" not in text:
            return [text]
        return [line for part in text.split("\n") for line in textwrap.wrap(part, columns)]

    def lines(self, text: str, font: Font | None = None, *, centred: bool = False) -> list[Strip]:
        chosen = font or self.font

        def strip(line: str) -> Strip:
            x = (self.width - len(line) * chosen.width) // 2 if centred else 0
            return Strip(chosen.height, lambda canvas, y: canvas.text(x, y, line, chosen))

        return [strip(line) for line in self.wrap(text, chosen)]

    def big_font(self, text: str) -> Font:
        text = self.shorten(text)
        for font in (HUGE, LARGE):
            fits = font.height <= self.largest.height and len(text) <= font.columns(self.width)
            if fits and font.covers(text):
                return font
        return BOLD if BOLD.covers(text) else NORMAL


STYLES = (
    Style(NORMAL, HUGE),
    Style(NORMAL, LARGE),
    Style(SMALL, LARGE),
    Style(SMALL, LARGE, packed=True),
    Style(SMALL, BOLD, packed=True),
    Style(SMALL, BOLD, packed=True, status=False),
)


def nicknames(players: Sequence[str]) -> dict[str, str]:
    """A name of its own, of up to eight characters that the fonts have, for each who needs one."""
    given = {name: name for name in players if len(name) <= NICKNAME and _drawable(name)}
    for seat, name in enumerate(players, 1):
        plain = "".join(_letter(character) for character in name).strip()
        first, _, last = plain.partition(" ")
        shared = sum(other.split(" ")[0] == name.split(" ")[0] for other in players) > 1
        initial = [f"{first[: NICKNAME - 2]} {last[:1]}"] * (shared and bool(last))
        numbered = [f"{first[: NICKNAME - 2] or 'Seat'} {n}" for n in range(seat, 10)]
        tries = [*initial, plain if len(plain) <= NICKNAME else first[:NICKNAME], *numbered]
        if name not in given:
            given[name] = next(nick for nick in tries if nick and nick not in given.values())
    return {name: nick for name, nick in given.items() if name != nick}


@lru_cache(maxsize=8)
def shortener(players: tuple[str, ...]) -> Callable[[str], str]:
    """Games write names in full, and this puts the nicknames into any text."""
    if not (nicks := nicknames(players)):
        return str
    pattern = re.compile("|".join(map(re.escape, sorted(nicks, key=len, reverse=True))))
    return lambda text: pattern.sub(lambda found: nicks[found[0]], text)


def _drawable(text: str) -> bool:
    return SMALL.covers(text) and NORMAL.covers(text)


def _letter(character: str) -> str:
    bare = unicodedata.normalize("NFKD", character)[0]
    return next((c for c in (character, bare) if _drawable(c)), "")
