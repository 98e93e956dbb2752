"""What the menus can end in. Each is plain data, which the table carries out on its own thread."""

from dataclasses import dataclass, replace
from functools import partial

from companion.engine.conversation import converse
from companion.engine.game import Game
from companion.engine.setup import Setup
from companion.menus import box_tasks
from companion.store.person import is_unnamed
from companion.table.screen import Command, Menu, Screen
from companion.table.table import Table


@dataclass(frozen=True)
class GoHome(Command):
    def run(self, screen: Screen) -> None:
        screen.table.go_home()


@dataclass(frozen=True)
class Undo(Command):
    def run(self, screen: Screen) -> None:
        screen.undo()


@dataclass(frozen=True)
class Redo(Command):
    def run(self, screen: Screen) -> None:
        screen.table.redo()


@dataclass(frozen=True)
class Start(Command):
    """Remember a set-up for next time, and play it."""

    game: Game
    setup: Setup
    real_dice: bool

    def run(self, screen: Screen) -> None:
        table = screen.table
        table.preferences.remember(self.game, self.setup)
        if self.real_dice != table.real_dice:
            table.use_real_dice(self.real_dice)
        Offer(self.game, self.setup).run(screen)


@dataclass(frozen=True)
class Offer(Command):
    """Offer any job on the box that would help this game, and then go on to its own questions."""

    game: Game
    setup: Setup

    def run(self, screen: Screen) -> None:
        setup, box = self.game.seating(self.setup), screen.table.boxes.box(self.game.key)
        prepare = Prepare(self.game, setup)
        for task in self.game.box_tasks:
            if task.offered(setup) and not task.done(box):
                return screen.open(partial(box_tasks.offer, self.game.key, task, prepare))
        return prepare.run(screen)


@dataclass(frozen=True)
class Prepare(Command):
    game: Game
    setup: Setup

    def run(self, screen: Screen) -> None:
        screen.open(partial(self._questions, screen.table), game=self.game.key)

    def _questions(self, table: Table) -> Menu:
        game, count = self.game, len(self.setup.players)
        idle = {rule.key for rule in game.house_rules if count not in rule.seats}
        terms = {key: value for key, value in self.setup.terms.items() if key not in idle}
        setup = replace(self.setup, terms=terms)
        if not game.prepare:
            return Begin(game, setup)
        questions = partial(game.prepare, setup, table.boxes.box(game.key))
        own = yield from questions()
        chosen = converse(questions).prompt is not None
        return Begin(game, replace(setup, terms={**terms, **own}), chosen)


@dataclass(frozen=True)
class Begin(Command):
    game: Game
    setup: Setup
    chosen: bool = False
    """The game's own set-up questions were answered for it."""

    def run(self, screen: Screen) -> None:
        screen.table.begin(self.game, self.setup, checklist=True, chosen=self.chosen)


@dataclass(frozen=True)
class Resume(Command):
    save_id: int

    def run(self, screen: Screen) -> None:
        screen.resume(self.save_id)


@dataclass(frozen=True)
class Rematch(Command):
    """A table that played with no names takes any that have been given since."""

    save_id: int

    def run(self, screen: Screen) -> None:
        table = screen.table
        save = table.saves.load(self.save_id)
        setup = save.match.without_absentees().setup
        setup = replace(setup.with_latecomers(()), players=setup.players)  # All start together.
        if all(map(is_unnamed, setup.people)):
            bots = [setup.players[seat] for seat in sorted(setup.bots)]
            players = table.preferences.around(len(setup.players), setup.bots, bots)
            setup = replace(setup, players=players)
        table.begin(save.match.game, setup, people=save.people)


@dataclass(frozen=True)
class Delete(Command):
    save_id: int

    def run(self, screen: Screen) -> None:
        table = screen.table
        table.saves.delete(self.save_id)
        table.refresh()
        screen.say("Deleted")


@dataclass(frozen=True)
class UseDice(Command):
    real: bool

    @property
    def label(self) -> str:
        return "Dice: real" if self.real else "Dice: companion's"

    def run(self, screen: Screen) -> None:
        table = screen.table
        table.use_real_dice(self.real)
        table.refresh(self.label)


@dataclass(frozen=True)
class SetBoxValue(Command):
    game: str
    key: str
    value: int

    def run(self, screen: Screen) -> None:
        table = screen.table
        table.boxes.update(self.game, {self.key: self.value})
        table.refresh()
        screen.say("Kept in the box file")
