"""What the camera's tests share."""

from companion.vision import load_opencv

load_opencv()

import cv2  # noqa: E402

from companion.vision.render import draw_tray  # noqa: E402


def alone(die, face, seed=0, **options):
    """One die in a small tray."""
    return draw_tray([(die, face)], seed, area=(160, 140), **options)


def seen(reader, picture):
    return [(s.reading.die, s.reading.face) for s in reader.read(picture)]


def in_a_row(dice, seed=0, gap=78, **options):
    places = [(60 + gap * index, 70) for index in range(len(dice))]
    return draw_tray(dice, seed, places=places, area=(120 + gap * (len(dice) - 1), 140), **options)


def saved(path, picture):
    path.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())
    return str(path)
