"""Thieves Den, for 2 to 5 players, of whom all but one may be the Magistrate."""

from companion.engine.game import Game
from companion.games.den import bots
from companion.games.den.box import FENCE_CARD, FIELDS
from companion.games.den.dialogues.opening import prepare
from companion.games.den.options import FOLLOW, HEAD_START, LADDER, MAJORITIES, STASH
from companion.games.den.presenter import DenPresenter
from companion.games.den.rules import DenRules

GAME = Game(
    "den",
    "Thieves Den",
    "Den",
    bgg_id=257160,
    seats=range(2, 6),
    rules=DenRules,
    presenter=DenPresenter,
    house_rules=(HEAD_START, STASH),
    headers=(MAJORITIES, FOLLOW),
    prepare=prepare,
    box_fields=FIELDS,
    cards=(FENCE_CARD,),
    has_dice=False,
    bots=dict.fromkeys(bots.HABITS),
    bot_names=bots.NAMES,
    with_bots=bots.guided,
    ladder=LADDER,
)
