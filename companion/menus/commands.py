"""What the menus can end in. Each is plain data, which the table carries out on its own thread."""

from dataclasses import dataclass, replace

from companion.engine.game import Game
from companion.engine.setup import Setup
from companion.table.preferences import DEFAULT_NAMES
from companion.table.writer import Command, Table


@dataclass(frozen=True)
class GoHome(Command):
    def run(self, table: Table) -> None:
        table.go_home()


@dataclass(frozen=True)
class Undo(Command):
    def run(self, table: Table) -> None:
        table.undo()


@dataclass(frozen=True)
class Redo(Command):
    def run(self, table: Table) -> None:
        table.redo()


@dataclass(frozen=True)
class Begin(Command):
    game: Game
    setup: Setup
    chosen: bool = False
    """The game's own set-up questions were answered for it."""

    def run(self, table: Table) -> None:
        table.begin(self.game, self.setup, checklist=True, chosen=self.chosen)


@dataclass(frozen=True)
class Resume(Command):
    save_id: int

    def run(self, table: Table) -> None:
        table.resume(self.save_id)


@dataclass(frozen=True)
class Rematch(Command):
    """A table that played with no names takes any that have been given since."""

    save_id: int

    def run(self, table: Table) -> None:
        save = table.saves.load(self.save_id)
        setup = save.match.setup
        if set(setup.people) <= set(DEFAULT_NAMES):
            setup = replace(setup, players=table.preferences.around(len(setup.players), setup.bots))
        table.begin(save.match.game, setup, people=save.people)


@dataclass(frozen=True)
class Delete(Command):
    save_id: int

    def run(self, table: Table) -> None:
        table.saves.delete(self.save_id)
        table.go_home("Deleted")


@dataclass(frozen=True)
class UseDice(Command):
    real: bool

    @property
    def label(self) -> str:
        return "Dice: real" if self.real else "Dice: companion's"

    def run(self, table: Table) -> None:
        table.preferences.use_real_dice(self.real)
        table.refresh(self.label)


@dataclass(frozen=True)
class SetBoxValue(Command):
    game: str
    key: str
    value: int

    def run(self, table: Table) -> None:
        table.boxes.update(self.game, {self.key: self.value})
        table.refresh("Kept in the box file")
