"""Seating somebody new in a game that has begun."""

from dataclasses import dataclass

from companion.engine.match import Match
from companion.engine.names import OPPONENTS, fold
from companion.engine.prompts import Choice, Choose, Name, Number
from companion.engine.rules import DropIn
from companion.table.screen import Command, Menu, Screen
from companion.table.table import Table


def has_room(match: Match) -> bool:
    if match.ledger.over or not isinstance(match.rules, DropIn):
        return False
    return len(match.without_absentees().setup.players) < match.game.seats[-1]


def menu(table: Table, match: Match) -> Menu:
    match = match.without_absentees()
    seated, ledger, currency = match.setup.players, match.ledger, match.rules.currency
    known = (*table.preferences.players, f"Player {len(seated) + 1}")
    names = [name for name in known if fold(name) not in map(fold, seated)]
    choices = [Choice(name, name, tap=f"player={name}") for name in names]
    choices.append(Choice("A new name", "", key="new-name"))
    name = yield from Choose("Who joins?", choices, key="join.who", listed=True)
    name = name or (yield from Name("Name?", names, (*seated, *OPPONENTS), key="join.name"))
    most = currency.most * currency.units
    last = max(-most, min(ledger.scores[ledger.ranking()[-1]], most))  # Level with whoever is last.
    low = -most if ledger.negative else 0
    score = yield from Number(
        f"{name} starts on?", low, most, last, key="join.score", currency=currency
    )
    return Seat(name, score)


@dataclass(frozen=True)
class Seat(Command):
    name: str
    score: int

    def run(self, screen: Screen) -> None:
        screen.table.seat(self.name, self.score)
