import cv2
import numpy as np
import pytest

from companion.engine.dice import D6
from companion.vision.reader import Reader
from companion.vision.render import draw_tray
from companion.vision.rolls import STILL_FRAMES, Rolls, Stillness

LEFT, RIGHT = (60, 70), (170, 80)


def tray(*dice, seed=0):
    faces, places = [(D6, face) for face, _ in dice], [place for _, place in dice]
    return draw_tray(faces, seed, places=places, area=(240, 150))


def rests(frames):
    stillness = Stillness()
    return [index for index, frame in enumerate(frames) if stillness.see(frame)]


def test_rest_is_noticed_once_through_noise_and_changing_exposure():
    rng = np.random.default_rng(0)
    lying = cv2.resize(tray((3, LEFT)), (480, 360))
    frames = [lying * (1 - step / 50) + rng.normal(0, 6, lying.shape) for step in range(12)]
    assert rests(frame.clip(0, 255).astype(np.uint8) for frame in frames) == [STILL_FRAMES - 1]


def test_a_sliding_die_is_not_at_rest():
    sliding = [tray((3, (60 + step, 70))) for step in range(10)]
    assert rests(sliding + sliding[-1:] * 9) == [len(sliding) + STILL_FRAMES - 2]


@pytest.fixture
def rolled():
    """Shows a scene to a tray that held a 3 at the start, and gives the faces that are new."""
    rolls, reader = Rolls(), Reader()

    def show(frame):
        return [seen.reading.face for seen in rolls.new_sightings(frame, reader.read(frame))]

    assert show(tray((3, LEFT))) == []
    return show


def test_only_the_new_die_is_a_roll(rolled):
    assert rolled(tray((3, LEFT), (5, RIGHT))) == [5]
    assert rolled(tray((3, LEFT), (5, RIGHT))) == []
    assert rolled(tray((3, LEFT))) == []


def test_the_same_value_again_is_a_roll(rolled):
    assert rolled(tray((3, RIGHT), seed=1)) == [3]


def test_another_face_in_the_same_place_is_a_roll(rolled):
    assert rolled(tray((5, LEFT))) == [5]


def test_a_nudge_is_no_roll(rolled):
    assert rolled(tray((3, (70, 76)), seed=1)) == []


def test_a_die_that_a_hand_hid_is_no_roll(rolled):
    hand = cv2.ellipse(tray((3, LEFT)), (30, 70), (110, 55), 0, 0, 360, (130, 160, 215), -1)
    assert rolled(hand) == []
    assert rolled(tray((3, LEFT))) == []
