"""The faces of dice with numerals, icons and ornaments."""

from dataclasses import dataclass, field
from random import choice, gauss, randint, random, randrange, sample, uniform

import cv2
import numpy as np

from companion.vision.arrays import Array
from companion.vision.render import marks
from companion.vision.render.solids import solid
from companion.vision.training.fonts import BOX, HEIGHT, fonts, symbols
from companion.vision.training.paints import clouds

CORNERS = {"d6": 4, "d8": 3, "d12": 5, "d20": 3}  # of the faces that are regular


@dataclass
class Hand:
    """How one maker writes numbers."""

    digits: list[Array] = field(default_factory=lambda: list(choice(fonts())))
    bolder: int = field(default_factory=lambda: choice([-1, 0, 0, 0, 1, 1, 2, 3]))
    gap: int = field(default_factory=lambda: randint(2, 8))
    sign: str = field(default_factory=lambda: choice(["dot", "line"]))  # that tells 6 from 9

    def __post_init__(self) -> None:
        if random() < 0.15:  # a 1 that is only a stroke
            self.digits[1] = np.zeros((BOX, randint(4, 7)), np.uint8)
            self.digits[1][8:-8] = 255

    def write(self, text: str, signed: bool = False) -> Array:
        """Lettering that is BOX + 16 pixels high, with digits of HEIGHT in the middle."""
        gap = np.zeros((BOX, self.gap + max(0, self.bolder)), np.uint8)
        row = np.hstack([part for digit in text for part in (gap, self.digits[int(digit)])][1:])
        letters = cv2.copyMakeBorder(row, 8, 8, 16, 16, cv2.BORDER_CONSTANT)
        foot, right = 16 + HEIGHT, 16 + row.shape[1]
        if signed and self.sign == "dot":
            at = choice([(right + randint(3, 9), foot - 3)] * 5 + [(right // 2 + 8, foot + 8)])
            cv2.circle(letters, at, randint(3, 5), (255,), -1, cv2.LINE_AA)
        elif signed:
            top, inset = foot + randint(3, 8), randint(-2, 5)
            letters[top : top + randint(3, 6), 16 + inset : right - inset] = 255
        change = cv2.dilate if self.bolder > 0 else cv2.erode
        letters = change(letters, np.ones((abs(self.bolder) + 1,) * 2, np.uint8))
        return cv2.blur(letters, (2, 2))


def printed(letters: Array, height: float, width: float, turn: float, rise: float) -> Array:
    tall = height * len(letters) / HEIGHT
    shrink = min(1, 1.3 * tall * marks.UNIT / len(letters))
    small = cv2.resize(letters, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    return marks.placed(small, tall, width, turn, rise)


def emblem() -> Array:
    """An icon or a maker's mark, sometimes cut out of a disc."""
    if random() < 0.35:
        return marks.icon(randrange(1 << 30))
    mask = marks.placed(choice(symbols()), uniform(0.8, 1.1))
    if random() < 0.15:
        disc = cv2.circle(marks.blank(), (32, 32), randint(21, 25), (255,), -1, cv2.LINE_AA)
        return cv2.subtract(disc, mask)
    return mask


def _ornament(shape: str, clear: float) -> Array:
    """Frames, leaves and filigree, which keep `clear` of the middle of a face."""
    mask, corners = marks.blank(), CORNERS.get(shape, 4)
    inside = {"d6": 0.5, "d8": 0.33, "d12": 0.33, "d20": 0.21}.get(shape, 0.3) * marks.UNIT
    if random() < 0.65:
        veins = clouds(marks.SIDE, uniform(0.15, 0.6))
        mask[abs(veins) < uniform(0.15, 0.4) if random() < 0.5 else veins > uniform(0, 1)] = 255
    if random() < 0.4:
        leaf = cv2.resize(choice(symbols()), (randint(8, 20),) * 2, interpolation=cv2.INTER_AREA)
        for _ in range(randint(6, 30)):
            lay = cv2.getRotationMatrix2D((0, 0), uniform(0, 360), 1)
            lay[:, 2] = uniform(0, marks.SIDE), uniform(0, marks.SIDE)
            mask = np.maximum(mask, cv2.warpAffine(leaf, lay, mask.shape))
    for _ in range(choice([0, 1, 1, 2]) if shape in CORNERS else 0):
        turns = (np.arange(corners) + 0.5) * 2 * np.pi / corners
        reach = inside * uniform(0.75, 1) / np.cos(np.pi / corners)
        frame = marks.MIDDLE + reach * np.c_[np.sin(turns), np.cos(turns)]
        cv2.polylines(mask, [frame.round().astype(np.int32)], True, (255,), randint(1, 2))
    radius = round(clear * marks.UNIT)
    cv2.circle(mask, (32, 32), radius, (0,), -1)
    if random() < 0.25:
        cv2.circle(mask, (32, 32), radius + 2, (255,), 1, cv2.LINE_AA)
    return np.asarray(mask * min(1, uniform(0.4, 1.3)), np.uint8)


def pyramid(top: int) -> tuple[list[Array], int, float]:
    """Each face has three numerals. The value stands at the tip, or else along the table."""
    hand, frames = Hand(), solid("pyramid").frames
    values, height = sample(range(1, 5), 4), uniform(0.2, 0.33)
    rise = uniform(0.22, 0.36) if random() < 0.7 else height / 2 - uniform(0.3, 0.35)
    height = height if rise > 0 else min(height, 0.25)
    letters, width = [hand.write(str(value)) for value in values], uniform(0.8, 1.2)
    inks = []
    for face, frame in enumerate(frames):
        ink = marks.blank()
        for other in {0, 1, 2, 3} - {face}:
            right, down = frame[:2] @ frames[other, 2]  # away from the corner opposite `other`
            turn = np.degrees(np.arctan2(right, down))
            ink = np.maximum(ink, printed(letters[other], height, width, turn, rise))
        inks.append(ink)
    return inks, values[top], 0


def numbered(shape: str, sides: int, top: int) -> tuple[list[Array], int | None, float]:
    """The ink of each face, and the top's value and turn. An icon or a ten has no value."""
    hand, values = Hand(), sample(range(1, sides + 1), sides)
    if sides > 6 and random() < 0.08:  # more of the pair that is hardest to tell apart
        hard = values.index(choice([6, 9]) if sides > 8 else 6)
        values[top], values[hard] = values[hard], values[top]
    ornate = random() < 0.17
    height = solid(shape).numeral * uniform(0.85 if sides == 20 else 0.72, 1.2 if ornate else 1.35)
    width, rise = uniform(0.75, 1.15), gauss(0, 0.015)
    signed = random() < {4: 0, 6: 0.4, 8: 0.65, 10: 0.9, 12: 0.98, 20: 0.95}[sides]
    turns = [randrange(CORNERS.get(shape, 1)) * 360 / CORNERS.get(shape, 1) for _ in values]
    if shape == "d12" and random() < 0.5:  # numerals that stand on a corner
        turns = [turn + 36 for turn in turns]
    elif shape == "d6" and random() < 0.05:
        turns = [turn + 45 for turn in turns]
    elif sides == 10:
        rise = uniform(-0.12, 0.06)
    elif sides == 4:
        turns, rise = _along(shape), uniform(0.05, 0.22) if shape == "arch" else rise
    elif sides > 6:
        rise += uniform(0, 0.03)

    texts: list[str | None] = [str(value) for value in values]
    if sides == 10 and random() < 0.06:
        texts, height = [f"{value % 10}0" for value in values], height * 0.8
        turns = [choice([0, 90])] * 10
    elif sides == 10 and random() < 0.8:
        texts[values.index(10)] = "0"
    elif shape == "d6" and random() < 0.3:
        texts = [None] * 6
    elif random() < 0.2:  # a maker's emblem in place of a numeral
        texts[choice([top, *[randrange(sides)] * 4])] = None
    ornament = _ornament(shape, height * uniform(0.5, 0.8)) if ornate else marks.blank()
    inks, squeeze = [], uniform(0.7, 1.05)
    for text, turn in zip(texts, turns, strict=True):
        if text is None:
            ink = marks.placed(emblem(), min(height * 2.1, 1.1), 1, turn)
        else:
            letters = hand.write(text, signed and text in ("6", "9"))
            narrow = squeeze if len(text) > 1 else 1
            ink = printed(letters, height, width * narrow, turn, rise)
        inks.append(np.maximum(ink, ornament))
    shown = texts[top]
    return inks, values[top] if shown in (str(values[top]), "0") else None, turns[top]


def _along(shape: str) -> list[float]:
    """Turns that stand the numerals of a long d4 on end, towards an arch, or else lay them flat."""
    flat, turns = choice([0, 0, 90]), []
    for face, frame in enumerate(solid(shape).frames[:4]):
        right, down = frame[:2, 1] * (1 if face % 2 else -1)
        turns.append(float(np.degrees(np.arctan2(right, down))) + (0 if shape == "arch" else flat))
    return turns
