"""Cadwallon: City of Thieves, for 2 to 4 gangs."""

from companion.engine.game import Game
from companion.games.cadwallon.box import CARDS, FIELDS, check_box, prepare
from companion.games.cadwallon.referee import CadwallonReferee
from companion.games.cadwallon.terms import DUCATS, HEADERS

GAME = Game(
    "cadwallon",
    "Cadwallon: City of Thieves",
    "Cadwallon",
    bgg_id=69120,
    seats=range(2, 5),
    referee=CadwallonReferee,
    house_rules=(DUCATS,),
    headers=HEADERS,
    prepare=prepare,
    box_fields=FIELDS,
    check_box=check_box,
    cards=CARDS,
)
