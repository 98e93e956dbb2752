"""The short form of the history: past games, unfinished ones, records and the companion's rolls."""

from functools import partial
from typing import TYPE_CHECKING

from companion.engine import sight
from companion.engine.prompts import Choice, Choose, Pad
from companion.engine.views import Text
from companion.store.saves import Summary
from companion.table.frames import Menu

if TYPE_CHECKING:
    from companion.table.table import Table


def menu(table: "Table") -> Menu:
    return (yield from _past(table))


def unfinished(table: "Table") -> Menu:
    games = [_entry(table, summary) for summary in table.saves.summaries(over=False)]
    summary = yield from Choose("Unfinished games", games, listed=True)
    about = [Text(", ".join(summary.players)), Text(summary.status)]
    choices = [
        Choice("Resume", partial(table.resume, summary.id), Pad.OK),
        Choice("Delete", None, Pad.LEFT, local=True),
    ]
    action = yield from Choose(table.games[summary.game].title, choices, show=about)
    return action or (yield from _delete(table, summary))


def _past(table: "Table") -> Menu:
    games = [_entry(table, summary) for summary in table.saves.summaries(over=True)]
    summary = yield from Choose("Past games", games, listed=True)
    page = sight.standings(table.saves.load(summary.id).match)
    choices = [Choice("Close", False, Pad.OK), Choice("Delete", True, Pad.LEFT, local=True)]
    if (yield from Choose(table.games[summary.game].title, choices, show=page.parts)):
        return (yield from _delete(table, summary))
    return None


def _entry(table: "Table", summary: Summary) -> Choice[Summary]:
    title, count = table.games[summary.game].short_title, len(summary.players)
    label = f"{title} solo" if count == 1 else f"{title} for {count}"
    return Choice(label, summary, detail=(summary.date or "")[5:10])


def _delete(table: "Table", summary: Summary) -> Menu:
    """The one confirmation that the companion asks for, as this cannot be undone."""

    def delete() -> None:
        table.saves.delete(summary.id)
        table.go_home("Deleted")

    choices = [Choice("Keep", None, Pad.LEFT), Choice("Delete", delete, Pad.RIGHT)]
    return (yield from Choose("Delete it for good?", choices))
