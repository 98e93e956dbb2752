"""The test kit, for the games in this package and for games that live elsewhere.

`Rig` is a whole device to play journeys on, and `RandomPlay` plays any game by chance. The suite
that every game has to pass is in `conformance`, the only module here that needs pytest.
"""

from companion.testing.random_play import RandomPlay
from companion.testing.rig import Rig

__all__ = ["RandomPlay", "Rig"]
