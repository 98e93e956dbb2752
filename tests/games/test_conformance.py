"""Every game that comes with the companion passes the suite that it ships."""

from pathlib import Path

from companion.games import GAMES
from companion.testing.conformance import conformance
from tabletop_pig import GAME
from tests.engine.pig import PIG
from tests.thorough import THOROUGH

RECORDS = Path(__file__).parents[1] / "records"
# The shared screen never asks which ability a player took, so only a typed record has one.
WITH_ABILITIES = [(RECORDS / "eldris-table" / f"whole-{n}.game").read_text("utf-8") for n in (4, 7)]


def only(*counts):
    return () if THOROUGH else counts


test_crits = conformance(GAMES["crits"], counts=only(1, 2, 4))
test_eldris = conformance(GAMES["eldris"], records=WITH_ABILITIES)
test_den = conformance(GAMES["den"])
test_cadwallon = conformance(GAMES["cadwallon"])
test_pad = conformance(GAMES["pad"], counts=only(1, 2, 16))
test_the_example = conformance(GAME, counts=only(2, 4))
test_a_game_in_one_file = conformance(PIG, counts=only(2))


def test_no_game_is_left_out():
    assert {f"test_{key}" for key in GAMES} <= set(globals())
