"""The question of where a Target stood, with the same keys at every player count."""

from companion.engine.prompts import Choice, Pad
from companion.games.eldris.components.square import COINS, LOOT, Place

_KEYS = {Place.CORNER: Pad.UP, Place.EDGE: Pad.RIGHT, Place.CENTRE: Pad.DOWN}


def place_choices() -> list[Choice[Place]]:
    return [Choice(f"{p.title()} {COINS.show(LOOT[p])}", p, pad) for p, pad in _KEYS.items()]
