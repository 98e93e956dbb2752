"""Games that other packages add, by declaring an entry point."""

import re
from importlib.metadata import entry_points

from companion.engine.game import Game

GROUP = "tabletop_companion.games"
_KEY = re.compile(r"(?!table\Z)[a-z][a-z0-9_-]{0,23}")
"""It names the game's box file, and table.toml is taken."""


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
            games[game.key] = game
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
    return game
