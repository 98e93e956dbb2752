"""Rendered dice in a tray, for the stand-in camera and for training the networks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import dist

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.engine.dice import DICE, Die, Face
from companion.vision.photo import Array
from companion.vision.taught import SIDE, SIZE, TaughtFace

# The shapes of dice, as the planes of their faces. A d6 has an edge of 1.

GOLDEN = (1 + 5**0.5) / 2
BOX_FACES = [(0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0), (0, 1, 0), (0, -1, 0)]
BOX_CORNERS = list(product((1, -1), repeat=3))


@dataclass(frozen=True)
class Solid:
    frames: Array  # for each face, its right, down and outward axes
    depths: Array  # from the centre to each face
    reach: float  # from the centre to a corner
    numeral: float  # the usual height of a numeral
    point_up: bool = False  # so the face that counts is the one that it lies on


def _cycled(*axes: tuple[float, ...]) -> list[Array]:
    return [np.roll(point, step) for point in product(*axes) for step in range(3)]


def solid_of(normals: object, depths: object, reach: float, numeral: float) -> Solid:
    outward = np.array(normals, float)
    outward /= np.linalg.norm(outward, axis=1, keepdims=True)
    frames = []
    for out in outward:
        # A numeral stands on an edge, but on a d10 it points at the pole.
        neighbour = outward[np.argsort(-(outward @ out).round(6), kind="stable")[1]]
        below = np.array([0, 0, -out[2]]) if len(outward) == 10 else neighbour
        down = below - out * (below @ out)
        down /= np.linalg.norm(down)
        frames.append([np.cross(down, out), down, out])
    sized = np.ones(len(outward)) * np.array(depths)
    return Solid(np.array(frames, np.float32), sized.astype(np.float32), reach, numeral)


def ten_sided(rise: float) -> Solid:
    turns = np.arange(10) * np.pi / 5
    rises = rise * (-1) ** np.arange(10)
    return solid_of(np.c_[np.cos(turns), np.sin(turns), rises], 0.48, 0.75, 0.38)


@cache
def solid(shape: str) -> Solid:
    """The "d4" is a barrel, which shows one numeral on each of its first four faces."""
    match shape:
        case "d4":
            return solid_of(BOX_FACES, [0.42] * 4 + [0.75] * 2, 0.8, 0.5)
        case "d8":
            return solid_of(BOX_CORNERS, 0.46, 0.8, 0.42)
        case "d10":
            return ten_sided(0.85)
        case "d12":
            return solid_of(_cycled((0,), (1, -1), (GOLDEN, -GOLDEN)), 0.54, 0.68, 0.38)
        case "d20":
            rest = _cycled((0,), (GOLDEN, -GOLDEN), (1 / GOLDEN, -1 / GOLDEN))
            return solid_of([*BOX_CORNERS, *rest], 0.56, 0.71, 0.25)
    return solid_of(BOX_FACES, 0.5, 0.87, 0.55)


# What is printed on a face: square masks, 255 where there is ink.

MASK = 64  # pixels of a mask
UNIT = 56  # pixels to the edge of a d6
MIDDLE = (MASK - 1) / 2

_TWO = [(-1, -1), (1, 1)]
_FOUR = [*_TWO, (-1, 1), (1, -1)]
PIPS = ([(0, 0)], _TWO, [*_TWO, (0, 0)], _FOUR, [*_FOUR, (0, 0)], [*_FOUR, (-1, 0), (1, 0)])


def blank() -> Array:
    return np.zeros((MASK, MASK), np.uint8)


def pip_mask(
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
    return cv2.warpAffine(letters, matrix, (MASK, MASK))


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


# Draws one die by casting rays at its planes and at a ball that rounds its corners.

SPAN = 2.6  # the width of a sprite, in edges of a d6


@dataclass(frozen=True)
class Make:
    """A die's shape and material. Colours are BGR, from 0 to 1."""

    solid: Solid
    printing: Array  # for each face, masks of its ink, its white glints and its faint logo
    body: Array  # one colour, or a square picture of marbling
    ink: Array
    rounding: float = 0.95  # the ball's share of the distance to a corner
    bevel: float = 0.02
    gloss: float = 0.4
    glare: float = 0
    ghost: float = 0  # how much of the far faces shows through
    ambient: float = 0.6
    light: tuple[float, float, float] = (0.3, -0.3, 0.9)
    nearness: float = 0  # one over the camera's distance, in edges of a d6
    flash: float = 0  # how much a whole face shines when it mirrors the lamp


def pose(make: Make, top: int, turn: float, tilt: tuple[float, float]) -> tuple[Array, Array]:
    """The faces' frames in the camera's axes, and the centre of the die."""
    shape = make.solid
    tilted = cv2.Rodrigues(np.array([-tilt[1], tilt[0], 0.0]))[0]
    view = tilted @ cv2.Rodrigues(np.array([0.0, 0.0, turn]))[0]
    upright = np.diag([1, -1, -1]) if shape.point_up else np.eye(3)
    frames = shape.frames @ (view @ upright @ shape.frames[top]).T
    return frames.astype(np.float32), (-view[:, 2] * shape.depths[top]).astype(np.float32)


def _printed(make: Make, frames: Array, faces: Array, points: Array) -> Array:
    """What is printed at each point of the surface."""
    where = np.einsum("nij,nj->ni", frames[faces, :2], points) * UNIT + MIDDLE
    where = where.clip(0, MASK - 1).astype(np.float32)
    where[:, 1] += faces * MASK
    sheet = make.printing.reshape(-1, MASK, 3)
    printed = cv2.remap(sheet, where[None, :, 0], where[None, :, 1], cv2.INTER_LINEAR)
    return np.asarray(printed[0], np.float32) / 255


def draw_die(
    make: Make, top: int, turn: float = 0, tilt: tuple[float, float] = (0, 0), side: int = 96
) -> Array:
    """A BGRA sprite, colours multiplied by alpha, with the top face in its middle.

    Angles are in radians. The top face leans away from the body in the direction of `tilt`.
    """
    shape = make.solid
    frames, centre = pose(make, top, turn, tilt)
    normals, ball = frames[:, 2], shape.reach * make.rounding
    steps = (np.arange(side, dtype=np.float32) - (side - 1) / 2) * (SPAN / side)
    x, y = np.meshgrid(steps, steps)
    pixels = np.flatnonzero((x - centre[0]) ** 2 + (y - centre[1]) ** 2 < ball * ball * 1.2)
    x, y = x.ravel()[pixels], y.ravel()[pixels]
    # A ray is start + height * towards, measured from the centre of the die.
    start = np.stack([x, y, np.zeros_like(x)]) - centre[:, None]
    towards = np.stack([-x * make.nearness, -y * make.nearness, np.ones_like(x)])
    towards /= np.sqrt((towards * towards).sum(0))
    start -= towards * (start * towards).sum(0)
    dome = np.sqrt(np.maximum(ball * ball - (start * start).sum(0), 0))
    slopes = normals @ towards
    front = slopes >= 0
    slopes += np.copysign(np.float32(1e-5), slopes)
    heights = (shape.depths[:, None] - normals @ start) / slopes
    near = np.minimum(np.where(front, heights, 9).min(0), dome)
    far = np.maximum(np.where(front, -9, heights).max(0), -dome)
    hit = near > far
    start, towards = start[:, hit], towards[:, hit]
    pixels, points = pixels[hit], (start + near[hit] * towards).T

    # Blending the normals of the nearest surfaces softens the edges between them.
    gaps = normals @ points.T - shape.depths[:, None]
    weights = np.exp(np.maximum(gaps / make.bevel, -30))
    on_ball = np.exp(np.maximum((np.linalg.norm(points, axis=1) - ball) / make.bevel, -30))
    surface = weights.T @ normals + points * (on_ball / ball)[:, None]
    surface /= np.linalg.norm(surface, axis=1, keepdims=True)

    faces = gaps.argmax(0)
    ink, glint, logo = _printed(make, frames, faces, points).T[:, :, None]
    body = make.body
    if body.ndim == 3:
        within = points @ frames[0].T
        grain = ((within[:, :2] + 0.4 * within[:, 2:]) * 0.4 + 0.5).clip(0, 0.999) * len(body)
        body = body[grain[:, 1].astype(int), grain[:, 0].astype(int)]
    if make.ghost:
        behind = (start + far[hit] * towards).T
        backs = (normals @ behind.T - shape.depths[:, None]).argmax(0)
        body = body * (1 - make.ghost * (1 - _printed(make, frames, backs, behind)[:, :1]))
    colour = body + (make.ink - body) * np.maximum(ink, logo)

    light = np.array(make.light, np.float32) / np.linalg.norm(make.light)
    lit = (surface @ light).clip(0, 1)[:, None]
    colour = colour * (make.ambient + (1.1 - make.ambient) * lit)
    curved = 1 - (surface * normals[faces]).sum(1, keepdims=True).clip(0, 1) ** 40
    shine = make.gloss * lit**24 * (0.1 + make.flash + curved) + glint
    shine += make.glare * (faces == top)[:, None]
    colour += (1 - colour) * shine.clip(0, 1)
    sprite = np.zeros((side * side, 4), np.uint8)
    sprite[pixels, :3] = colour.clip(0, 1) * 255
    sprite[pixels, 3] = 255
    return cv2.GaussianBlur(sprite.reshape(side, side, 4), (3, 3), 0.5)


def paste(
    picture: Array,
    sprite: Array,
    at: tuple[float, float],
    size: float,
    turn: float = 0,
    shadow: tuple[float, float, float] = (0.08, 0.08, 0.4),
) -> None:
    """Lay a sprite on a picture, `size` pixels to an edge. A shadow is x, y and darkness."""
    reach = size * SPAN / 2
    left, top = max(0, int(at[0] - reach)), max(0, int(at[1] - reach))
    part = picture[top : max(0, int(at[1] + reach) + 1), left : max(0, int(at[0] + reach) + 1)]
    if not part.size:
        return
    if size * SPAN < 0.75 * len(sprite):
        small = max(4, round(size * SPAN * 1.2))
        sprite = cv2.resize(sprite, (small, small), interpolation=cv2.INTER_AREA)
    middle, area = (len(sprite) - 1) / 2, (part.shape[1], part.shape[0])
    matrix: Array = cv2.getRotationMatrix2D((middle, middle), turn, size * SPAN / len(sprite))
    matrix[:, 2] += at[0] - left - middle, at[1] - top - middle
    placed = cv2.warpAffine(sprite, matrix, area)
    alpha = cv2.extractChannel(placed, 3)
    shift = np.array([[1, 0, shadow[0] * size], [0, 1, shadow[1] * size]])
    soft = (int(size * 0.12) * 2 + 1,) * 2
    shade = cv2.blur(cv2.blur(cv2.warpAffine(alpha, shift, area), soft), soft)
    kept = (255 - alpha) * (1 - shade * np.float32(shadow[2] / 255)) / 255
    part[:] = np.minimum(part * kept[..., None] + placed[..., :3], 255)


# A felt tray and one set of dice, seen from above.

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
def make_of(die: Die, pips: bool = True) -> Make:
    shape = solid("d6" if die.name == "slip" else die.name)
    if die.name == "slip":
        inks = [icon(seed) for seed in ICONS]
    elif die.name == "d6" and pips:
        inks = [pip_mask(count) for count in range(1, 7)]
    else:
        texts = [f"{face}." if face in (6, 9) else str(face) for face in die.faces]
        inks = [numeral(text, shape.numeral, 2) for text in texts]
    printing = np.zeros((len(shape.depths), MASK, MASK, 3), np.uint8)
    printing[: len(inks), ..., 0] = inks
    body = np.array(BODIES[die.name], np.float32)
    return Make(shape, printing, body, np.full(3, 0.05 if body.mean() > 0.5 else 0.95, np.float32))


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
        sprite = draw_die(make_of(die, pips), top, turn, tilt, min(200, round(size * SPAN * 1.2)))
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
