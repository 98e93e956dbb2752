"""Where a person stands on a game's ladder.

It is worked out from their finished games, so it follows a rename, a merge, a correction and a
restored backup with nothing of its own to store.
"""

from collections.abc import Iterable
from dataclasses import replace

from companion.engine.game import Game
from companion.engine.setup import RUNG, Setup
from companion.store.save import Summary
from companion.store.saves import Saves
from companion.table.preferences import bot_names

LOSSES_TO_FALL = 2


def rung_of(saves: Saves, game: Game, name: str) -> int:
    """The rung to offer, counted from 1. Games with no name count as one person's."""
    person = saves.people.named(name)
    who = person.id if person else None
    plays = saves.each_summary(over=True, game=game.key, person=who)
    own = [play for play in plays if play.rung and play.people[0] == who]
    return climb(reversed(own), top=len(game.ladder))


def climb(plays: Iterable[Summary], top: int) -> int:
    """A win offers the next rung, and two losses the one below. The oldest game comes first."""
    rung, losses = 1, 0
    for play in plays:
        if play.ended_early or not play.rung:
            continue
        if play.players[0] not in play.winners:
            losses += play.rung == rung
        elif not (play.coached or play.assisted) and play.rung >= rung:
            rung, losses = min(play.rung + 1, top), 0
        if losses == LOSSES_TO_FALL:
            rung, losses = max(rung - 1, 1), 0
    return rung


def setup_for(game: Game, number: int, name: str, usual: Setup) -> Setup:
    """The rung's own house rules and opponents, on the player's usual track."""
    rung = game.ladder[number - 1]
    players = (name, *bot_names(game.bot_names, len(rung.bots), [name]))
    defaults = {rule.key: rule.default for rule in game.house_rules}
    terms = {**defaults, **rung.terms, RUNG: str(number)}
    return replace(usual, players=players, terms=terms, bots=dict(enumerate(rung.bots, 1)))
