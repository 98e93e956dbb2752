"""What a phone may tell the table to do. It runs on the table's thread."""

from functools import partial
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from companion.engine.errors import Malformed, require
from companion.engine.views import Viewer
from companion.menus import corrections
from companion.store.save import Save
from companion.table.countdown import FACE
from companion.table.stage import Stale
from companion.table.writer import Table
from companion.ui.web import folds, grids, players, swipes
from companion.ui.web.commands import PhoneCommand, Value, Whole
from companion.ui.web.pairing import Seat


class Play(PhoneCommand):
    """It counts only while the prompt with this serial is open."""

    serial: Whole


class Answer(Play):
    answer: Annotated[
        Whole | str | list[Value], Meta(description="a whole number, a name or a list of faces")
    ]


class Pick(Play):
    path: Annotated[list[Whole], Meta(description="a list of whole numbers")]


class Swipe(Play):
    start: str
    end: str


class Roll(Play): ...


class Back(Play): ...


class Redo(Play): ...


class Menu(Play): ...


class SkipLessons(Play): ...


class Errand(Play):
    errand: Whole


class Resume(Play):
    game: Whole


class UndoEnding(Resume): ...


class FixScore(Resume): ...


class SetDate(PhoneCommand):
    game: Whole
    date: Annotated[str | None, Meta(description="a day, such as 2026-12-25, or null")]


class SetBox(PhoneCommand):
    """One `key` and its `value`, or several `values` that change together."""

    box: str
    key: str | UnsetType = UNSET
    value: Value | UnsetType = UNSET
    values: Annotated[dict[str, Value], Meta(description="values by their keys")] | None = None

    def changes(self) -> dict[str, Value]:
        if self.key is not UNSET and self.value is not UNSET and self.values is None:
            return {self.key: self.value}
        if self.key is UNSET and self.value is UNSET and self.values is not None:
            return self.values
        raise Malformed('The command needs "key" and "value", or else "values"')


class Date(PhoneCommand):
    time: Whole


class Timer(PhoneCommand):
    """It counts only in the `turn` that the phone was showing."""

    action: Literal["pass", "pause", "go_on"]
    turn: Whole


COMMANDS: tuple[type[PhoneCommand], ...] = (
    *(Answer, Pick, Swipe, Roll, Back, Redo, Menu, SkipLessons, Errand),
    *(Resume, UndoEnding, FixScore, SetDate, SetBox, Date, Timer),
    *players.COMMANDS,
    *grids.COMMANDS,
)


def obey(table: Table, command: PhoneCommand, seat: Seat) -> int:
    """Returns the serial of the prompt that is open afterwards."""
    match command:
        case Play():
            if command.serial != table.scene.serial:
                raise Stale("The table has moved on")
            require(not table.scene.local, "That needs a press on the device")
            _play(table, command, seat.viewer(table.save))
        case Date():
            table.calendar.tell(command.time)
        case grids.Fill() | grids.SaveSheet() | grids.RemoveSheet():
            grids.obey(table, command)
        case Timer():
            _work_the_timer(table, command)
        case SetDate(game=save_id, date=date):
            table.saves.set_date(save_id, date)
            if table.scene.save_id == save_id:
                table.refresh()
        case SetBox():
            table.boxes.update(command.box, command.changes())
            box_changed(table, command.box)
        case players.PlayerChange():
            players.change(table, command)
    return table.scene.serial


def _work_the_timer(table: Table, command: Timer) -> None:
    timer = table.timer
    if not timer.now or timer.now.turn != command.turn:
        raise Stale("The timer has moved on")
    {"pass": timer.pass_turn, "pause": timer.pause, "go_on": timer.go_on}[command.action]()
    if table.scene.prompt.key == FACE:
        table.refresh()


def box_changed(table: Table, box: str) -> None:
    if table.save and table.save.match.game.key == box:
        table.refresh()


def _play(table: Table, command: Play, viewer: Viewer) -> None:
    if isinstance(command, Pick | Swipe | Roll):
        require(table.scene.audience in (None, viewer), "That question is for another player")
    match command:
        case Answer():
            table.answer(command.serial, command.answer, local=False, seat=viewer)
        case Pick(path=path):
            folds.pick(table, path)
        case Swipe(start=start, end=end):
            swipes.swipe(table, start, end)
        case Roll():
            table.roll_for_me(command.serial)
        case Back():
            table.back(command.serial)
        case Redo():
            table.redo()
        case Menu():
            table.menu()
        case SkipLessons():
            table.skip_lessons()
        case Errand(errand=index):
            if not 0 <= index < len(actions := table.actions()):
                raise Malformed("That is not one of the menu's actions")
            table.act(actions[index])
        case UndoEnding(game=save_id):
            _open_finished(table, save_id)
            table.undo()
        case FixScore(game=save_id):
            table.open(partial(corrections.fix, _open_finished(table, save_id)))
        case Resume(game=save_id):
            table.resume(save_id)


def _open_finished(table: Table, save_id: int) -> Save:
    save = table.saves.load(save_id)
    require(save.match.ledger.over, "That game is not over")
    table.resume(save_id)
    return save
