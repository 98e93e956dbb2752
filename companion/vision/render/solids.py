"""The shapes of dice, as the planes of their faces. A d6 has an edge of 1."""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from companion.vision.arrays import Array

GOLDEN = (1 + 5**0.5) / 2


@dataclass(frozen=True)
class Solid:
    frames: Array  # for each face, its right, down and outward axes
    depths: Array  # from the centre to each face
    reach: float  # from the centre to a corner
    numeral: float  # the usual height of a numeral


def _cycled(*axes: tuple[float, ...]) -> list[Array]:
    return [np.roll(point, step) for point in product(*axes) for step in range(3)]


def _solid(normals: object, depths: object, reach: float, numeral: float) -> Solid:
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


@cache
def solid(shape: str) -> Solid:
    """A "pyramid" is the d4 that lies point up.

    A "d4", an "arch" and a "crystal" are long d4s that show one numeral, on their first four faces.
    """
    corners = list(product((1, -1), repeat=3))
    box = [(0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0), (0, 1, 0), (0, -1, 0)]
    match shape:
        case "pyramid":
            return _solid([c for c in corners if np.prod(c) > 0], 0.27, 0.81, 0.25)
        case "d4":
            return _solid(box, [0.42] * 4 + [0.75] * 2, 0.8, 0.5)
        case "arch":
            turns = np.arange(1, 8) * np.pi / 8
            across, along, flat = np.cos(turns), np.sin(turns), np.zeros(7)
            ends = [*np.c_[across, along, flat], *np.c_[flat, -along, across]]
            return _solid([*box[:4], *ends], [0.45] * 4 + [*(0.45 + 0.24 * along)] * 2, 0.9, 0.45)
        case "crystal":
            ends = [(x, y, z) for x, _, z in box[:4] for y in (1, -1)]
            return _solid([*box[:4], *ends], [0.36] * 4 + [0.6] * 8, 0.85, 0.42)
        case "d8":
            return _solid(corners, 0.46, 0.8, 0.42)
        case "d10" | "squat d10":
            turns = np.arange(10) * np.pi / 5
            rise = (0.85 if shape == "d10" else 0.97) * (-1) ** np.arange(10)
            return _solid(np.c_[np.cos(turns), np.sin(turns), rise], 0.48, 0.75, 0.38)
        case "d12":
            return _solid(_cycled((0,), (1, -1), (GOLDEN, -GOLDEN)), 0.54, 0.68, 0.38)
        case "d20":
            rest = _cycled((0,), (GOLDEN, -GOLDEN), (1 / GOLDEN, -1 / GOLDEN))
            return _solid([*corners, *rest], 0.56, 0.71, 0.25)
    return _solid(box, 0.5, 0.87, 0.55)
