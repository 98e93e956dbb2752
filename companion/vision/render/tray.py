"""A felt tray and one set of dice, seen from above."""

from collections.abc import Sequence
from functools import cache
from math import dist

import numpy as np

from companion.engine.dice import DICE, Die, Face
from companion.vision.arrays import Array
from companion.vision.render import marks
from companion.vision.render.die import SPAN, Look, draw_die, paste
from companion.vision.render.solids import solid
from companion.vision.taught import SIDE, SIZE, TaughtFace

FELT = (70, 95, 40)
BODIES = {
    "d4": (0.25, 0.6, 0.1),
    "d6": (0.88, 0.92, 0.93),
    "d8": (0.75, 0.35, 0.1),
    "d10": (0.6, 0.15, 0.6),
    "d12": (0.15, 0.8, 0.9),
    "d20": (0.12, 0.1, 0.7),
    "slip": (0.14, 0.12, 0.12),
}
ICONS = (18, 17, 31, 55, 52, 47)  # made up: they are not the Slip Dice's own


@cache
def look_of(die: Die, pips: bool = True) -> Look:
    shape = "d6" if die.name == "slip" else die.name
    if die.name == "slip":
        inks = [marks.icon(seed) for seed in ICONS]
    elif die.name == "d6" and pips:
        inks = [marks.pips(count) for count in range(1, 7)]
    else:
        texts = [f"{face}." if face in (6, 9) else str(face) for face in die.faces]
        inks = [marks.numeral(text, solid(shape).numeral, 2) for text in texts]
    printing = np.zeros((len(solid(shape).depths), marks.SIDE, marks.SIDE, 3), np.uint8)
    printing[: len(inks), ..., 0] = inks
    body = np.array(BODIES[die.name], np.float32)
    return Look(shape, printing, body, np.full(3, 0.05 if body.mean() > 0.5 else 0.95, np.float32))


def draw_tray(
    dice: Sequence[tuple[Die, Face]],
    seed: int = 0,
    *,
    places: Sequence[tuple[float, float]] = (),
    area: tuple[int, int] = (480, 360),
    size: int = 52,
    felt: tuple[int, int, int] = FELT,
    pips: bool = True,
) -> Array:
    """Dice turned by `seed`, at these places or scattered. Those off centre show their sides."""
    rng = np.random.default_rng(seed)
    picture = np.full((area[1], area[0], 3), felt, np.uint8)
    places = places or scatter(len(dice), seed, area, size)
    for (die, face), (x, y) in zip(dice, places, strict=True):
        tilt = (x - area[0] / 2) / (10 * SIZE + area[0]), (y - area[1] / 2) / (10 * SIZE + area[0])
        top, turn = die.faces.index(face), rng.uniform(0, 2 * np.pi)
        sprite = draw_die(look_of(die, pips), top, turn, tilt, min(200, round(size * SPAN * 1.2)))
        paste(picture, sprite, (x, y), size)
    return picture


def scatter(
    count: int,
    seed: int,
    area: tuple[int, int] = (480, 360),
    size: int = 52,
    avoid: Sequence[tuple[float, float]] = (),
) -> list[tuple[float, float]]:
    rng = np.random.default_rng(seed)
    places: list[tuple[float, float]] = []
    for _ in range(10_000):
        if len(places) == count:
            return places
        x, y = (rng.uniform(size, side - size) for side in area)
        clear = all(dist((x, y), place) > 1.5 * size for place in places)
        if clear and all(dist((x, y), place) > 0.6 * size for place in avoid):
            places.append((x, y))
    raise ValueError(f"{count} dice do not fit in the tray")


def taught_set() -> list[TaughtFace]:
    """Every face of the rendered set that needs teaching."""
    middle = [((SIDE - 1) / 2,) * 2]
    return [
        TaughtFace(die, face, draw_tray([(die, face)], places=middle, area=(SIDE, SIDE), size=SIZE))
        for die in DICE.values()
        if die.name != "d6"
        for face in die.faces
    ]
