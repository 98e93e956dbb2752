"""What lies around dice, and may be taken for one: trays, wood, mesh, print and game pieces."""

from math import cos, sin, tau
from random import choice, gauss, randint, random, randrange, uniform

import cv2
import numpy as np

from companion.vision.arrays import Array
from companion.vision.render import marks
from companion.vision.training.numerals import Hand, emblem, printed
from companion.vision.training.paints import between, clouds, colour, rough


def _paint() -> list[float]:
    return list((colour() * 255).tolist())


def _cover(picture: Array, mask: Array, paint: list[float]) -> None:
    share = mask.astype(np.float32) / 255
    picture[:] = cv2.blendLinear(np.full_like(picture, paint), picture, share, 1 - share)


def stamp(picture: Array, mask: Array, at: tuple[float, float], width: float) -> None:
    side = max(2, round(width))
    mask = cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA)
    matrix: Array = cv2.getRotationMatrix2D((side / 2, side / 2), uniform(0, 360), 1)
    matrix[:, 2] += at[0] - side / 2, at[1] - side / 2
    _cover(picture, cv2.warpAffine(mask, matrix, picture.shape[:2]), _paint())


def print_or_logo() -> Array:
    """An emblem, some dots, a number, a word or some lines of text."""
    if random() < 0.3:
        return emblem()
    if random() < 0.1:
        return marks.pips(randint(1, 6), uniform(0.05, 0.13))
    if random() < 0.4:
        return printed(Hand().write(str(randrange(21))), uniform(0.15, 0.6), 1, 0, 0)
    mask, scale, font = marks.blank(), uniform(0.3, 0.9), randrange(5)
    for line in range(choice([1, 1, 2, 4])):
        word = "".join(choice("aeiostockBDGOS0189.:%") for _ in range(randint(2, 9)))
        at = 2, round(38 - line * 26 * scale)
        cv2.putText(mask, word, at, font, scale, (255,), randint(1, 2), cv2.LINE_AA)
    return mask


def _hexagons(picture: Array, at: tuple[int, int], radius: float) -> None:
    """A tile, and most of its neighbours, seen from some slant."""
    side, rim, width = len(picture), _paint(), max(1, round(radius * uniform(0.04, 0.25)))
    turn, squash = np.exp(1j * uniform(0, tau)), uniform(0.6, 1)
    corners = np.exp(1j * tau / 6 * np.arange(6))
    around = [corner * 3**0.5 * 1j for corner in corners if random() < 0.8]
    for middle in (*around, 0):
        points = (middle + corners) * turn * radius
        outline = [(at + np.c_[points.real, points.imag * squash]).astype(np.int32)]
        inside = cv2.fillPoly(np.zeros((side, side), np.uint8), outline, (1,)) > 0
        shade = 1 + clouds(side, uniform(0.2, 1))[inside, None] * uniform(0, 0.5)
        picture[inside] = (colour() * shade * 255).clip(0, 255)
        cv2.polylines(picture, outline, True, rim, width, cv2.LINE_AA)


def token(picture: Array, at: tuple[int, int], radius: float) -> None:
    """A flat disc with a number or an emblem, often on a board of painted hexagons."""
    if random() < 0.7:
        _hexagons(picture, at, radius * uniform(1.8, 3.5))
    axes = round(radius), round(radius * uniform(0.65, 1))
    pale = choice([_paint(), [uniform(150, 240)] * 3])
    cv2.ellipse(picture, at, axes, uniform(0, 180), 0, 360, pale, -1, cv2.LINE_AA)
    number = printed(Hand().write(str(randint(1, 12))), uniform(0.3, 0.55), 1, 0, 0)
    mark = choice([number, number, emblem(), marks.pips(1, 0.15)])
    stamp(picture, mark, at, 2 * radius)


def mesh(picture: Array, outline: Array, paint: list[float]) -> None:
    """Rows of holes or dots, as in a chair, a loudspeaker or a cloth."""
    pitch, turn, area = between(3, len(picture) / 4), uniform(0, 180), picture.shape[:2]
    cell = cv2.circle(np.zeros((16, 16), np.uint8), (8, 8), randint(3, 7), (255,), -1, cv2.LINE_AA)
    matrix = cv2.getRotationMatrix2D((0, 0), turn, pitch / 16)
    matrix[:, 1] = matrix[:, 1] * uniform(0.7, 1.3) + matrix[:, 0] * choice([0, 0.5])
    holes = cv2.warpAffine(cell, matrix, area, borderMode=cv2.BORDER_WRAP)
    _cover(picture, holes * cv2.fillPoly(np.zeros(area, np.uint8), [outline], (1,)), paint)


def _clutter(picture: Array, paint: list[float]) -> None:
    """One thing that a tray or a table might show: a wall, a screw, print, dust."""
    side = len(picture)
    x, y, size = randrange(side), randrange(side), between(3, side)
    box = cv2.boxPoints(((x, y), (size, size * between(0.4, 4)), uniform(0, 180))).astype(np.int32)
    match randrange(13):
        case 0:
            cv2.fillPoly(picture, [box], paint, cv2.LINE_AA)
        case 1:
            cv2.polylines(picture, [box], True, paint, randint(1, 5), cv2.LINE_AA)
        case 2:
            cv2.circle(picture, (x, y), randint(1, 14), paint, choice([-1, -1, 2]), cv2.LINE_AA)
        case 3:
            for _ in range(randint(2, 25)):
                speck = randrange(side), randrange(side)
                cv2.circle(picture, speck, choice([0, 0, 1, 1, 2]), paint, -1, cv2.LINE_AA)
        case 4 | 7:
            stamp(picture, print_or_logo(), (x, y), between(12, 90))
        case 8:
            token(picture, (x, y), between(4, 22))
        case 9:
            mesh(picture, box, paint)
        case 5:
            picture[clouds(side, uniform(0.5, 4)) > uniform(0.5, 1.5)] = paint
        case 6:
            block = cv2.fillPoly(np.zeros((side, side), np.uint8), [box], (1,)) > 0
            picture[block] = rough(side)[block] * 255
        case _:
            angle = choice([0, tau / 4, uniform(0, tau)]) + gauss(0, 0.04)
            dx, dy = int(side * cos(angle)), int(side * sin(angle))
            start = (x, y) if random() < 0.3 else (x - dx, y - dy)
            cv2.line(picture, start, (x + dx, y + dy), paint, int(between(1, 30)), cv2.LINE_AA)


def table(side: int, things: int) -> Array:
    ground = choice([colour(), colour(), np.full(3, uniform(0.02, 0.9), np.float32)])
    ground = np.full(3, choice([0.02, 1]), np.float32) if random() < 0.08 else ground
    picture = np.full((side, side, 3), ground * 255, np.uint8)
    for _ in range(things):
        _clutter(
            picture, (choice([colour(), ground * uniform(0.3, 1.2)]).clip(0, 1) * 255).tolist()
        )
    grain = 1 + clouds(side, between(0.2, 6)) * between(0.005, 0.3)
    return np.asarray((picture * grain[..., None]).clip(0, 255), np.uint8)


def tray(side: int, floor: Array | None = None) -> Array:
    """A polygon where the judge expects a die, with walls."""
    picture, corners = table(side, randint(0, 5)), choice([4, 4, 4, 6, 8])
    turns = (np.arange(corners) + choice([0.5, random()])) * tau / corners
    radii = side * uniform(0.35, 0.55), side * uniform(0.35, 0.55)
    outline = [(side / 2 + np.c_[np.cos(turns), np.sin(turns)] * radii).astype(np.int32)]
    inside = cv2.fillPoly(np.zeros((side, side), np.uint8), outline, (1,)) > 0
    picture[inside] = (table(side, 0) if floor is None else floor)[inside]
    if random() < 0.5:
        cv2.polylines(picture, outline, True, (colour() * 255).tolist(), randint(1, 3), cv2.LINE_AA)
    return picture
