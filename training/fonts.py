"""The digits of many open fonts, which `fonts.csv` credits. `digits.png` has a row for each.

`symbols.png` has DejaVu's dingbats, which stand in for icons and logos.
To draw both pictures again, install the fonts' packages and run:

python -m training.fonts /usr/share/fonts
"""

import csv
import sys
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from companion.vision.photo import Array

SHEET = Path(__file__).with_name("digits.png")
SYMBOLS = SHEET.with_name("symbols.png")
# Weather, chess, tools, stars and flowers; none that looks like a digit or like pips.
DINGBATS = (
    (0x2600, 0x2607), (0x260E, 0x262F), (0x2638, 0x263C), (0x2654, 0x2667), (0x2690, 0x269C),
    (0x2701, 0x2704), (0x2706, 0x2709), (0x270C, 0x2727), (0x2729, 0x274B), (0x2763, 0x2767),
)  # fmt: skip
BOX, HEIGHT = 56, 40  # pixels of each digit's square, and of the digit


@cache
def fonts() -> list[list[Array]]:
    """For each font, its ten digits: all as high as the box, and each as wide as its ink."""
    boxes = np.asarray(Image.open(SHEET).convert("L")).reshape(-1, BOX, 10, BOX).swapaxes(1, 2)
    return [[box[:, box.any(0)] for box in row] for row in boxes]


@cache
def symbols() -> list[Array]:
    return list(np.asarray(Image.open(SYMBOLS).convert("L")).reshape(-1, BOX, BOX))


def draw_symbols(folder: Path) -> None:
    font = ImageFont.truetype(next(folder.rglob("DejaVuSans.ttf")), 120)
    codes = [code for first, last in DINGBATS for code in range(first, last + 1)]
    sheet = Image.new("L", (BOX, len(codes) * BOX))
    for row, code in enumerate(codes):
        large = Image.new("L", (240, 240))
        ImageDraw.Draw(large).text((120, 120), chr(code), 255, font, "mm")
        symbol = ImageOps.pad(large.crop(large.getbbox()), (HEIGHT + 4,) * 2)
        sheet.paste(symbol, (6, row * BOX + 6))
    sheet.quantize(4).save(SYMBOLS, optimize=True)


def draw_sheet(folder: Path) -> None:
    with SHEET.with_name("fonts.csv").open(encoding="utf-8") as file:
        names = [name for row in csv.DictReader(file) for name in row["files"].split()]
    sheet = Image.new("L", (10 * BOX, len(names) * BOX))
    pen = ImageDraw.Draw(sheet)
    for row, name in enumerate(names):
        font = ImageFont.truetype(next(folder.rglob(name)), 100)
        for digit in range(10):
            # Each is scaled alone, as dice have no old-style figures that hang below the line.
            _, top, _, bottom = font.getbbox(str(digit))
            sized = font.font_variant(size=100 * HEIGHT / (bottom - top))
            at = (digit + 0.5) * BOX, row * BOX + (BOX - HEIGHT) / 2
            pen.text(at, str(digit), 255, sized, "mt")
    sheet.quantize(8).save(SHEET, optimize=True)


if __name__ == "__main__":
    draw_sheet(Path(sys.argv[1]))
    draw_symbols(Path(sys.argv[1]))
