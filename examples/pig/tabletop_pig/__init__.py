"""Pig, the folk dice game: the smallest whole game in the companion's shape, and a pattern.

On your turn, roll until you hold and bank the pot, or lose it with a 1. The secret dare is our
own unofficial addition, and is there to show a private move.
"""

from companion.engine.game import Game
from tabletop_pig.bots import BOTS
from tabletop_pig.options import GOAL
from tabletop_pig.presenter import PigPresenter
from tabletop_pig.rules import PigRules

GAME = Game(
    "pig",
    "Pig",
    "Pig",
    bgg_id=0,
    seats=range(2, 5),
    house_rules=[GOAL],
    rules=PigRules,
    presenter=PigPresenter,
    bots=BOTS,
)
