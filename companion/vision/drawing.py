"""Draws readings on the picture that they came from."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from companion.vision.arrays import Array
from companion.vision.reader import Sighting

SURE, UNSURE = (90, 230, 60), (0, 170, 255)  # BGR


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
