"""The one rule that says when a game is assisted.

A game is assisted if a decision was changed after the luck or the secret that followed it was
seen. Correcting a report of the cardboard is no decision. On the ladder, so is a game in which
somebody has set a score.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from companion.engine import privacy, sight
from companion.engine.match import Match
from companion.engine.moves import (
    COMMON_MOVES,
    Adjust,
    Correct,
    Move,
    Rejoin,
    Scoring,
    Stop,
    Winners,
)
from companion.engine.playable import CHANCE, Playable
from companion.engine.playout import bot_to_act
from companion.engine.rules import Step


def sets_a_score(match: Match, moves: Iterable[Move]) -> bool:
    by_hand = Adjust | Rejoin | Scoring | Correct | Winners
    return bool(match.setup.rung) and any(isinstance(move, by_hand) for move in moves)


def has_hindsight(match: Match, real_dice: bool) -> bool:
    """Whether the moves that are undone let somebody decide again, knowing what followed."""
    rules, decided = match.rules, False
    for step in match.undone:
        if not privacy.seen_move(rules, step, step.after, None):
            continue  # A mark for a move that nobody else knows of would give it away.
        move = step.move
        ends = step.after.ledger.over and not step.before.ledger.over
        tells_all = ends and sight.has_secrets(replace(match, last=step.previous))
        if tells_all and isinstance(move, Stop | Scoring):  # The rest is still to be decided.
            return True
        own = not (step.automatic or isinstance(move, COMMON_MOVES) or _is_chance(match, step))
        decides = own and rules.decides(move)
        # Real dice on the line of a decision may simply have been mistyped.
        if decides and (tells_all or rules.reveals(move) or (move.rolled and not real_dice)):
            return True
        if decided and (tells_all or _shows_something(match, step)):
            return True
        decided |= decides
    return False


def _is_chance(match: Match, step: Step[Any]) -> bool:
    rules = match.rules
    own_move = not (step.before.ledger.over or isinstance(step.move, COMMON_MOVES))
    return own_move and isinstance(rules, Playable) and rules.actor(step.before) is CHANCE


def _shows_something(match: Match, step: Step[Any]) -> bool:
    by_a_bot = step.automatic and bot_to_act(match, step.before) is not None
    return match.rules.reveals(step.move) or step.move.rolled or by_a_bot or _is_chance(match, step)
