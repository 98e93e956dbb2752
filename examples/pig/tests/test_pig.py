from companion.testing.conformance import conformance
from tabletop_pig import GAME

test_conformance = conformance(GAME)
