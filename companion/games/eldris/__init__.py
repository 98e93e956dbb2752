"""Thieves of Eldris: alone against the Rivals, or a race to $8 for two to six."""

from functools import partial

from companion.engine.game import Game, Measure, Simulation
from companion.engine.later import Later
from companion.engine.setup import Level
from companion.games.eldris.bots.ladder import LADDER
from companion.games.eldris.box.names import BOX_FIELDS, check_box
from companion.games.eldris.box.naming import NAMING, deck_for
from companion.games.eldris.box.tags import CHARACTER
from companion.games.eldris.options import HOUSE_RULES, with_dealer

later = partial(Later, __name__)

GAME = Game(
    key="eldris",
    title="Thieves of Eldris",
    short_title="Eldris",
    bgg_id=436908,
    seats=range(1, 7),
    house_rules=HOUSE_RULES,
    prepare=deck_for,
    box_tasks=(NAMING,),
    box_fields=BOX_FIELDS,
    check_box=check_box,
    cards=(CHARACTER,),
    rules=later("rules:rules_for"),
    presenter=later("presenter:presenter_for"),
    bots={level: partial(later("bots.thief.levels:play"), level) for level in Level},
    bot_names=("Magpie", "Ferret", "Wisp", "Latch", "Sly"),
    with_bots=with_dealer,
    ladder=LADDER,
    simulation=Simulation(
        players={
            "best": later("bots.simulation:as_coached"),
            "random": later("bots.simulation:at_random"),
        },
        measures=(
            Measure("haul", "Haul", later("bots.simulation:haul")),
            Measure("rivals", "Rivals' haul", later("bots.simulation:rivals_haul")),
        ),
    ),
    hint=later("bots.hint:hint"),
)
