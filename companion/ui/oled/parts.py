"""The parts of a view, as strips."""

from collections.abc import Collection, Iterable
from functools import partial

from PIL import Image

from companion.devices.boards import HEIGHT, WIDTH
from companion.engine.views import (
    Big,
    Board,
    Cell,
    Code,
    Dice,
    Look,
    Part,
    Picture,
    Rolled,
    Rows,
    Text,
)
from companion.ui.oled.canvas import Canvas, Strip
from companion.ui.oled.font import NORMAL, SMALL, pixels
from companion.ui.oled.style import Style

# Three pixels wide, so that a mark above a question mark fits beside three letters.
_QUERY = "##. ..# .#. ... .#."
_MARKS = {
    "■": "### ### ###",
    "\N{MULTIPLICATION SIGN}": "#.# .#. #.#",
    "+": ".#. ### .#.",
    "○": "### #.# ###",
    "=": "### ... ###",
    "♥": "#.# ### .#.",
}


def strips_of(
    parts: Iterable[Part], style: Style, lit: Collection[str] | None = None
) -> list[Strip]:
    """`lit` puts a cursor on a Board, in place of the cells that the game picked out."""
    strips = []
    for part in parts:
        match part:
            case Text(text):
                strips += style.lines(text)
            case Big(text):
                strips += style.lines(text, style.big_font(text), centred=True)
            case Dice(dice):
                strips += _dice(dice, style)
            case Rows(rows, total):
                for number, (label, value) in enumerate(rows, 1):
                    if total and number == len(rows) > 1 and not style.packed:
                        strips.append(style.rule())
                    strips += _row(label, value, style)
            case Board(rows):
                height = 12 if style.font is NORMAL else 9 if style.packed else 10
                strips += [Strip(height, partial(_cells, row, height, lit)) for row in rows]
    return strips


def _row(label: str, value: str, style: Style) -> list[Strip]:
    font, value = style.font, style.shorten(value)
    if len(value) > style.columns - 2:
        return style.lines(f"{label}: {value}")
    *above, last = style.wrap(label)
    if len(last) + 1 + len(value) > style.columns:
        above, last = [*above, last], ""

    def paint(canvas: Canvas, y: int) -> None:
        canvas.text(0, y, last, font)
        canvas.text(style.width - 2 - len(value) * font.width, y, value, font)

    return [*(strip for line in above for strip in style.lines(line)), Strip(font.height, paint)]


def _dice(dice: Iterable[Rolled], style: Style) -> list[Strip]:
    lines: list[list[Rolled]] = [[]]
    for rolled in dice:
        if len(" ".join(map(str, [*lines[-1], rolled]))) > style.columns:
            lines.append([])
        lines[-1].append(rolled)

    def paint(line: list[Rolled], canvas: Canvas, y: int) -> None:
        x = (style.width - len(" ".join(map(str, line))) * style.font.width) // 2
        for rolled in line:
            (canvas.inverse if rolled.picked else canvas.text)(x, y, str(rolled), style.font)
            x += (len(str(rolled)) + 1) * style.font.width

    return [Strip(style.font.height, partial(paint, line)) for line in lines if line]


def _cells(
    row: tuple[Cell, ...], height: int, lit: Collection[str] | None, canvas: Canvas, y: int
) -> None:
    width = min(WIDTH // len(row), 32)
    top, bottom = y + (height - SMALL.height + 1) // 2 - (height < 10), y + height - 1
    for column, cell in enumerate(row):
        x = (WIDTH - width * len(row)) // 2 + column * width
        inverted = cell.lit if lit is None else cell.place in lit
        ink, left, beside = 0 if inverted else 255, x + 1, x + 1 + 3 * SMALL.width
        if inverted:
            canvas.fill(x, y, width - 1, height)
        if cell.look is Look.HERO:
            canvas.draw.rectangle((x - 1, y, x + width - 1, bottom), outline=255)
        elif cell.look is Look.FOE:
            across = [(at, edge) for at in range(x - 1, x + width, 3) for edge in (y, bottom)]
            down = [(edge, at) for at in range(y, bottom, 3) for edge in (x - 1, x + width - 1)]
            canvas.draw.point(across, fill=ink)
            canvas.draw.point(down, fill=255)
        elif cell.look is Look.GOAL:
            canvas.draw.line((left, bottom, x + width - 3, bottom), fill=ink)
        label = cell.label if SMALL.covers(cell.label) else cell.place
        if cell.dark:  # A script may have no lower case.
            label = label.lower() if label.lower() != label else "-"
        canvas.text(left, top, label, SMALL, ink=ink)
        suspect = cell.look is Look.SUSPECT
        mark = pixels(_MARKS.get(cell.mark, ""), beside, y if suspect else top + 1)
        canvas.draw.point(mark + (pixels(_QUERY, beside, y + 4) if suspect else []), fill=ink)


def paint_code(code: Code, canvas: Canvas) -> None:
    """A QR code on the right half: dark on light, as scanners expect."""
    import segno

    matrix = segno.make_qr(code.text, error="L", boost_error=False).matrix
    scale = max(1, (HEIGHT - 4) // len(matrix))
    margin = (HEIGHT - scale * len(matrix)) // 2
    canvas.fill(WIDTH - HEIGHT, 0, HEIGHT, HEIGHT)
    for y, row in enumerate(matrix):
        for x in (x for x, dark in enumerate(row) if dark):
            canvas.fill(WIDTH - HEIGHT + margin + x * scale, margin + y * scale, scale, scale, 0)


def paint_picture(picture: Picture, canvas: Canvas) -> None:
    """On the right half. Dithering would drown a numeral, so each pixel is simply light or dark."""
    photo = Image.frombytes("L", (picture.side, picture.side), picture.grey)
    small = photo.resize((HEIGHT, HEIGHT)).convert("1", dither=Image.Dither.NONE)
    canvas.image.paste(small, (WIDTH - HEIGHT, 0))
