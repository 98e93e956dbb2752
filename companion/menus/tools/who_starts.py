"""Picks a first player, or a whole order."""

from dataclasses import dataclass
from functools import partial
from secrets import SystemRandom

from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Pad
from companion.engine.views import Big, Part, Rows
from companion.menus.tools.company import Company
from companion.table.screen import Command, Menu, Screen
from companion.table.table import Table


def menu(table: Table) -> Menu:
    company = Company.usual(table)
    while True:
        choices = [Choice("Pick one", "one"), Choice("Pick an order", "order")]
        choices += company.entry(table)
        chosen = yield from Choose("Who starts?", choices, key="starts", listed=True)
        if chosen != "players":
            return Draw(company, whole_order=chosen == "order")
        company = yield from company.changed(table)


@dataclass(frozen=True)
class Draw(Command):
    company: Company
    whole_order: bool
    count: int = 1

    def run(self, screen: Screen) -> None:
        table = screen.table
        self.company.remember(table)
        names = self.company.names(table)
        screen.open(partial(self._result, SystemRandom().sample(names, len(names))))

    def _result(self, order: list[str]) -> Menu:
        rows = Rows(tuple((name, str(place)) for place, name in enumerate(order, 1)))
        shown: Part = rows if self.whole_order else Big(f"{order[0]} starts")
        again = Draw(self.company, self.whole_order, self.count + 1)
        choices = [
            Choice("Again", again, Pad.LEFT, key="again"),
            Choice("Close", None, Pad.OK, key="close"),
        ]
        title = Phrase(f"Draw {self.count}", spoken="")
        return (yield from Choose(title, choices, key="starts.drawn", show=[shown]))
