"""Colours and textures, by chance."""

from colorsys import hsv_to_rgb
from functools import cache
from math import exp, log
from random import choice, gauss, randint, random, randrange, uniform

import cv2
import numpy as np

from companion.vision.arrays import Array

GRAIN = 96  # pixels of a die's marbling


def between(low: float, high: float) -> float:
    """Small values are as likely as large ones."""
    return exp(uniform(log(low), log(high)))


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


def _mixed(body: Array, other: Array, share: Array) -> Array:
    return np.asarray(body + (other - body) * share.clip(0, 1)[..., None], np.float32)


def paints(dull: float) -> tuple[Array, Array]:
    """A body, plain, marbled or speckled, and its ink. `dull` is the chance of a poor contrast."""
    contrast = choice([0.22, 0.22 if dull > 0.1 else 0.45, 0.7])
    while True:
        body = colour()
        gold = np.array([uniform(0.1, 0.45), uniform(0.55, 0.8), uniform(0.75, 0.95)])
        ink = choice([np.full(3, uniform(0.75, 1)), np.full(3, uniform(0, 0.12))] * 2 + [gold])
        ink = colour() if random() < 0.25 else ink
        if random() < dull:  # only the hue tells paint from die
            body, ink = body * uniform(0.3, 0.7) + uniform(0, 0.12), colour() * uniform(0.5, 0.9)
            ink = (ink - ink.min()) * uniform(0.3, 0.7) / (np.ptp(ink) + 0.01) + uniform(0.08, 0.2)
        if np.linalg.norm(body - ink) > contrast:
            break

    def another() -> Array:
        shades = [body * uniform(0.1, 0.6), body + (1 - body) * uniform(0.1, 0.55), colour()]
        other = choice(shades) if random() < 0.85 else np.full(3, uniform(0.03, 0.2), np.float32)
        return other if np.linalg.norm(other - ink) > 0.8 * contrast else body

    painted = body
    if random() < 0.45:
        swirl = clouds(GRAIN, uniform(0.6, 4))
        swirl = np.sin(swirl * uniform(1, 5)) if random() < 0.5 else swirl - swirl.mean()
        painted = _mixed(painted, another(), 0.4 + swirl * uniform(0.2, 0.8))
    for _ in range(randint(1, 2) if random() < 0.3 else 0):
        noise = np.random.standard_normal((randint(30, GRAIN),) * 2).astype(np.float32)
        specks = cv2.resize(noise, (GRAIN, GRAIN), interpolation=cv2.INTER_CUBIC)
        painted = _mixed(painted, another(), (specks - uniform(-0.2, 1.5)) * uniform(0.5, 2))
    return painted, ink.astype(np.float32)
