"""Reads the numeral on a face. The network knows only upright ones, so the face is turned."""

import cv2
import numpy as np

from companion.vision.arrays import Array
from companion.vision.find import Pyramid, Spot
from companion.vision.network import CLOSE, CLOSE_SPANS, SHAPES, run

TURNS = np.arange(16) * 22.5
# Where else to look, as shares of the crop, and how widely: the judge's middle may be off.
LOOKS = ((0, 1), (-0.16j, 1.1), (0.12 - 0.04j, 1), (-0.12 - 0.04j, 1.1), (0.1j, 0.92))
OBVIOUS = 4.5  # the lead over any other numeral, and over none, that ends the search


def numerals_on(pyramid: Pyramid, spot: Spot, looks: int = len(LOOKS)) -> Array:
    """For each number up to 20, the log of the odds that it stands upright in some view."""
    span = spot.size * np.average(CLOSE_SPANS, weights=spot.odds[SHAPES] + 1e-9)
    odds, teens = [], False
    for look, (shift, zoom) in enumerate(LOOKS[:looks]):
        at, turns = complex(spot.x, spot.y) + shift * span, TURNS + 9 * look
        crops = [pyramid.cut(at.real, at.imag, span * zoom, CLOSE, turn) for turn in turns]
        if span > 1.3 * CLOSE:  # The renderings are no sharper than this.
            crops = [cv2.GaussianBlur(crop, (0, 0), 0.7) for crop in crops]
        logits = run("numerals", np.array(crops))[:, 0, 0]
        odds.append(np.logaddexp.reduce(logits - logits[:, :1]))
        if teens:  # From the side, an 18 is an 8.
            odds[-1][1:10] = -np.inf
        evidence = np.logaddexp.reduce(odds) - np.log(len(odds))
        evidence[0] = -np.inf
        teens = bool(evidence.argmax() >= 10)
        second, best = np.sort(evidence)[-2:]
        if best - max(second, 0) > OBVIOUS:
            break
    return np.asarray(evidence)
