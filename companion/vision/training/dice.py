"""Dice of every make that chance can think of, and things that are not dice."""

from colorsys import hsv_to_rgb
from dataclasses import dataclass
from functools import cache
from random import choice, choices, gauss, randint, random, randrange, shuffle, uniform

import cv2
import numpy as np

from companion.vision.arrays import Array
from companion.vision.network import KINDS
from companion.vision.render import marks
from companion.vision.render.die import Look, draw_die
from companion.vision.render.solids import solid

SHAPES = {"pips": 62, "d6": 17, "d4": 4, "pyramid": 2, "d8": 3, "d10": 4, "d12": 3, "d20": 4, "": 6}


@dataclass(frozen=True)
class Sprite:
    picture: Array
    kind: int  # an index into KINDS


def colour() -> Array:
    saturation = choice([uniform(0, 0.2), uniform(0.3, 1), uniform(0.7, 1)])
    value = choice([uniform(0.03, 0.35), uniform(0.3, 1), uniform(0.6, 1)])
    hue = choice([random(), random(), gauss(0, 0.03) % 1])
    return np.array(hsv_to_rgb(hue, saturation, value)[::-1], np.float32)


@cache
def _clouds(seed: int) -> Array:
    rng = np.random.default_rng(seed)
    total, falloff = np.zeros((256, 256), np.float32), rng.uniform(0.2, 1.3)
    for cells in (4, 8, 16, 32, 64, 128):
        coarse = rng.standard_normal((cells, cells), np.float32)
        octave: Array = cv2.resize(coarse, (256, 256), interpolation=cv2.INTER_CUBIC)
        total += octave / cells**falloff
    return np.asarray(total / total.std())


def clouds(side: int, zoom: float) -> Array:
    """Smooth noise of about unit size, sometimes drawn out into a grain."""
    centre = random() * 256, random() * 256
    matrix: Array = cv2.getRotationMatrix2D(centre, random() * 360, 1 / zoom)
    matrix[:, 0] *= choice([1, 1, 0.4, 0.1])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    source = _clouds(randrange(40))
    return cv2.warpAffine(source, matrix, (side, side), None, flags, cv2.BORDER_REFLECT)


def rough(side: int) -> Array:
    """Wood, cork or cloth, as a noisy camera sees it."""
    grain = clouds(side, uniform(0.15, 0.7))[..., None] * uniform(0.08, 0.4)
    tints = np.dstack([clouds(side, uniform(0.2, 0.6)) for _ in range(3)]) * uniform(0, 0.15)
    return np.asarray((colour() * (1 + grain + tints)).clip(0, 1))


def _paints() -> tuple[Array, Array]:
    while True:
        body = colour()
        ink = choice([np.full(3, uniform(0.75, 1)), np.full(3, uniform(0, 0.12)), colour()])
        if random() < 0.35:  # dull paint on a dull die, where only the hue tells them apart
            body, ink = body * uniform(0.3, 0.7) + uniform(0, 0.12), colour() * uniform(0.5, 0.9)
            ink = (ink - ink.min()) * uniform(0.3, 0.7) / (np.ptp(ink) + 0.01) + uniform(0.08, 0.2)
        if np.linalg.norm(body - ink) > 0.22:
            break
    other = choice([body * uniform(0.1, 0.5), body + (1 - body) * uniform(0.1, 0.4), colour()])
    other = other if random() < 0.8 else np.full(3, uniform(0.03, 0.2), np.float32)
    if random() < 0.45 and np.linalg.norm(other - ink) > 0.2:
        swirl = clouds(48, uniform(0.4, 2))
        swirl = np.sin(swirl * uniform(1, 4)) if random() < 0.5 else swirl - swirl.mean()
        body = body + (other - body) * (0.4 + swirl * uniform(0.2, 0.8)).clip(0, 1)[..., None]
    return body, ink.astype(np.float32)


def _reflections() -> Array:
    """Lamps, seen in a face that is not quite flat: arcs near its rim, and wavy streaks."""
    mask = marks.blank()
    for _ in range(choice([0, 0, 0, 1, 2, 4])):
        bright = (uniform(50, 230),)
        if random() < 0.6:
            radius, start = int(choice([uniform(20, 27), uniform(7, 14)])), uniform(0, 360)
            arc = start, start + uniform(30, 240)
            cv2.ellipse(mask, (32, 32), (radius, radius), 0, *arc, bright, randint(1, 2))
        else:
            path = np.cumsum(np.random.normal(np.random.normal(0, 3, 2), 3, (7, 2)), axis=0)
            path += uniform(12, 52), uniform(12, 52)
            cv2.polylines(mask, [path.astype(np.int32)], False, bright, randint(1, 2))
    return mask


def _lips(count: int, radius: float, spread: tuple[float, float]) -> Array:
    """A lamp, seen in the rounded lips of some of the pips."""
    shift = gauss(0, radius / 5), gauss(0, radius / 5)
    rings = marks.pips(count, radius + uniform(0.025, 0.06), spread, shift)
    lit = (clouds(marks.SIDE, uniform(0.5, 2)) * 3 + uniform(-2, 2)).clip(0, 1)
    return np.asarray(rings * lit * uniform(0.4, 1))


def _pipped(casino: bool) -> list[list[Array]]:
    spread = uniform(0.27, 0.33) if casino else uniform(0.18, 0.29)
    radius = uniform(0.11, 0.155) if casino else uniform(0.07, min(0.135, spread * 0.52))
    shine = choice([0, 0, uniform(0.2, 1)]) * (not casino)
    glint, shift = radius * uniform(0.15, 0.45), (gauss(0, radius / 3), gauss(0, radius / 3))
    lipped, hollow = not casino and random() < 0.25, choice([0, 1, 1])
    faces, reflections = [], _reflections()
    for count in range(1, 7):
        across = spread * (uniform(0.8, 1.05) if count == 6 and not casino else 1)
        big = uniform(1, 1.8) if count == 1 and random() < 0.15 else 1
        logo = marks.blank()
        if casino and count in (1, 2, 4, 6) and random() < 0.6:
            logo = (_logo(count) * uniform(0.2, 1)).astype(np.uint8)
        spots = marks.pips(count, glint, (across, spread), shift) * shine
        ink = marks.pips(count, radius * big, (across, spread))
        lamps = np.maximum(reflections, _lips(count, radius * big, (across, spread)) * lipped)
        lamps = lamps * (1 - ink / 255 * hollow)
        faces.append([ink, np.maximum(spots, lamps).astype(np.uint8), logo])
    return faces


def _logo(count: int) -> Array:
    """A casino's name around the one, a serial number on the six, or a monogram."""
    letters = "ABCDEGHKLNORS0123689"
    if count == 1:
        rise, turns = uniform(0.24, 0.36), range(0, randint(240, 360), 26)
        ring = [marks.numeral(choice(letters), 0.14, 3, 1, turn, rise) for turn in turns]
        return np.asarray(np.max(ring, axis=0))
    if count == 6:
        return marks.numeral(str(randint(1000, 1040)), uniform(0.14, 0.22), 2, 1, 90)
    monogram = choice(letters) + choice(["", "S", "G"])
    return marks.numeral(monogram, uniform(0.18, 0.3), randint(0, 3), 1, choice([45, 0]))


def _lettered(shape: str) -> list[list[Array]]:
    count, height = len(solid(shape).depths), solid(shape).numeral * uniform(0.75, 1.35)
    weight, width, rise = randint(0, 4), uniform(0.7, 1.25), gauss(0, 0.02)
    numbers = [str(n) + choice(["", "."]) * (n in (6, 9)) for n in range(1, count + 1)]
    shuffle(numbers)
    if shape == "pyramid":
        corners = [
            [marks.numeral(choice(numbers), height, weight, 1, t, 0.24) for t in (0, 120, 240)]
            for _ in numbers
        ]
        inks = list(np.max(corners, axis=1))
    elif shape == "d6" and random() < 0.4:
        inks = [marks.icon(randrange(1 << 30)) for _ in numbers]
    else:
        inks = [marks.numeral(text, height, weight, width, 0, rise) for text in numbers]
    reflections = _reflections()
    return [[ink, reflections, marks.blank()] for ink in inks]


def random_sprite() -> Sprite:
    """A die, or now and then a blank counter, which is no die."""
    made = choices(list(SHAPES), list(SHAPES.values()))[0]
    shape = {"pips": "d6", "": choice(["d6", "d12"])}.get(made, made)
    casino = made == "pips" and random() < 0.22
    count = len(solid(shape).depths)
    top = randrange(4 if shape == "d4" else count)
    body, ink = _paints()
    if made == "pips":
        faces, kind = _pipped(casino), KINDS[top + 1]
    elif made:
        faces, kind = _lettered(shape), "d4" if shape == "pyramid" else shape
    else:
        faces, kind = [[marks.blank()] * 3] * count, KINDS[0]
        body = body if random() < 0.4 else rough(48)
    rounding = uniform(0.9, 1.02)
    if shape == "d6":
        rounding = 1 if casino else choice([uniform(0.76, 0.86), uniform(0.85, 1)])
    look = Look(
        shape,
        np.array([cv2.merge(layers) for layers in faces]),
        body,
        np.full(3, uniform(0.75, 1), np.float32) if casino and body.mean() < 0.5 else ink,
        rounding,
        bevel=uniform(0.005, 0.012 if casino else 0.04),
        gloss=choice([0, uniform(0, 0.6), uniform(0.3, 1.5)]),
        glare=uniform(0.1, 0.7 if casino else 0.35) * (random() < 0.15),
        ghost=uniform(0.2, 0.75) * (random() < (0.8 if casino else 0.08)),
        ambient=uniform(0.3, 0.95),
        light=(gauss(0, 0.5), gauss(0, 0.5), 1),
    )
    lean = uniform(0, 0.62 if made == "pips" else 0.5 if count <= 6 else 0.28)
    toward = uniform(0, 2 * np.pi)
    tilt = lean * np.cos(toward), lean * np.sin(toward)
    return Sprite(draw_die(look, top, uniform(0, 2 * np.pi), tilt), KINDS.index(kind))
