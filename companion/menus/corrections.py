"""Putting a finished game right: a score, or its date. It keeps its place in the history."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date

from companion.engine.moves import Adjust
from companion.engine.prompts import Number
from companion.menus import scores
from companion.store.save import Save, local_day
from companion.table.screen import Command, Menu, Screen
from companion.table.table import Table

YEARS = range(2000, 2100)


def fix(save: Save) -> Menu:
    adjust = yield from scores.fix(save.match)
    return Correct(adjust) if adjust else None


@dataclass(frozen=True)
class Correct(Command):
    adjust: Adjust

    def run(self, screen: Screen) -> None:
        screen.table.correct(self.adjust)


def set_date(table: Table, save: Save) -> Menu:
    known = save.date or table.calendar.now()
    was = date.fromisoformat(local_day(known)) if known else date(2026, 1, 1)
    start = min(max(was.year, YEARS[0]), YEARS[-1])
    year = yield from Number("Year?", YEARS[0], YEARS[-1], start, key="date.year")
    month = yield from Number("Month?", 1, 12, was.month, key="date.month")
    last = monthrange(year, month)[1]
    day = yield from Number("Day?", 1, last, min(was.day, last), key="date.day")
    return SetDate(save.id, date(year, month, day).isoformat())


@dataclass(frozen=True)
class SetDate(Command):
    save_id: int
    day: str

    def run(self, screen: Screen) -> None:
        table = screen.table
        table.saves.set_date(self.save_id, self.day)
        table.refresh()
        screen.say(f"Dated {self.day}")
