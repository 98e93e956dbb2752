"""How to win, and the switch for lessons."""

from dataclasses import dataclass

from companion.engine.match import Match
from companion.engine.prompts import Choice
from companion.menus.options import Option, options, showing
from companion.table.writer import Command, Menu, Table


def menu(match: Match) -> Menu:
    entries: list[Option] = []
    if goal := match.presenter.goal():
        entries.append(Choice("How to win", showing(*goal), key="goal"))
    entries.append(Choice("Teach from the start", TeachAgain(), key="again", detail="for a guest"))
    entries.append(Choice("Skip all lessons", SkipLessons(), key="skip"))
    return options("How to play", entries, key="teaching")


@dataclass(frozen=True)
class TeachAgain(Command):
    def run(self, table: Table) -> None:
        assert table.save
        table.teacher.begin_again(table.save.match)
        if goal := table.save.match.presenter.goal():
            table.open(showing(*goal))


@dataclass(frozen=True)
class SkipLessons(Command):
    def run(self, table: Table) -> None:
        table.skip_lessons()
