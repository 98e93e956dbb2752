"""The games. Each is a folder here that exports its GAME, and one entry in GAMES."""

from companion.engine.game import Game
from companion.games import cadwallon, crits, den, eldris

GAMES: dict[str, Game] = {
    game.key: game
    for game in (
        crits.GAME,
        eldris.GAME,
        den.GAME,
        cadwallon.GAME,
    )
}
