"""Crits & Tricks: trick-taking with dice, for 2 to 4 players or alone against Drakor."""

from companion.engine.game import Game
from companion.games.crits import options
from companion.games.crits.bots.player import BOTS
from companion.games.crits.bots.simulation import SIMULATION
from companion.games.crits.box import CARDS
from companion.games.crits.presenter import CritsPresenter
from companion.games.crits.rules import rules_for

GAME = Game(
    "crits",
    "Crits & Tricks",
    "Crits",
    bgg_id=436907,
    seats=range(1, 5),
    rules=rules_for,
    presenter=CritsPresenter,
    house_rules=(options.DRAKOR, options.DRUID, options.GOALS, options.BOT_CARDS),
    headers=("suits",),
    prepare=options.choose_suits,
    cards=CARDS,
    single_use=("quest",),
    bots=BOTS,
    bot_names=("Smuggler", "Minstrel", "Barkeep"),
    ladder=options.LADDER,
    simulation=SIMULATION,
)
