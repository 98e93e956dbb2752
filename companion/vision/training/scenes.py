"""Training pictures: dice on cluttered tables, through a poor camera."""

from math import cos, dist, exp, log, sin, tau
from random import choice, gauss, randint, random, randrange, uniform

import cv2
import numpy as np

from companion.vision.arrays import Array
from companion.vision.network import CELL, CROP, CROP_SPAN, SIZES
from companion.vision.render import marks
from companion.vision.render.die import paste
from companion.vision.training.dice import Sprite, clouds, colour, rough

SCENE = 128
Placed = tuple[Sprite, float, float, float]  # x, y and size


def _between(low: float, high: float) -> float:
    return exp(uniform(log(low), log(high)))


def _clutter(picture: Array, paint: list[float]) -> None:
    """One thing that a tray or a table might show: a wall, a screw, print, dust."""
    side = len(picture)
    x, y, size = randrange(side), randrange(side), _between(3, side)
    box = cv2.boxPoints(((x, y), (size, size * _between(0.4, 4)), uniform(0, 180))).astype(np.int32)
    match randrange(9):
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
        case 4:
            text = marks.numeral(str(randrange(40)), uniform(0.15, 0.6), 1, 1, uniform(0, 360))
            part = picture[y : y + marks.SIDE, x : x + marks.SIDE]
            part[text[: part.shape[0], : part.shape[1]] > 127] = paint
        case 5:
            picture[clouds(side, uniform(0.5, 4)) > uniform(0.5, 1.5)] = paint
        case 6:
            block = cv2.fillPoly(np.zeros((side, side), np.uint8), [box], (1,)) > 0
            picture[block] = rough(side)[block] * 255
        case _:
            angle = choice([0, tau / 4, uniform(0, tau)]) + gauss(0, 0.04)
            dx, dy = int(side * cos(angle)), int(side * sin(angle))
            start = (x, y) if random() < 0.3 else (x - dx, y - dy)
            cv2.line(picture, start, (x + dx, y + dy), paint, int(_between(1, 30)), cv2.LINE_AA)


def table(side: int, things: int) -> Array:
    ground = choice([colour(), colour(), np.full(3, uniform(0.02, 0.9), np.float32)])
    picture = np.full((side, side, 3), ground * 255, np.uint8)
    for _ in range(things):
        _clutter(
            picture, (choice([colour(), ground * uniform(0.3, 1.2)]).clip(0, 1) * 255).tolist()
        )
    grain = 1 + clouds(side, _between(0.4, 6)) * _between(0.01, 0.25)
    return np.asarray((picture * grain[..., None]).clip(0, 255), np.uint8)


def _tray(side: int, floor: Array | None = None) -> Array:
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


def photograph(picture: Array, blur: float) -> Array:
    """Soft focus, sharpening, exposure, noise and JPEG."""
    if random() < 0.7:
        picture = cv2.GaussianBlur(picture, (0, 0), uniform(0.3, blur))
    if random() < 0.4:
        sharp = uniform(0.3, 1.5)
        soft = cv2.GaussianBlur(picture, (0, 0), uniform(0.8, 2))
        picture = cv2.addWeighted(picture, 1 + sharp, soft, -sharp, 0)
    if random() < 0.25:  # cameras smooth colour more than brightness
        planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb)
        planes[..., 1:] = cv2.GaussianBlur(planes, (0, 0), uniform(0.4, blur))[..., 1:]
        picture = cv2.cvtColor(planes, cv2.COLOR_YCrCb2BGR)
    noise = np.empty(picture.shape, np.float32)
    cv2.randn(noise.reshape(len(noise), -1), np.zeros(1), np.array([_between(0.5, 7)]))
    picture = (picture * np.float32(_between(0.75, 1.35)) + noise).clip(0, 255).astype(np.uint8)
    if random() < 0.8:
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, randint(45, 98)])[1]
        picture = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return picture


def _lay(picture: Array, dice: list[Placed]) -> None:
    shadow = gauss(0, 0.1), gauss(0, 0.1), uniform(0, 0.75)
    for sprite, x, y, size in dice:
        paste(picture, sprite.picture, (x, y), size, uniform(0, 360), shadow)


def _beside(die: Placed, sprite: Sprite) -> Placed:
    size, angle = die[3] * uniform(0.8, 1.25), uniform(0, tau)
    gap = (size + die[3]) / 2 * uniform(1.05, 1.5)
    return sprite, die[1] + gap * cos(angle), die[2] + gap * sin(angle), size


def _crop_close(picture: Array, x: float, y: float, size: float) -> None:
    """Smear the edges outward, as the reader does around a photo that is cut close to a die."""
    left, top, right, bottom = (
        int(np.clip(at + way * size * uniform(0.55, 1.1), 0, len(picture) - 1))
        for at, way in ((x, -1), (y, -1), (x, 1), (y, 1))
    )
    picture[:top], picture[bottom:] = picture[top], picture[bottom]
    picture[:, :left], picture[:, right:] = picture[:, left, None], picture[:, right, None]


def scene(sprites: list[Sprite]) -> tuple[Array, Array]:
    """A picture for the finder, and for each cell: is a die here, where, how big, does it count."""
    picture = table(SCENE, choice([0, 3, 7, 12, 20]))
    usual = choice([_between(*SIZES)] * 8 + [_between(3, 8), _between(45, 110)])
    dice: list[Placed] = []
    for _ in range(choice([1, 4, 9, 15, 22])):
        die = (
            choice(sprites),
            uniform(3, SCENE - 3),
            uniform(3, SCENE - 3),
            usual * uniform(0.85, 1.2),
        )
        if dice and random() < 0.45:
            die = _beside(choice(dice), die[0])
        if all(dist(die[1:3], other[1:3]) > 0.52 * (die[3] + other[3]) for other in dice):
            dice.append(die)
    _lay(picture, dice)
    picture = photograph(picture, 0.9)
    if len(dice) == 1 and random() < 0.5:
        _crop_close(picture, *dice[0][1:])

    target = np.zeros((5, SCENE // CELL, SCENE // CELL), np.float32)
    target[4] = 1
    ys, xs = np.mgrid[0:SCENE:CELL, 0:SCENE:CELL] + (CELL - 1) / 2
    for sprite, x, y, size in dice:
        if sprite.kind and SIZES[0] * 0.65 < size < SIZES[1] * 1.5:
            away = np.hypot(x - xs, y - ys)
            target[4, (away < max(0.5 * size, 7)) & (target[0] == 0)] = 0
            if SIZES[0] * 0.85 < size < SIZES[1] * 1.2 and 0 < min(x, y) < max(x, y) < SCENE:
                here = away <= max(away.min(), 0.27 * size)
                for layer, value in enumerate((1, (x - xs) / CELL, (y - ys) / CELL)):
                    target[layer] = np.where(here, value, target[layer])
                target[3, here], target[4, here] = log(size / CELL), 1
    return picture, target


def close_up(sprite: Sprite, sprites: list[Sprite]) -> tuple[Array, Array]:
    """A crop for the judge, and its kind, the die's offset and its size, as the crop has them."""
    side = round(_between(28, 60))
    picture = table(side, choice([0, 0, 1, 3]))
    unit, middle = side / CROP_SPAN, (side - 1) / 2
    astray = choice([0.04, 0.06, 0.12])
    dx, dy, grown, kind = gauss(0, astray), gauss(0, astray), gauss(0, 0.11), sprite.kind
    if random() < 0.17:
        kind, angle, away = 0, uniform(0, tau), uniform(0.55, 1.2)
        dx, dy = away * cos(angle), away * sin(angle)
        match randrange(7):
            case 0:  # a pip of a die that is far too big
                dx, dy, grown = dx * uniform(0, 2), dy * uniform(0, 2), uniform(0.85, 1.7)
            case 1:  # a tray, or a group of dice
                dx, dy, grown = dx * random() / 3, dy * random() / 3, uniform(-2.2, -1.1)
                picture = _tray(side)
            case 2 | 3:
                dx, picture = 9, table(side, randint(2, 10))
            case 4:  # a block of wood
                dx, picture = 9, _tray(side, (rough(side) * 255).astype(np.uint8))
            case 5:  # a screw, a hole or a counter, with no die around it
                dx, at = 9, (side // 2 + randint(-2, 2), side // 2 + randint(-2, 2))
                radius = round(unit * uniform(0.06, 0.5))
                cv2.circle(picture, at, radius, (colour() * 255).tolist(), -1, cv2.LINE_AA)
    dice = [(sprite, middle + dx * unit, middle + dy * unit, unit * exp(grown))]
    for _ in range(choice([0, 0, 1, 3])):
        other = _beside(choice(dice), choice(sprites))
        clear = grown < -0.7 or dist(other[1:3], (middle, middle)) > 0.55 * unit
        if clear and all(dist(other[1:3], die[1:3]) > 0.52 * (other[3] + die[3]) for die in dice):
            dice.append(other)
    _lay(picture, dice[::-1])
    picture = photograph(picture, side / 42)
    if random() < (0.12 if kind else 0.25):
        _crop_close(picture, *(dice[0][1:] if kind else (middle, middle, unit * 0.8)))
    how = cv2.INTER_AREA if side > CROP else cv2.INTER_CUBIC
    return cv2.resize(picture, (CROP, CROP), interpolation=how), np.array([kind, dx, dy, grown])
