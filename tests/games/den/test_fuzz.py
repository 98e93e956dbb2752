import pytest

from companion.engine.ledger import Track
from companion.games.den import GAME
from tests.games.den.mangling import mangle


@pytest.mark.parametrize("track", Track)
def test_a_mangled_line_is_refused_or_leaves_a_game_that_goes_on(track):
    assert mangle(GAME, track) > 10
