from contextlib import closing

from tests.soak.counting import CountingSoak
from tests.soak.soak import ODDS, Soak


def test_the_short_soak(tmp_path):
    with closing(Soak(tmp_path, seed=1)) as soak:
        while soak.counts["games"] < 6:
            soak.play_one()
        for action in ODDS:  # However rare, each has its turn.
            soak.act(action)
    assert soak.counts["moves"] > 100


def test_each_input_that_was_meant_counts_exactly_once(tmp_path):
    with closing(CountingSoak(tmp_path, seed=1)) as soak:
        while len(soak.counts) <= len(soak.ANSWERS + soak.UPSETS) or len(soak.meant) < 40:
            soak.step()
