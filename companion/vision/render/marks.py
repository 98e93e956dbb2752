"""What is printed on a face: square masks, 255 where there is ink."""

from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.vision.arrays import Array

SIDE = 64  # pixels of a mask
UNIT = 56  # pixels to the edge of a d6
MIDDLE = (SIDE - 1) / 2

_TWO = [(-1, -1), (1, 1)]
_FOUR = [*_TWO, (-1, 1), (1, -1)]
PIPS = ([(0, 0)], _TWO, [*_TWO, (0, 0)], _FOUR, [*_FOUR, (0, 0)], [*_FOUR, (-1, 0), (1, 0)])


def blank() -> Array:
    return np.zeros((SIDE, SIDE), np.uint8)


def pips(
    count: int,
    radius: float = 0.09,
    spread: tuple[float, float] = (0.25, 0.25),
    shift: tuple[float, float] = (0, 0),
) -> Array:
    mask = blank()
    for column, row in PIPS[count - 1]:
        x, y = column * spread[0] + shift[0], row * spread[1] + shift[1]
        centre = round(16 * (MIDDLE + x * UNIT)), round(16 * (MIDDLE + y * UNIT))
        cv2.circle(mask, centre, max(1, round(16 * radius * UNIT) - 8), (255,), -1, cv2.LINE_AA, 4)
    return mask


@cache
def _lettering(text: str, weight: int) -> Array:
    image = Image.new("L", (60 * len(text) + 20, 100))
    font = ImageFont.load_default(56)
    ImageDraw.Draw(image).text((10, 10), text, 255, font, stroke_width=weight)
    return cv2.GaussianBlur(np.array(image.crop(image.getbbox())), (0, 0), 0.7)


def numeral(
    text: str,
    height: float,
    weight: int = 1,
    width: float = 1,
    turn: float = 0,
    rise: float = 0,
) -> Array:
    return placed(_lettering(text, weight), height, width, turn, rise)


def placed(
    letters: Array, height: float, width: float = 1, turn: float = 0, rise: float = 0
) -> Array:
    """Lettering, lifted by `rise` and then turned about the middle of the face."""
    rows, columns = letters.shape
    tall = height * UNIT / rows
    wide = min(tall * width, 0.85 * UNIT / columns)
    place = [
        [wide, 0, MIDDLE - wide * columns / 2],
        [0, tall, MIDDLE - tall * rows / 2 - rise * UNIT],
        [0, 0, 1],
    ]
    matrix = cv2.getRotationMatrix2D((MIDDLE, MIDDLE), turn, 1) @ np.array(place)
    return cv2.warpAffine(letters, matrix, (SIDE, SIDE))


def icon(seed: int) -> Array:
    """A made-up emblem: a polygon, a star, a ring or some strokes, with more of them over it."""
    rng = np.random.default_rng(seed)
    mask, reach = blank(), rng.uniform(0.27, 0.42) * UNIT
    for layer in range(rng.integers(1, 4)):
        ink = (0,) if layer and rng.random() < 0.5 else (255,)
        corners = int(rng.integers(3, 13))
        turns = np.linspace(0, 2 * np.pi, corners, endpoint=False) + rng.uniform(0, 6)
        radii = reach * rng.uniform(0.6, 1, corners) * (0.55 if layer else 1)
        radii[::2] *= rng.choice([1, 0.5])
        points = (MIDDLE + np.c_[np.cos(turns), np.sin(turns)] * radii[:, None]).astype(np.int32)
        stroke = int(rng.integers(2, 6))
        match rng.integers(5):
            case 0:
                cv2.polylines(mask, [points], True, ink, stroke, cv2.LINE_AA)
            case 1:
                cv2.polylines(mask, [rng.permutation(points)[:5]], False, ink, stroke, cv2.LINE_AA)
            case 2:
                axes = int(reach), int(reach * rng.uniform(0.5, 1))
                cv2.ellipse(mask, (32, 32), axes, 0, 0, 360, (255,), stroke, cv2.LINE_AA)
            case _:
                cv2.fillPoly(mask, [points], ink, cv2.LINE_AA)
    return mask
