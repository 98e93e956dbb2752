"""The faces of pipped dice: for each, its ink, its white glints and its faint logo."""

from random import choice, gauss, randint, random, uniform

import cv2
import numpy as np

from companion.vision.arrays import Array
from companion.vision.render import marks
from companion.vision.training.paints import clouds


def reflections() -> Array:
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


def pipped(casino: bool) -> list[list[Array]]:
    if casino:  # Its pips reach almost to the edge.
        radius = uniform(0.12, 0.17)
        spread = 0.5 - radius - 0.07 * random() ** 2
    else:
        spread = uniform(0.18, 0.29)
        radius = uniform(0.06, min(0.135, spread * 0.52))
    shine = choice([0, 0, uniform(0.2, 1)]) * (not casino)
    glint, shift = radius * uniform(0.15, 0.45), (gauss(0, radius / 3), gauss(0, radius / 3))
    lipped, hollow = not casino and random() < 0.25, choice([0, 1, 1])
    faces, mirrored = [], reflections()
    for count in range(1, 7):
        across = spread * (uniform(0.8, 1.05) if count == 6 and not casino else 1)
        big = uniform(1, 1.8) if count == 1 and random() < 0.15 else 1
        logo = marks.blank()
        if casino and count in (1, 2, 4, 6) and random() < 0.6:
            logo = (_logo(count) * uniform(0.2, 1)).astype(np.uint8)
        spots = marks.pips(count, glint, (across, spread), shift) * shine
        ink = marks.pips(count, radius * big, (across, spread))
        lamps = np.maximum(mirrored, _lips(count, radius * big, (across, spread)) * lipped)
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
