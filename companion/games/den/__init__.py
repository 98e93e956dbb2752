"""Thieves Den, for 2 to 5 players, of whom all but one may be the Magistrate."""

from functools import partial

from companion.engine.game import Game
from companion.engine.later import Later
from companion.engine.setup import Level
from companion.games.den.box import FENCE_CARD, FIELDS
from companion.games.den.options import FOLLOW, HEAD_START, LADDER, MAJORITIES, STASH, with_bots

later = partial(Later, __name__)

GAME = Game(
    "den",
    "Thieves Den",
    "Den",
    bgg_id=257160,
    seats=range(2, 6),
    rules=later("rules:DenRules"),
    presenter=later("presenter:DenPresenter"),
    house_rules=(HEAD_START, STASH),
    headers=(MAJORITIES, FOLLOW),
    prepare=later("dialogues.opening:prepare"),
    box_fields=FIELDS,
    cards=(FENCE_CARD,),
    has_dice=False,
    bots=dict.fromkeys(Level),
    bot_names=("Magistrate", "Bailiff", "Sheriff", "Beadle"),
    with_bots=with_bots,
    ladder=LADDER,
)
