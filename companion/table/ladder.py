"""A person's next game on a ladder. `store.climbs` keeps their place."""

from dataclasses import replace

from companion.engine.game import Game
from companion.engine.setup import RUNG, Setup
from companion.table.preferences import bot_names


def setup_for(game: Game, number: int, name: str, usual: Setup) -> Setup:
    """The rung's own house rules and opponents, on the player's usual track."""
    rung = game.ladder[number - 1]
    players = (name, *bot_names(game.bot_names, len(rung.bots), [name]))
    defaults = {rule.key: rule.default for rule in game.house_rules}
    terms = {**defaults, **rung.terms, RUNG: str(number)}
    return replace(usual, players=players, terms=terms, bots=dict(enumerate(rung.bots, 1)))
