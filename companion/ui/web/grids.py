"""What a phone does with a game's grid of scores, and with the sheets that lay one out."""

import re
from dataclasses import asdict
from typing import Annotated, Any

from msgspec import Meta

from companion.engine import sight
from companion.engine.errors import Malformed
from companion.engine.match import Match
from companion.engine.names import fold
from companion.engine.words import read_number
from companion.menus.sheets import tag_of
from companion.table.serials import Stale
from companion.table.table import Table
from companion.ui.web.commands import PhoneMessage, Whole
from companion.ui.web.replies import Json

LONGEST_SUM = 200
_SUM = re.compile(r"\s*+[-+\u2212]?\s*+[0-9]++(\s*+[-+\u2212]\s*+[0-9]++)*+\s*+")


class DoFill(PhoneMessage):
    """It names a cell and no prompt, so that everyone can write at once."""

    game: Whole
    row: str
    seat: Whole
    value: Annotated[Whole | str, Meta(description="a whole number, or a sum such as 12+7-3")]


class DoSaveSheet(PhoneMessage):
    sheet: Annotated[dict[str, Any], Meta(description="an object with the lines of a sheet")]
    instead_of: str | None = None


class DoRemoveSheet(PhoneMessage):
    title: str


COMMANDS = (DoFill, DoSaveSheet, DoRemoveSheet)


def obey(table: Table, command: DoFill | DoSaveSheet | DoRemoveSheet) -> None:
    match command:
        case DoFill():
            if not table.save or table.save.id != command.game:
                raise Stale("That game is no longer on the table")
            most = table.save.match.rules.currency.most
            return table.fill(command.row, command.seat, read_sum(str(command.value), most))
        case DoSaveSheet():
            _save(table, command)
        case DoRemoveSheet():
            table.sheets.remove(command.title)
    return table.refresh()


def _save(table: Table, command: DoSaveSheet) -> None:
    """A sheet's tags follow it to a new title."""
    before = {fold(sheet.title): tag_of(sheet) for sheet in table.sheets.all()}
    now = tag_of(table.sheets.keep(command.sheet, command.instead_of))
    was = before.get(fold(command.instead_of or ""), now)
    for game in table.games:
        own = (
            t for t in table.boxes.tags() if t.game == game and t.facts.get("sheet") == was != now
        )
        table.boxes.teach_all(game, {tag.uid: {**tag.facts, "sheet": now} for tag in own})


def read_sum(text: str, most: int) -> int:
    """
    >>> read_sum("12 + 7-3", most=999)
    16
    """
    if len(text) > LONGEST_SUM or not _SUM.fullmatch(text):
        raise Malformed("Write a whole number, or a sum such as 12+7-3")
    terms = re.findall(r"[-+\u2212]?[0-9]+", "".join(text.split()))
    return read_number(str(sum(read_number(term, most=most) for term in terms)), most=most)


def grid(match: Match) -> Json | None:
    shown = sight.grid(match)
    return asdict(shown) if shown else None


def sheets(table: Table) -> Json:
    own = table.sheets.all()
    every = table.sheets.all([sheet for game in table.games.values() for sheet in game.sheets])
    listed = [{**asdict(sheet), "own": sheet in own} for sheet in every]
    return {"sheets": listed, "notices": table.sheets.faults}
