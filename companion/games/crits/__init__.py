"""Crits & Tricks: trick-taking with dice, for 2 to 4 players or alone against Drakor."""

from companion.engine.game import Game
from companion.games.crits import options
from companion.games.crits.cards import CARDS
from companion.games.crits.referee import Barkeep

GAME = Game(
    "crits",
    "Crits & Tricks",
    "Crits",
    bgg_id=436907,
    seats=range(1, 5),
    referee=Barkeep,
    house_rules=(options.DRAKOR, options.DRUID),
    headers=("suits",),
    prepare=options.choose_suits,
    cards=CARDS,
)
