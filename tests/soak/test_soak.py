from contextlib import closing

from companion.games import GAMES
from tests.soak.counting import CountingSoak
from tests.soak.soak import ODDS, Soak
from tests.thorough import THOROUGH


def test_the_short_soak(tmp_path):
    with closing(Soak(tmp_path, seed=1)) as soak:
        for finished, game in enumerate(GAMES.values()):
            while soak.counts["games"] == finished:
                soak.play_one(game, most=None if THOROUGH else 90)
        for action in ODDS:  # However rare, each has its turn.
            soak.act(action)
        # The threads' order decides how far each game gets, so some runs need another.
        for _ in range(20):
            if soak.counts["moves"] <= 100:
                soak.play_one(most=90)
    assert soak.counts["moves"] > 100


def test_each_input_that_was_meant_counts_exactly_once(tmp_path):
    with closing(CountingSoak(tmp_path, seed=1)) as soak:
        while len(soak.counts) <= len(soak.ANSWERS + soak.UPSETS) or len(soak.meant) < 40:
            soak.step()
