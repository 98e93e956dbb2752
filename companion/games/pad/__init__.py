"""The score pad, for any game that the companion does not know."""

from functools import partial

from companion.engine.game import Game
from companion.engine.later import Later
from companion.engine.setup import LATE
from companion.engine.sheet import HEADERS, TEAMS, TEXT_HEADERS
from companion.games.pad.components import SHEETS

later = partial(Later, __name__)

GAME = Game(
    "pad",
    "Score pad",
    "Score pad",
    bgg_id=0,
    seats=range(1, 9),
    headers=(*HEADERS, TEAMS, LATE),
    text_headers=TEXT_HEADERS,
    has_dice=False,
    rules=later("rules:PadRules"),
    presenter=later("presenter:PadPresenter"),
    sheets=SHEETS,
)
