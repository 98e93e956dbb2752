"""Checks screens for clipped or overlapping text, and lays one of each kind out on sheets."""

import re
from collections.abc import Iterable
from pathlib import Path

from PIL import Image, ImageOps

from companion.devices.boards import HEIGHT, WIDTH
from companion.table.scene import Scene
from companion.ui.oled.screen import Screen

COLUMNS, ROWS, SCALE, GAP = 5, 6, 3, 4


def collect(scenes: Iterable[Scene]) -> tuple[list[Image.Image], list[str]]:
    """A picture of each kind of screen, and whatever is wrong with any screen at all."""
    pictures: dict[object, Image.Image] = {}
    faults: dict[str, None] = {}
    for scene in scenes:
        screen = Screen(scene)
        canvas = screen.draw()
        found = list(canvas.faults())
        if screen.crowded:
            found.append("too much to show beside the answers")
        faults.update({f"{scene.prompt.question!r}: {fault}": None for fault in found})
        pictures.setdefault((_kind(scene), bool(found)), canvas.image)
    return list(pictures.values()), list(faults)


def _kind(scene: Scene) -> object:
    names = scene.match.setup.players if scene.match else ()
    question = re.sub("|".join([*map(re.escape, names), r"\d+"]), "", scene.prompt.question)
    parts = tuple(dict.fromkeys(map(type, scene.prompt.show)))
    return question, type(scene.prompt), parts


def sheet(pictures: list[Image.Image], columns: int = COLUMNS) -> Image.Image:
    rows = -(-len(pictures) // columns)
    size = (columns * (WIDTH + GAP) + GAP, rows * (HEIGHT + GAP) + GAP)
    page = Image.new("RGB", size, "#39414d")
    for index, picture in enumerate(pictures):
        row, column = divmod(index, columns)
        lit = ImageOps.colorize(picture.convert("L"), "#05070a", "#cfeaff")
        page.paste(lit, (GAP + column * (WIDTH + GAP), GAP + row * (HEIGHT + GAP)))
    return page.resize((size[0] * SCALE, size[1] * SCALE), Image.Resampling.NEAREST)


def save_sheets(pictures: list[Image.Image], folder: Path, title: str) -> list[Path]:
    paths = []
    for number, first in enumerate(range(0, len(pictures), COLUMNS * ROWS), 1):
        paths.append(folder / f"{title}-{number}.png")
        sheet(pictures[first : first + COLUMNS * ROWS]).save(paths[-1])
    return paths
