"""Games that other packages add, by declaring an entry point. A fault in one harms no other."""

import logging
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib.metadata import entry_points
from types import UnionType
from typing import Any, Union, cast, get_args, get_origin, get_type_hints

from companion.engine.box import Box
from companion.engine.errors import Refusal
from companion.engine.game import Game
from companion.engine.presenter import Presenter
from companion.engine.prompts import Dialogue
from companion.engine.rules import Rules

GROUP = "tabletop_companion.games"
_KEY = re.compile(r"(?!table\Z)[a-z][a-z0-9_-]{0,23}")
"""It names the game's box file, and table.toml is taken."""
FAULTS: dict[tuple[str, str], str] = {}
"""What has gone wrong so far in plug-ins that did load, by their key and the method's name."""


def add_plugins(games: dict[str, Game]) -> dict[str, str]:
    """Add each game that loads. The others are returned by name, each with its reason."""
    try:
        declared = sorted(entry_points(group=GROUP), key=lambda entry: entry.name)
    except Exception as error:  # Any installed package's metadata may be what is broken.
        return {GROUP: f"{type(error).__name__}: {error}"}
    failed = {}
    for entry in declared:
        try:
            game = _checked(entry.load(), games)
            games[game.key] = replace(game, presenter=partial(_guarded, game))
        except (Exception, SystemExit) as error:
            failed[entry.name] = f"{type(error).__name__}: {error}"
    return failed


def _checked(game: object, games: dict[str, Game]) -> Game:
    if not isinstance(game, Game):
        raise TypeError(f"The entry point gives a {type(game).__name__}, not a Game")
    if not _KEY.fullmatch(game.key):
        raise ValueError(f"A game's key is one word in lower case, not {game.key!r}")
    if game.key in games:
        raise ValueError(f"There is already a game called {game.key}")
    if not game.seats:
        raise ValueError("The game has no seats")
    for name, wanted in get_type_hints(Game).items():
        if hasattr(game, name) and not _fits(getattr(game, name), wanted):
            raise TypeError(f"Its {name} is not of the type that Game gives it")
    return game


def _fits(value: object, wanted: Any) -> bool:
    """As far as the rest of the companion relies on it while it handles other games."""
    kind, parts = get_origin(wanted) or wanted, get_args(wanted)
    if kind in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if kind is Sequence:
        listed = isinstance(value, Collection) and not isinstance(value, str)
        return listed and all(_fits(item, parts[0]) for item in cast(Collection[object], value))
    if kind is Mapping:
        return isinstance(value, Mapping) and all(_fits(each, parts[1]) for each in value.values())
    return kind in (int, bool, range) or isinstance(value, kind)


def _guarded(game: Game, rules: Rules[Any], box: Box) -> Presenter[Any]:
    """The game's presenter, with a stand-in for each view that fails, so that play goes on."""
    presenter = game.presenter(rules, box)
    stand_ins: dict[str, object] = {"status": game.title, "narrate": "A move", "lessons": {}}
    stand_ins |= dict.fromkeys(("goal", "checklist", "panels", "recap", "announce"), ())
    stand_ins |= {"result": (), "actions": (), "out": (), "turn": None, "hand": None, "grid": None}
    for name, stand_in in stand_ins.items():
        setattr(presenter, name, partial(_view, game.key, name, getattr(presenter, name), stand_in))
    presenter.dialogue = partial(_dialogue, game, presenter.dialogue)  # type: ignore[method-assign]
    return presenter


def _view(key: str, name: str, view: Callable[..., object], stand_in: object, *given: Any) -> Any:
    try:
        shown = view(*given)
        if stand_in is not None and (
            shown is None or isinstance(shown, str) != isinstance(stand_in, str)
        ):
            raise TypeError(f"It gave {type(shown).__name__}")
    except Exception as error:
        _note(key, name, error)
        return stand_in
    return shown


def _dialogue(game: Game, dialogue: Callable[..., Dialogue[Any]], *given: Any) -> Dialogue[Any]:
    try:
        return (yield from dialogue(*given))
    except Refusal:
        raise
    except Exception as error:
        _note(game.key, "dialogue", error)
        raise Refusal(f"{game.title} has a fault: run companion doctor") from None


def _note(key: str, name: str, error: Exception) -> None:
    if (key, name) not in FAULTS:
        FAULTS[key, name] = f"{type(error).__name__}: {error}"
        logging.getLogger(__name__).error("The plug-in %s failed in %s", key, name, exc_info=error)
