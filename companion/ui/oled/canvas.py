"""A picture that remembers the text on it, so that a test can tell if any is clipped or covered."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations

from PIL import Image, ImageDraw

from companion.devices.boards import HEIGHT, WIDTH
from companion.ui.oled.font import Font


@dataclass(frozen=True)
class Written:
    text: str
    font: Font
    x: int
    y: int

    @property
    def right(self) -> int:
        return self.x + len(self.text) * self.font.width

    @property
    def bottom(self) -> int:
        return self.y + self.font.height


class Canvas:
    def __init__(self) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.draw = ImageDraw.Draw(self.image)
        self.written: list[Written] = []

    def text(self, x: int, y: int, text: str, font: Font, *, ink: int = 255) -> None:
        self.written.append(Written(text, font, x, y))
        self.draw.bitmap((x, y), font.line(text), ink)

    def fill(self, x: int, y: int, width: int, height: int, ink: int = 255) -> None:
        self.draw.rectangle((x, y, x + width - 1, y + height - 1), fill=ink)

    def inverse(self, x: int, y: int, text: str, font: Font) -> None:
        self.fill(x - 1, y, len(text) * font.width + 1, font.height)
        self.text(x, y, text, font, ink=0)

    def dots(self, x: int, y: int, width: int) -> None:
        self.draw.point([(at, y) for at in range(x, x + width, 2)], fill=255)

    def faults(self) -> Iterator[str]:
        for one in self.written:
            if one.x < 0 or one.y < 0 or one.right > WIDTH or one.bottom > HEIGHT:
                yield f"clipped: {one.text}"
            if not one.font.covers(one.text):
                yield f"not in the font: {one.text}"
        for a, b in combinations(self.written, 2):
            if a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom:
                yield f"overlapping: {a.text} / {b.text}"


@dataclass(frozen=True)
class Strip:
    """A band across the screen that can be drawn at any height, and is never cut in two."""

    height: int
    paint: Callable[[Canvas, int], None]


def height_of(strips: list[Strip]) -> int:
    return sum(strip.height for strip in strips)
