"""Bots that hold at a set pot, and dare a little less than it."""

from functools import partial
from random import Random

from companion.engine.moves import Move
from companion.engine.playable import Observation
from companion.engine.setup import Level
from tabletop_pig.components import DARES
from tabletop_pig.moves import Again, Dare, Hold
from tabletop_pig.state import PigState


def hold_at(enough: int, seen: Observation[PigState], rng: Random) -> list[Move]:
    state = seen.state
    if state.daring:
        return [Dare(rng.choice([pot for pot in DARES if enough - 4 <= pot <= enough]))]
    return [Hold() if state.pot >= enough else Again()]


BOTS = {
    Level.EASY: partial(hold_at, 6),
    Level.NORMAL: partial(hold_at, 12),
    Level.HARD: partial(hold_at, 20),
}
