import random

import numpy as np

from companion.vision.network import KINDS, run
from companion.vision.training.dice import random_sprite
from companion.vision.training.scenes import close_up, scene


def test_the_shipped_networks_fit_the_pictures_that_training_renders():
    random.seed(7)
    np.random.seed(7)
    sprites = [random_sprite() for _ in range(50)]
    crops, targets = map(np.array, zip(*(close_up(s, sprites) for s in sprites), strict=True))
    kinds = run("judge", crops)[:, 0, 0, : len(KINDS)].argmax(1)
    assert (kinds == targets[:, 0]).mean() > 0.75

    scenes, cells = map(np.array, zip(*(scene(sprites) for _ in range(6)), strict=True))
    found = run("finder", scenes)[..., 0] > 0
    assert found[cells[:, 0] == 1].mean() > 0.6
    assert found[(cells[:, 0] == 0) & (cells[:, 4] == 1)].mean() < 0.02
