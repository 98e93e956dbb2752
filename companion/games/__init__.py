"""The games. Each is a folder here that exports its GAME, and one entry in GAMES.

Another package adds a game with an entry point: see `companion.plugins`.
"""

from companion.engine.game import Game
from companion.games import cadwallon, crits, den, eldris, pad
from companion.plugins import add_plugins

GAMES: dict[str, Game] = {
    game.key: game
    for game in (
        crits.GAME,
        eldris.GAME,
        den.GAME,
        cadwallon.GAME,
        pad.GAME,
    )
}
BUILT_IN = frozenset(GAMES)
FAILED_PLUGINS = add_plugins(GAMES)
