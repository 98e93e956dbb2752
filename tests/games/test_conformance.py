"""Every game that comes with the companion passes the suite that it ships."""

from companion.games import GAMES
from companion.testing.conformance import conformance
from tabletop_pig import GAME
from tests.engine.pig import PIG

test_crits = conformance(GAMES["crits"])
test_eldris = conformance(GAMES["eldris"])
test_den = conformance(GAMES["den"])
test_cadwallon = conformance(GAMES["cadwallon"])
test_the_example = conformance(GAME)
test_a_referee_of_release_1 = conformance(PIG)
