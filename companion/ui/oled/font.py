"""The bitmap fonts. All are of fixed width, so text is measured by counting."""

import gzip
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

_NO_SUCH_CHARACTER = "\U0010fffd"
# The pad's four keys, as corners of triangles. Not every font has them.
_KEYS = {
    "▲": ((0, 3), (2, 1), (4, 3)),
    "▼": ((0, 1), (2, 3), (4, 1)),
    "◀": ((0, 2), (2, 0), (2, 4)),
    "▶": ((2, 0), (4, 2), (2, 4)),
}
# At four pixels wide, these read as H, H and u.
_CLEARER = {
    "W": "..... #...# #...# #.#.# #.#.# #.#.# .#.#.",
    "M": "..... #...# ##.## #.#.# #.#.# #...# #...#",
    "v": "..... ..... ..... #...# #...# .#.#. ..#..",
}


def pixels(art: str, x: int = 0, y: int = 0) -> list[tuple[int, int]]:
    """pixels("#. .#") == [(0, 0), (1, 1)]"""
    rows = enumerate(art.split(), y)
    return [(across, down) for down, row in rows for across, c in enumerate(row, x) if c == "#"]


@dataclass(frozen=True, eq=False)
class Font:
    name: str
    width: int
    height: int

    def glyph(self, character: str) -> Image.Image:
        return _glyph(self, character)

    def line(self, text: str) -> Image.Image:
        return _line(self, text)

    def covers(self, text: str) -> bool:
        return all(c.isascii() or self.glyph(c) != self.glyph(_NO_SUCH_CHARACTER) for c in text)

    def columns(self, width: int) -> int:
        return width // self.width


SMALL = Font("5x8", 5, 8)
NORMAL = Font("6x10", 6, 10)
BOLD = Font("6x13B", 6, 13)
LARGE = Font("spleen-8x16", 8, 16)
HUGE = Font("spleen-12x24", 12, 24)


@cache
def _face(font: Font) -> ImageFont.FreeTypeFont:
    data = gzip.decompress(files(__package__).joinpath(f"fonts/{font.name}.pcf.gz").read_bytes())
    return ImageFont.truetype(BytesIO(data), font.height, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=256)
def _line(font: Font, text: str) -> Image.Image:
    """Most of a screen's words were on the last few screens too."""
    columns = b"".join([_columns(font, character) for character in text])
    on_end = Image.frombytes("1", (font.height, font.width * len(text)), columns)
    return on_end.transpose(Image.Transpose.TRANSPOSE)


@lru_cache(maxsize=1024)
def _columns(font: Font, character: str) -> bytes:
    """A glyph column by column, so that a line is its glyphs joined."""
    return font.glyph(character).transpose(Image.Transpose.TRANSPOSE).tobytes()


@lru_cache(maxsize=1024)
def _glyph(font: Font, character: str) -> Image.Image:
    image = Image.new("1", (font.width, font.height))
    draw = ImageDraw.Draw(image)
    if character in _KEYS:
        top = (font.height - 5) // 2
        draw.polygon([(x, y + top) for x, y in _KEYS[character]], fill=255)
    elif font is SMALL and character in _CLEARER:
        draw.point(pixels(_CLEARER[character]), fill=255)
    elif character in ".:" and font in (SMALL, NORMAL):
        # These fonts draw a dot as a cross, which reads as a plus among sums.
        baseline = font.height - (2 if font is SMALL else 3)
        for y in (baseline, baseline - 3)[: 1 + (character == ":")]:
            draw.rectangle((1, y - 1, 2, y), fill=255)
    else:
        draw.text((0, 0), character, fill=255, font=_face(font))
    return image
