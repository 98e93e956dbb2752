"""Plays a match on with bots in its seats."""

from collections.abc import Callable, Mapping, Sequence

from companion.engine.errors import require
from companion.engine.ledger import State, Track
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.moves import COMMON_MOVES, Move
from companion.engine.playable import CHANCE, Bot, Playable, ask

LONGEST_RUN = 10_000
"""Moves in a row with no person, past which the bots are taken to be going round in circles."""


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


def due_move(match: Match, luck: Luck) -> Move | None:
    """A deal, draw or hidden roll that the companion makes now, before anybody acts."""
    return None if match.ledger.over else match.rules.due(match.state, luck)


def thinking(match: Match, seat: int, bot: Bot, luck: Luck) -> Callable[[], Sequence[Move]]:
    """A bot's search for its next move, on what its seat may see."""
    assert isinstance(match.rules, Playable)
    return ask(bot, match.rules.observe(match.state, seat), luck)


def play_unasked(match: Match, luck: Luck) -> Match | None:
    """The match after the move that is due, or else a seated bot's. None if a person is next."""
    if due := due_move(match, luck):
        return match.play(due, automatic=True)
    if (seat := bot_to_act(match)) is None:
        return None
    return play_for(match, seat, thinking(match, seat, seated_bots(match)[seat], luck)())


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
            match = play_for(match, actor, thinking(match, actor, bots[actor], luck)())
        else:
            break
    return match


def advance(match: Match, luck: Luck) -> Sequence[Move]:
    """The moves that are due and those of the seated bots, until a person has to act."""
    rules, since = match.rules, match.length
    if match.ledger.over:
        return ()
    if not isinstance(rules, Playable) or match.ledger.track is not Track.FULL:
        require(not match.setup.bots, "These bots ask about the table, so they cannot play alone")
        return ()
    while not (match.ledger.over or rules.pauses(match.state)):
        require(match.length - since < LONGEST_RUN, f"No end came in {LONGEST_RUN:,} moves")
        if not (further := play_unasked(match, luck)):
            break
        match = further
    return rules.condensed(match.steps(since))
