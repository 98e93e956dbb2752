"""Crits & Tricks: trick-taking with dice, for 2 to 4 players or alone against Drakor."""

from functools import partial

from companion.engine.game import Game, Measure, Simulation
from companion.engine.later import Later
from companion.engine.setup import Level
from companion.games.crits import options
from companion.games.crits.box import CARDS

later = partial(Later, __name__)

GAME = Game(
    "crits",
    "Crits & Tricks",
    "Crits",
    bgg_id=436907,
    seats=range(1, 5),
    rules=later("rules:rules_for"),
    presenter=later("presenter:CritsPresenter"),
    house_rules=(options.DRAKOR, options.DRUID, options.GOALS, options.BOT_CARDS),
    headers=("suits",),
    prepare=later("dialogues.suits:choose_suits"),
    cards=CARDS,
    single_use=("quest",),
    bots={level: partial(later("bots.player:play"), level) for level in Level},
    bot_names=("Smuggler", "Minstrel", "Barkeep"),
    ladder=options.LADDER,
    simulation=Simulation(
        players={
            "best": later("bots.simulation:best_player"),
            "random": later("bots.simulation:random_player"),
        },
        measures=(
            Measure(
                "challenge_pay",
                "Solo Challenge pay a round",
                later("bots.simulation:mean_challenge_pay"),
            ),
        ),
        opponents=later("bots.simulation:opponents"),
        options=(options.DRAKOR,),
        has_winner=False,
    ),
)
