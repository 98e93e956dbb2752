"""Plays as other programs take them: a BG Stats link, or rows for a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from companion.engine.game import Game
from companion.engine.ledger import placed
from companion.engine.match import Match
from companion.engine.sight import sees_score
from companion.store.person import id_from_name
from companion.store.save import Save, Summary
from companion.store.standing import has_points, is_void

BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="
COLUMNS = (
    *("number", "game", "date", "minutes", "track", "finished"),
    *("seat", "player", "score", "winner", "rank", "coached", "assisted"),
    *("time_zone", "local_day", "ended_early", "bot"),
    *("team", "team_score", "team_place"),
)

# What a spreadsheet would take for a formula, a number, a date, an error or a truth value.
_NOT_TEXT = re.compile(
    r"[-=+@\uff1d\uff0b\uff0d\uff20\d.$('#]|(true|false)$"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ,./-]*\d",
    re.IGNORECASE,
)


def bgstats_link(save: Save, now: str | None = None) -> str:
    """An undated play is sent as ending `now` (in UTC), or else by this machine's clock."""
    match, game, sheet = save.match, save.match.game, save.match.sheet
    date = save.date or now or f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}"
    play = {
        "sourceName": "Tabletop Companion",
        "sourcePlayId": save.uid,
        # Noon is the same day in the most time zones.
        "playDate": date if " " in date else f"{date} 12:00:00",
        **({"durationMin": save.minutes} if save.minutes is not None else {}),
        "game": {
            "name": match.title,
            "sourceGameId": f"{game.key}-{id_from_name(sheet.title)}" if sheet.title else game.key,
            **({"bggId": bgg} if (bgg := sheet.bgg or game.bgg_id) else {}),
            "highestWins": not match.ledger.lowest_wins,
            "noPoints": not has_points(match),
        },
        "players": [
            _player(save, seat) for seat in range(len(match.setup.players))[: match.seated]
        ],
        **({"comments": teams} if (teams := _teams(match)) else {}),
    }
    return BG_STATS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")


def _player(save: Save, seat: int) -> dict[str, Any]:
    match = save.match
    ledger, players = match.ledger, match.setup.players
    player: dict[str, Any] = {
        "name": players[seat],
        "sourcePlayerId": _player_id(save, seat),
        "winner": seat in ledger.winners and not is_void(match),
        "startPlayer": seat == _first_player(match),
    }
    if sees_score(match, seat, None) and has_points(match):
        player["score"] = match.rules.currency.value(ledger.scores[seat])
    sides = [side for side in match.sides if side.seats[0] < len(players)]  # No solo opponent.
    for place, side in placed(sides, ledger):
        if seat in side.seats:
            player |= {"rank": place} if ledger.over else {}
            player |= {"role": side.team} if side.team else {}  # The link has no field for a team.
    return player


def _teams(match: Match) -> str:
    show, points = match.rules.currency.show, has_points(match)
    return "\n".join(
        f"{side.team} ({', '.join(match.scorers[seat] for seat in side.seats)})"
        + (f": {show(side.total)}" if points else "")
        for _, side in placed(match.sides, match.ledger)
        if side.team
    )


def _player_id(save: Save, seat: int) -> str:
    setup = save.match.setup
    if seat in setup.bots:  # It must not pass for a person of the same name.
        return id_from_name(f"{setup.players[seat]}\0{setup.bots[seat]}")
    return (save.people[seat] if save.people else None) or id_from_name(setup.players[seat])


def _first_player(match: Match) -> int:
    """The first seat, unless the game opens by saying who leads."""
    for step in match.steps():
        if step.move.verb == "lead" and step.before.ledger.round == 1:
            return int(step.after.ledger.turn)
    return int(match.opening.ledger.turn)


def spreadsheet(plays: Iterable[Summary], games: Mapping[str, Game]) -> str:
    """CSV, with a row for each player of each game."""
    text = io.StringIO()
    table = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(COLUMNS)
    for play in plays:
        title = _as_text(play.title or games[play.game].title)
        about = (play.id, title, play.date, play.minutes, play.track)
        for seat, name in enumerate(play.players, 1):
            score = play.scores[name] if play.scores and play.has_points else None
            winner = _yes(name in play.winners) if play.over else None
            player = (seat, _as_text(name), score, winner, play.rank)
            marks = (_yes(play.coached), _yes(play.assisted))
            zone = "UTC" if play.date and " " in play.date else None
            more = (zone, play.day, _yes(play.ended_early), play.bots.get(name))
            team = play.team_of(name)
            side = (team.name, team.score, team.place if play.decided else None) if team else ()
            row = (*about, _yes(play.over), *player, *marks, *more, *(side or [None] * 3))
            table.writerow(row)
    # Excel reads accents rightly only after a byte order mark.
    return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()


def _as_text(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.match(text) else text


def _yes(fact: bool) -> str:
    return "yes" if fact else "no"
