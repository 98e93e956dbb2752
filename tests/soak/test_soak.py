from contextlib import closing

from tests.soak.soak import ODDS, Soak


def test_the_short_soak(tmp_path):
    with closing(Soak(tmp_path, seed=1)) as soak:
        while soak.counts["games"] < 6:
            soak.play_one()
        for action in ODDS:  # However rare, each has its turn.
            soak.act(action)
    assert soak.counts["moves"] > 100
