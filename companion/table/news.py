"""What the whole table is told: pages to read before play goes on, and a word on the last move."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial

from companion.engine import sight, speech
from companion.engine.conversation import converse
from companion.engine.match import Match
from companion.engine.phrase import Phrase, short
from companion.engine.views import Page
from companion.table.frames import Frame
from companion.table.pages import read_out


@dataclass(frozen=True)
class News:
    """Set-up, recaps and bots' turns. They are orders to the table, so any screen turns the page
    for all, and none gives an order that has already been carried out."""

    told: int
    """How many steps of the game it covers."""
    pages: tuple[tuple[str, Page], ...] = ()
    """Each under its heading."""
    at: int = 0

    @staticmethod
    def of(match: Match, since: int | None = None, first: Iterable[Page] = ()) -> "News":
        opening = [(match.game.short_title, page) for page in first]
        latest = () if since is None else sight.news(match, since)
        return News(sight.settled(match), (*opening, *latest))

    def and_since(self, match: Match) -> "News":
        """What is still unread, and then what has happened since."""
        latest = News.of(match, self.told)
        return News(latest.told, self.pages + latest.pages, self.at) if self.frame else latest

    @cached_property
    def frame(self) -> Frame | None:
        """The page on show, until all have been read."""
        if self.at >= len(self.pages):
            return None
        heading, page = self.pages[self.at]
        return Frame(converse(partial(read_out, [page])), heading=heading)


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
