"""The score pad, for any game that the companion does not know."""

from companion.engine.game import Game
from companion.engine.later import Later, Parts
from companion.engine.sheet import TEXT_HEADERS
from companion.games.pad.components import SHEETS
from companion.games.pad.options import HEADERS, SEATS


def _load() -> Parts:
    from companion.games.pad.presenter import PadPresenter
    from companion.games.pad.rules import PadRules

    return Parts(PadRules, PadPresenter)


_later = Later(_load)

GAME = Game(
    "pad",
    "Score pad",
    "Score pad",
    bgg_id=0,
    seats=SEATS,
    headers=HEADERS,
    text_headers=TEXT_HEADERS,
    has_dice=False,
    rules=_later.rules,
    presenter=_later.presenter,
    sheets=SHEETS,
)
