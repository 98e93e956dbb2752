"""The bot of a dealt game, an unofficial opponent. It is given only what its seat has seen.

`beliefs` says who the others might be. `search` tries each of the `openings` with every route that
the `dice` allow, and the level's judge picks among the outcomes: `outlook` for hard, which prices
them by the `odds` of the next round and the `race` to $8. `levels` puts a turn together.
"""

from collections.abc import Sequence
from functools import partial
from random import Random

from companion.engine.moves import Move
from companion.engine.playable import Bot, Observation
from companion.engine.setup import Level
from companion.games.eldris.state.dealt import DealtState


def _play(level: Level, seen: Observation[DealtState], rng: Random) -> Sequence[Move]:
    from companion.games.eldris.bots.thief.levels import play  # Only the search process needs it.

    return play(level, seen.state, rng)


BOTS: dict[Level, Bot] = {level: partial(_play, level) for level in Level}
