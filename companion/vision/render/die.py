"""Draws one die by casting rays at its planes and at a ball that rounds its corners."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.arrays import Array
from companion.vision.render import marks
from companion.vision.render.solids import solid

SPAN = 2.6  # the width of a sprite, in edges of a d6


@dataclass(frozen=True)
class Look:
    """A die's shape and material. Colours are BGR, from 0 to 1."""

    shape: str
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


def pose(look: Look, top: int, turn: float, tilt: tuple[float, float]) -> tuple[Array, Array]:
    """The faces' frames in the camera's axes, and the centre of the die."""
    shape = solid(look.shape)
    tilted = cv2.Rodrigues(np.array([-tilt[1], tilt[0], 0.0]))[0]
    view = tilted @ cv2.Rodrigues(np.array([0.0, 0.0, turn]))[0]
    upright = np.diag([1, -1, -1]) if look.shape == "pyramid" else np.eye(3)
    frames = shape.frames @ (view @ upright @ shape.frames[top]).T
    return frames.astype(np.float32), (-view[:, 2] * shape.depths[top]).astype(np.float32)


def _printed(look: Look, frames: Array, faces: Array, points: Array) -> Array:
    """What is printed at each point of the surface."""
    where = np.einsum("nij,nj->ni", frames[faces, :2], points) * marks.UNIT + marks.MIDDLE
    where = where.clip(0, marks.SIDE - 1).astype(np.float32)
    where[:, 1] += faces * marks.SIDE
    sheet = look.printing.reshape(-1, marks.SIDE, 3)
    printed = cv2.remap(sheet, where[None, :, 0], where[None, :, 1], cv2.INTER_LINEAR)
    return np.asarray(printed[0], np.float32) / 255


def draw_die(
    look: Look, top: int, turn: float = 0, tilt: tuple[float, float] = (0, 0), side: int = 96
) -> Array:
    """A BGRA sprite, colours multiplied by alpha, with the top face in its middle.

    Angles are in radians. The top face leans away from the body in the direction of `tilt`.
    """
    shape = solid(look.shape)
    frames, centre = pose(look, top, turn, tilt)
    normals, ball = frames[:, 2], shape.reach * look.rounding
    steps = (np.arange(side, dtype=np.float32) - (side - 1) / 2) * (SPAN / side)
    x, y = np.meshgrid(steps, steps)
    pixels = np.flatnonzero((x - centre[0]) ** 2 + (y - centre[1]) ** 2 < ball * ball * 1.2)
    x, y = x.ravel()[pixels], y.ravel()[pixels]
    # A ray is start + height * towards, measured from the centre of the die.
    start = np.stack([x, y, np.zeros_like(x)]) - centre[:, None]
    towards = np.stack([-x * look.nearness, -y * look.nearness, np.ones_like(x)])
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
    weights = np.exp(np.maximum(gaps / look.bevel, -30))
    on_ball = np.exp(np.maximum((np.linalg.norm(points, axis=1) - ball) / look.bevel, -30))
    surface = weights.T @ normals + points * (on_ball / ball)[:, None]
    surface /= np.linalg.norm(surface, axis=1, keepdims=True)

    faces = gaps.argmax(0)
    ink, glint, logo = _printed(look, frames, faces, points).T[:, :, None]
    body = look.body
    if body.ndim == 3:
        within = points @ frames[0].T
        grain = ((within[:, :2] + 0.4 * within[:, 2:]) * 0.4 + 0.5).clip(0, 0.999) * len(body)
        body = body[grain[:, 1].astype(int), grain[:, 0].astype(int)]
    if look.ghost:
        behind = (start + far[hit] * towards).T
        backs = (normals @ behind.T - shape.depths[:, None]).argmax(0)
        body = body * (1 - look.ghost * (1 - _printed(look, frames, backs, behind)[:, :1]))
    colour = body + (look.ink - body) * np.maximum(ink, logo)

    light = np.array(look.light, np.float32) / np.linalg.norm(look.light)
    lit = (surface @ light).clip(0, 1)[:, None]
    colour = colour * (look.ambient + (1.1 - look.ambient) * lit)
    curved = 1 - (surface * normals[faces]).sum(1, keepdims=True).clip(0, 1) ** 40
    shine = look.gloss * lit**24 * (0.1 + look.flash + curved) + glint
    shine += look.glare * (faces == top)[:, None]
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
