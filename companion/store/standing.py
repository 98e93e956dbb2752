"""How a game stands, kept beside its moves so that lists need no replay."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.engine.errors import Malformed
from companion.engine.ledger import Track
from companion.engine.match import Match
from companion.engine.setup import Level
from companion.engine.sight import status
from companion.store import checksums
from companion.store.person import Person, names_today
from companion.store.save import Summary


def columns(match: Match) -> dict[str, Any]:
    ledger, outcome = match.ledger, match.outcome()
    hidden = match.rules.hidden_scores and not ledger.over
    standing = {
        "players": match.setup.players,
        "track": ledger.track,
        "status": status(match),
        "scores": None if hidden else outcome["scores"],
        "shown": None if hidden else [match.rules.currency.show(s) for s in ledger.scores],
        "winners": outcome["winners"],
        "rank": ledger.rank,
        "bots": sorted(match.setup.bots.items()),
        "lowest_wins": ledger.lowest_wins,
        "ended_early": match.ended_early,
        "rung": match.setup.rung,
        "title": match.sheet.title or None,
    }
    row = {"over": ledger.over, "standing": json.dumps(standing)}
    return {**row, "standing_checksum": checksums.of_standing(row)}


def decided_nothing(scores: Sequence[float], seats: int) -> bool:
    """Of a game that was ended early: a solo game is abandoned, and level scores rank nobody."""
    return seats == 1 or len(set(scores)) == 1


def is_intact(row: Mapping[str, Any]) -> bool:
    """Damage that came before the checksums did shows only in the shape."""
    if row["standing_checksum"] != checksums.of_standing(row):
        return False
    try:
        standing = json.loads(row["standing"])
        scores, players, winners = standing["scores"], standing["players"], standing["winners"]
        words = (*players, *winners, standing["status"], standing["rank"] or "")
        if standing["track"] not in list(Track) or not all(isinstance(w, str) for w in words):
            return False
        if scores is None:
            return not (row["over"] or winners)
        numbers = all(isinstance(scores[name], int | float) for name in (*players, *winners))
        return numbers and len(standing["shown"]) == len(scores)
    except (LookupError, TypeError, ValueError):
        return False


def with_result(match: Match, row: Mapping[str, Any]) -> Match:
    """A finished game keeps its result, even if a later release would add it up differently."""
    if match.last is None:
        raise Malformed("The result is missing")
    kept, units = json.loads(row["standing"]), match.rules.currency.units
    scores = tuple(round(score * units) for score in kept["scores"].values())
    winners = map(list(kept["scores"]).index, kept["winners"])
    ledger = replace(match.ledger, scores=scores).finish(winners, kept["rank"])
    return replace(match, last=replace(match.last, after=replace(match.state, ledger=ledger)))


def summary(row: Mapping[str, Any], people: Sequence[Person | None] = ()) -> Summary:
    kept = json.loads(row["standing"])
    stored, seats = list(kept["scores"] or kept["players"]), len(kept["players"])
    names = names_today(stored, people)
    scores = kept["scores"] and dict(zip(names, kept["scores"].values(), strict=True))
    early = kept.get("ended_early", False)
    void = early and decided_nothing(list(scores.values()), seats)
    return Summary(
        id=row["id"],
        uid=str(row["uid"]),
        game=row["game"],
        players=names[:seats],
        track=Track(kept["track"]),
        status=kept["status"],
        over=bool(row["over"]),
        winners=() if void else tuple(names[stored.index(name)] for name in kept["winners"]),
        rank=None if void else kept["rank"],
        scores=scores,
        shown=scores and dict(zip(names, kept["shown"], strict=True)),
        date=None if row["date"] is None else str(row["date"]),
        minutes=None if row["minutes"] is None else int(row["minutes"]),
        coached=bool(row["coached"]),
        assisted=bool(row["assisted"]),
        counter=int(row["counter"]),
        bots={names[seat]: Level(level) for seat, level in kept.get("bots", ())},
        people=tuple(person.id if person else None for person in people),
        lowest_wins=kept.get("lowest_wins", False),
        ended_early=early,
        decided=bool(row["over"]) and not void,
        rung=kept.get("rung"),
        title=kept.get("title"),
    )
