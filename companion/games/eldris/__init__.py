"""Thieves of Eldris: alone against the Rivals, or a race to $8 for two to six."""

from companion.engine.game import Game
from companion.games.eldris.cards import BOX_FIELDS, CHARACTER, check_box
from companion.games.eldris.group.referee import GroupReferee
from companion.games.eldris.solo.house import HOUSE_RULES
from companion.games.eldris.solo.referee import SoloReferee

GAME = Game(
    key="eldris",
    title="Thieves of Eldris",
    short_title="Eldris",
    bgg_id=436908,
    seats=range(1, 7),
    referee=lambda setup, box: (SoloReferee if setup.solo else GroupReferee)(setup, box),
    house_rules=HOUSE_RULES,
    box_fields=BOX_FIELDS,
    check_box=check_box,
    cards=(CHARACTER,),
)
