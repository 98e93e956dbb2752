"""How the table says which moves were just made, undone or redone."""

from companion.engine import sight, speech
from companion.engine.match import Match
from companion.engine.phrase import Phrase, short


def played(match: Match, since: int, moves: int) -> str:
    first = _lines(match, since)[0]
    return _in_each_form("", [first], f", and {moves - 1} more" if moves > 2 else "")


def undone(match: Match, since: int) -> str:
    return _in_each_form("Undid: ", _lines(match, since))


def redone(match: Match, since: int) -> str:
    return _in_each_form("Redid: ", _lines(match, since)[:1])


def _lines(match: Match, since: int) -> list[str]:
    """Only what the whole table knows of."""
    return sight.log(match, since=since) or ["a move"]


def _in_each_form(before: str, lines: list[str], after: str = "") -> str:
    full, brief = (before + "; ".join(map(form, lines)) + after for form in (str, short))
    return Phrase(full, short=brief, spoken=speech.sentences([before, *lines, after.lstrip(", ")]))
