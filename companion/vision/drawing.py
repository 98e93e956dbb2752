"""Pictures for people: readings drawn on their photo, and the face that a lesson stored."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.vision.arrays import Array
from companion.vision.sighting import Sighting
from companion.vision.taught import SIDE, SIZE, TaughtFace

SURE, UNSURE = (90, 230, 60), (0, 170, 255)  # BGR
FACE = {"d20": 0.24, "d12": 0.33, "d10": 0.33, "d8": 0.33}  # the radius of a mark, in dice


def draw_readings(picture: Array, sightings: list[Sighting]) -> Array:
    zoom = max(1, 400 // max(picture.shape))  # a close crop has no room for lettering
    image = Image.fromarray(cv2.resize(picture, None, fx=zoom, fy=zoom))
    pen = ImageDraw.Draw(image)
    for sighting in sightings:
        reading, spot = sighting.reading, sighting.spot
        x, y, radius = spot.x * zoom, spot.y * zoom, spot.size * zoom * 0.75
        colour = UNSURE if reading.face is None else SURE
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), outline=colour, width=2)
        height = max(12, round(radius * 0.45))
        label = f"{reading.die.name} {'?' if reading.face is None else reading.face}"
        at, font = (x, max(y - radius, height * 1.2)), ImageFont.load_default(height)
        pen.text(at, label, colour, font, "md", stroke_width=2, stroke_fill="black")
    return np.asarray(image)


def preview(taught: TaughtFace) -> Array:
    """96 grey pixels square. The ink is light and the other faces are dim, so that a screen
    without greys shows the stored mark alone."""
    radius = FACE.get(taught.die.name, 0.46) * SIZE
    rim = round(SIDE / 2 - 1.5 * radius)
    grey = cv2.cvtColor(taught.picture[rim:-rim, rim:-rim], cv2.COLOR_BGR2GRAY)
    values = cv2.resize(grey, (96, 96), interpolation=cv2.INTER_CUBIC).astype(np.float32)
    away = np.hypot(*np.mgrid[-47.5:48, -47.5:48]) / 32
    dark, body, light = np.percentile(values[away < 1], (2, 50, 98))
    ink = light if light - body > body - dark else dark
    values = 40 + 215 * (values - body) / (ink - body or 1)
    return np.asarray(values.clip(0, 255) * np.interp(away, (1, 1.1), (1, 0.45)), np.uint8)
