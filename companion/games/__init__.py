"""The games. Each is a folder here that exports its GAME, and one entry in GAMES."""

from companion.engine.game import Game

GAMES: dict[str, Game] = {}
