"""How to win, and the switch for lessons."""

from dataclasses import dataclass

from companion.engine.match import Match
from companion.engine.prompts import Choice
from companion.menus.options import Option, options, showing
from companion.table.screen import Command, Menu, Screen


def menu(match: Match) -> Menu:
    entries: list[Option] = []
    if goal := match.presenter.goal():
        entries.append(Choice("How to win", showing(*goal), key="goal"))
    entries.append(Choice("Teach from the start", TeachAgain(), key="again", detail="for a guest"))
    entries.append(Choice("Skip all lessons", SkipLessons(), key="skip"))
    return options("How to play", entries, key="teaching")


@dataclass(frozen=True)
class TeachAgain(Command):
    def run(self, screen: Screen) -> None:
        table = screen.table
        match = table.playing.save.match
        table.teacher.begin_again(match)
        table.restate()
        if goal := match.presenter.goal():
            screen.open(showing(*goal))


@dataclass(frozen=True)
class SkipLessons(Command):
    def run(self, screen: Screen) -> None:
        screen.skip_lessons()
