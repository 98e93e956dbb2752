"""The rules that the menu looks up."""

from collections.abc import Sequence
from functools import partial

from companion.engine.presenter import MenuAction
from companion.engine.prompts import Choice, Choose, Dialogue, tell
from companion.engine.views import Page, Text
from companion.games.den import help
from companion.games.den.components import LOCATIONS, POWER_TILES
from companion.games.den.views.panels import limits


def _entry(name: str, text: str, key: str = "") -> Choice[Page]:
    page = Page(name, (Text(text),), key="lookup.entry")
    return Choice(name, page, key=key or name.lower().replace(" ", "-"), detail=text)


_TILES = Choose(
    "Which tile?",
    [_entry(tile.label, tile.text, tile.key) for tile in POWER_TILES],
    key="lookup.tile",
    rule=help.POWER,
)
_LOCATIONS = Choose(
    "Which Location?",
    [_entry(name, text) for name, text in LOCATIONS.items()],
    key="lookup.location",
    rule=help.ACTIONS["Steal"],
)
_ACTIONS = Choose(
    "Which action?",
    [_entry(name, text) for name, text in help.ACTIONS.items()],
    key="lookup.action",
    rule=help.THIEVING,
)


def _look_up(index: Choose[Page]) -> Dialogue[None]:
    yield from tell((yield from index), "Done", rule=index.rule)


def _read_limits(players: int) -> Dialogue[None]:
    yield from tell(limits(players), "Done", rule=help.LIMITS)


def actions(players: int) -> Sequence[MenuAction]:
    return [
        MenuAction("Power tiles", partial(_look_up, _TILES), key="power-tiles"),
        MenuAction("Locations", partial(_look_up, _LOCATIONS), key="locations"),
        MenuAction("Actions", partial(_look_up, _ACTIONS), key="actions"),
        MenuAction("Limits and supply", partial(_read_limits, players), key="limits"),
    ]
