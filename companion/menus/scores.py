"""Bringing the companion in line with the cardboard: fixing a score, and catching up."""

from collections.abc import Callable
from functools import partial

from companion.engine import sight
from companion.engine.errors import Refusal
from companion.engine.ledger import Track
from companion.engine.match import Match
from companion.engine.moves import Adjust, DropToGuide, Move, Rejoin, Scoring
from companion.engine.prompts import Choice, Choose, Dialogue, Number, Pad, seats
from companion.engine.rules import CatchUp
from companion.menus.options import Option, options
from companion.table.screen import Menu


def fix(match: Match) -> Dialogue[Adjust | None]:
    scorer = yield from Choose("Whose score?", seats(match.scorers), key="fix.who").unless_obvious()
    currency, name = match.rules.currency, match.scorers[scorer]
    limit = currency.most * currency.units
    if sight.sees_score(match, scorer, None):
        now = match.ledger.scores[scorer]
        low = now - limit if match.ledger.negative else max(0, now - limit)
        score = Number(
            f"Score for {name}?", low, now + limit, now, key="fix.score", currency=currency
        )
        change = (yield from score) - now
    else:
        question = f"Add to or take from {name}?"
        change = yield from Number(
            question, -limit, limit, key="fix.change", currency=currency, masked=True
        )
    return Adjust(scorer, change) if change else None


def catch_up(match: Match) -> Menu:
    assert isinstance(match.rules, CatchUp)
    entries: list[Option] = []
    if _has_next_round(match):
        entries.append(Choice("Rejoin at next round", partial(_skip, match, Rejoin), key="rejoin"))
    entries.append(Choice("Go to final scoring", partial(_skip, match, Scoring), key="scoring"))
    if match.ledger.track is Track.FULL and match.rules.between_rounds(match.state):
        entries.append(Choice("Drop to guide", DropToGuide(), key="guide"))
    return options("Catch up", entries, key="catch-up")


def _has_next_round(match: Match) -> bool:
    try:
        later = match.play(Rejoin(match.ledger.scores)).ledger
    except Refusal:
        return False
    return later.round > match.ledger.round and not later.over


def _skip(match: Match, move: Callable[[tuple[int, ...]], Move]) -> Dialogue[Move]:
    currency, masked = match.rules.currency, match.rules.hidden_scores
    high, totals = currency.most * currency.units, []
    low = -high if match.ledger.negative else 0
    for name, score in zip(match.scorers, match.ledger.scores, strict=True):
        question, now = f"Total for {name}?", max(low, min(score, high))
        # A hidden total cannot be the number that the entry starts from.
        ways = [Choice("Keep it", True, Pad.OK), Choice("Count up from 0", False, Pad.DOWN)]
        if masked and (yield from Choose(question, ways, key="catch-up.keep")):
            totals.append(now)
        else:
            start = 0 if masked else now
            total = Number(
                question, low, high, start, key="catch-up.total", currency=currency, masked=masked
            )
            totals.append((yield from total))
    return move(tuple(totals))
