"""Dice of every make that chance can think of, and things that are not dice."""

from dataclasses import dataclass
from random import choice, choices, gauss, randint, random, randrange, uniform

import cv2
import numpy as np

from companion.vision.arrays import Array
from companion.vision.network import KINDS
from companion.vision.render import marks
from companion.vision.render.die import Look, draw_die, pose
from companion.vision.render.solids import solid
from companion.vision.training.numerals import numbered, pyramid
from companion.vision.training.paints import clouds, paints, rough
from companion.vision.training.pips import pipped, reflections

# How often each is made. "" is a blank counter, which is no die.
SHAPES = {"pips": 55, "d6": 10, "d4": 8, "d8": 8, "d10": 11, "d12": 10, "d20": 24, "": 4}
LETTERED = {die: share for die, share in SHAPES.items() if die.startswith("d")}
BODIES = {"d4": ["pyramid"] * 5 + ["d4", "arch", "arch", "crystal"], "d10": ["d10", "squat d10"]}
# The least lean, in radians, at which the next face is seen as well as the top one.
LEVEL = {"d4": 0.6, "d6": 0.8, "d8": 0.6, "d10": 0.45, "d12": 0.55, "d20": 0.37}
CLEAR = 0.6  # a lead beyond which no more is asked


@dataclass(frozen=True)
class Sprite:
    """A die with one face in its middle. A numeral there is upright."""

    picture: Array
    kind: int  # an index into KINDS
    numeral: int = 0  # or 0 for any other mark
    lean: float = 0  # of the face in the middle, in radians
    lead: float = CLEAR  # how much less it leans than any other face


def _lettered(shape: str, sides: int, top: int) -> tuple[list[list[Array]], int, float]:
    inks, value, turn = pyramid(top) if shape == "pyramid" else numbered(shape, sides, top)
    inks += [marks.blank()] * (len(solid(shape).depths) - len(inks))
    wear = (clouds(marks.SIDE, uniform(0.2, 1)) * choice([0, 0, 0.1, 0.25]) + 1).clip(0.35, 1)
    lamps = np.asarray(reflections() * choice([0, 0.4, 0.8]), np.uint8)
    # An engraved stroke catches the light along one wall.
    wall, gleam = (randint(-1, 1), randint(-1, 1)), choice([0, 0, uniform(0.1, 0.6)])
    faces = []
    for ink in inks:
        glints = np.maximum(lamps, cv2.subtract(np.roll(ink, wall, (0, 1)), ink) * gleam)
        faces.append([(ink * wear).astype(np.uint8), glints.astype(np.uint8), marks.blank()])
    return faces, value or 0, np.radians(turn)


def _lead(look: Look, top: int, sides: int, turn: float, tilt: tuple[float, float]) -> float:
    if look.shape == "pyramid":
        return CLEAR
    leans = np.arccos(pose(look, top, turn, tilt)[0][:sides, 2, 2].clip(-1, 1))
    return float(np.clip(np.delete(leans, top).min() - leans[top], -CLEAR, CLEAR))


def random_sprite(shares: dict[str, int] = SHAPES) -> Sprite:
    made = choices(list(shares), list(shares.values()))[0]
    die = {"pips": "d6", "": choice(["d6", "d12"])}.get(made, made)
    shape, sides = choice(BODIES.get(die, [die])), int(die[1:])
    casino, top = made == "pips" and random() < 0.2, randrange(sides)
    body, ink = paints(dull=0.25 if made == "pips" else 0.03)
    numeral, turn = 0, uniform(0, 2 * np.pi)
    if made == "pips":
        faces, kind = pipped(casino), KINDS[top + 1]
    elif made:
        kind, (faces, numeral, turn) = die, _lettered(shape, sides, top)
    else:
        faces, kind = [[marks.blank()] * 3] * sides, KINDS[0]
        body = body if random() < 0.4 else rough(48)
    rounding = uniform(0.88, 1.03)
    if shape == "d6":
        rounding = 1 if casino else choice([uniform(0.73, 0.86), uniform(0.85, 1)])
    look = Look(
        shape,
        np.array([cv2.merge(layers) for layers in faces]),
        body,
        np.full(3, uniform(0.75, 1), np.float32) if casino and body.mean() < 0.5 else ink,
        rounding,
        bevel=uniform(0.004, 0.012 if casino else 0.04 if sides <= 6 else 0.02),
        gloss=choice([0, uniform(0, 0.6), uniform(0.3, 1.5), uniform(1, 3)]),
        glare=uniform(0.1, 0.7 if casino else 0.4) * (random() < 0.15),
        ghost=uniform(0.2, 0.75) * (random() < (0.8 if casino else 0.1)),
        ambient=uniform(0.2, 1.05),
        light=(gauss(0, 0.5), gauss(0, 0.5), 1),
        nearness=choice([0, uniform(0, 0.1), uniform(0.05, 0.2)]),
        flash=choice([0, 0, 0, uniform(0, 0.15)]),
    )
    far = LEVEL[die] + (0 if shape == "pyramid" else 0.45)
    lean = uniform(0, choice([0.4 * LEVEL[die], LEVEL[die], LEVEL[die] + 0.1, far]))
    toward = uniform(0, 2 * np.pi)
    tilt = lean * np.cos(toward), lean * np.sin(toward)
    picture = draw_die(look, top, turn, tilt, 104 if made == "pips" else 140)
    lead = _lead(look, top, sides, turn, tilt)
    return Sprite(picture, KINDS.index(kind), numeral, lean, lead)
