"""A slanted camera sees the front of a cube as well as its top, and both have pips.

The front is the lower of two faces that have one colour and no seam between them. Two dice that
touch look much the same, so one such pair has to show that the camera is slanted at all.
"""

import numpy as np

from companion.vision.find import Pyramid, Spot, judge

STRIP = 24  # pixels from the middle of one face to the middle of the other
SEAM = 0.8  # the brightness, beside the darker face, of the crack between two dice
HUES = 0.4  # the most that the colours of two faces of one die differ


def _face_above(pyramid: Pyramid, spot: Spot) -> Spot | None:
    places, odds = np.array([[spot.x, spot.y - 0.7 * spot.size, spot.size]]), spot.odds[None]
    for turns in ((0,), (70, 250)):
        places, odds = judge(pyramid, places, turns)
        if odds[0, 0] > 0.995:
            return None
    ((x, y, size),) = places.tolist()
    above = odds[0, 0] < 0.5 and spot.y - y > 0.35 * spot.size and size > 0.85 * spot.size
    return Spot(x, y, size, spot.hint, odds[0]) if above else None


def _joined(pyramid: Pyramid, lower: Spot, upper: Spot) -> bool:
    way = complex(lower.x - upper.x, lower.y - upper.y)
    if abs(way) < 0.9 * min(lower.size, upper.size):
        return True  # Two dice cannot lie so close.
    middle, turn = complex(upper.x, upper.y) + way / 2, float(np.angle(way, deg=True)) - 90
    patch = pyramid.cut(middle.real, middle.imag, 2 * abs(way), 2 * STRIP, turn)
    strip = patch[:, STRIP - 8 : STRIP + 8] + 20.0
    faces = np.log([np.median(face, (0, 1)) for face in (strip[3:21], strip[-21:-3])])
    if np.ptp(faces[0] - faces[1]) > HUES:
        return False
    rows = np.percentile(strip[STRIP - 4 : STRIP + 4].mean(2), 70, axis=1)
    return bool(rows.min() > SEAM * np.exp(faces).mean(1).min())


def tops_behind(pyramid: Pyramid, spots: list[Spot]) -> list[Spot | None]:
    """For each spot, the top of its cube if the spot is only the front."""
    tops = [_face_above(pyramid, spot) if spot.pipped else None for spot in spots]
    pairs = zip(spots, tops, strict=True)
    slanted = any(top and _joined(pyramid, spot, top) for spot, top in pairs)
    return tops if slanted else [None] * len(spots)
