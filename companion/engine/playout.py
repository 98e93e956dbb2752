"""Plays a match on with bots in its seats."""

from collections.abc import Mapping, Sequence

from companion.engine.errors import require
from companion.engine.ledger import State
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.moves import COMMON_MOVES, Move
from companion.engine.playable import CHANCE, Bot, Playable, ask


def seated_bots(match: Match) -> dict[int, Bot]:
    """The bot of each seat that the `bots:` header names, if the game has one at that level."""
    bots = match.game.bots
    return {seat: bot for seat, level in match.setup.bots.items() if (bot := bots.get(level))}


def bot_to_act(match: Match, state: State | None = None) -> int | None:
    """The seat of the bot that acts now, or that acted in an earlier state of this match."""
    rules, now = match.rules, state or match.state
    if not match.setup.bots or not isinstance(rules, Playable) or now.ledger.over:
        return None
    actor = rules.actor(now)
    return actor if actor is not CHANCE and actor in seated_bots(match) else None


def play_for(match: Match, seat: int, moves: Sequence[Move]) -> Match:
    """Play a bot's answer as automatic moves. A bot can move for no seat but its own."""
    rules = match.rules
    assert isinstance(rules, Playable)
    require(moves, "It gave no move")
    for move in moves:
        its_turn = not match.ledger.over and rules.actor(match.state) == seat
        require(its_turn and not isinstance(move, COMMON_MOVES), "That move was not its to make")
        match = match.play(move, automatic=True)
    return match


def play_out(match: Match, bots: Mapping[int, Bot], luck: Luck) -> Match:
    """Let chance and these bots move, until the game is over or some other seat has to act."""
    rules = match.rules
    assert isinstance(rules, Playable)
    while not match.ledger.over:
        actor = rules.actor(match.state)
        if actor is CHANCE:
            match = match.play(rules.chance_move(match.state, luck), automatic=True)
        elif actor in bots:
            think = ask(bots[actor], rules.observe(match.state, actor), luck)
            match = play_for(match, actor, think())
        else:
            break
    return match
