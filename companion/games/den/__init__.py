"""Thieves Den, for 2 to 5 players."""

from companion.engine.game import Game
from companion.games.den.box import FENCE_CARD, FIELDS, prepare
from companion.games.den.referee import DenReferee

GAME = Game(
    "den",
    "Thieves Den",
    "Den",
    bgg_id=257160,
    seats=range(2, 6),
    referee=DenReferee,
    headers=("majorities",),
    prepare=prepare,
    box_fields=FIELDS,
    cards=(FENCE_CARD,),
    has_dice=False,
)
