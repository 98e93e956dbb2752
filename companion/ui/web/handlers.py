"""What a phone may tell the table to do. It runs on the table's thread."""

from functools import partial
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from companion.engine.errors import Malformed, require
from companion.engine.views import Viewer
from companion.menus import corrections
from companion.store.save import Save
from companion.table.screen import Screen
from companion.table.serials import Stale
from companion.table.table import Table
from companion.ui.web import folds, grids, players, swipes
from companion.ui.web.commands import PhoneMessage, Value, Whole
from companion.ui.web.pairing import Seat


class Play(PhoneMessage):
    """It counts only while the prompt with this serial is open."""

    serial: Whole


class DoAnswer(Play):
    answer: Annotated[
        Whole | str | list[Value], Meta(description="a whole number, a name or a list of faces")
    ]


class DoPick(Play):
    path: Annotated[list[Whole], Meta(description="a list of whole numbers")]


class DoSwipe(Play):
    start: str
    end: str


class DoRoll(Play): ...


class DoBack(Play): ...


class DoRedo(Play): ...


class DoMenu(Play): ...


class DoSkipLessons(Play): ...


class DoErrand(Play):
    errand: Whole


class DoResume(Play):
    game: Whole


class DoUndoEnding(DoResume): ...


class DoFixScore(DoResume): ...


class DoSetDate(PhoneMessage):
    game: Whole
    date: Annotated[str | None, Meta(description="a day, such as 2026-12-25, or null")]


class DoSetBox(PhoneMessage):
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


class DoDate(PhoneMessage):
    time: Whole


class DoTimer(PhoneMessage):
    """It counts only in the `turn` that the phone was showing."""

    action: Literal["pass", "pause", "go_on"]
    turn: Whole


COMMANDS: tuple[type[PhoneMessage], ...] = (
    *(DoAnswer, DoPick, DoSwipe, DoRoll, DoBack, DoRedo, DoMenu, DoSkipLessons, DoErrand),
    *(DoResume, DoUndoEnding, DoFixScore, DoSetDate, DoSetBox, DoDate, DoTimer),
    *players.COMMANDS,
    *grids.COMMANDS,
)


def obey(screen: Screen, command: PhoneMessage, seat: Seat) -> int:
    """Returns the serial of the question that is open on this screen afterwards."""
    table = screen.table
    match command:
        case Play():
            screen.check(command.serial)
            _play(screen, command, seat.viewer(table.save))
        case DoDate():
            table.calendar.tell(command.time)
        case grids.DoFill() | grids.DoSaveSheet() | grids.DoRemoveSheet():
            grids.obey(table, command)
        case DoTimer():
            _work_the_timer(table, command)
        case DoSetDate(game=save_id, date=date):
            table.saves.set_date(save_id, date)
            table.refresh()
        case DoSetBox():
            table.boxes.update(command.box, command.changes())
            table.refresh()
        case players.PlayerChange():
            players.change(table, command)
    return screen.scene.serial


def _work_the_timer(table: Table, command: DoTimer) -> None:
    timer = table.timer
    if not timer.now or timer.now.turn != command.turn:
        raise Stale("The timer has moved on")
    {"pass": timer.pass_turn, "pause": timer.pause, "go_on": timer.go_on}[command.action]()
    table.restate()


def _play(screen: Screen, command: Play, viewer: Viewer) -> None:
    if isinstance(command, DoPick | DoSwipe | DoRoll):
        require(screen.scene.audience in (None, viewer), "That question is for another player")
    if isinstance(command, DoPick) and command.serial != screen.scene.serial:
        raise Stale  # Its path counts choices that have since shifted.
    match command:
        case DoAnswer():
            screen.answer(command.serial, command.answer, viewer)
        case DoPick(path=path):
            folds.pick(screen, path)
        case DoSwipe(start=start, end=end):
            swipes.swipe(screen, start, end)
        case DoRoll():
            screen.roll_for_me(command.serial)
        case DoBack():
            screen.back(command.serial)
        case DoRedo():
            screen.redo()
        case DoMenu():
            screen.menu()
        case DoSkipLessons():
            screen.skip_lessons()
        case DoErrand(errand=index):
            screen.act(command.serial, index)
        case DoUndoEnding(game=save_id):
            _open_finished(screen, save_id)
            screen.undo()
        case DoFixScore(game=save_id):
            screen.open(partial(corrections.fix, _open_finished(screen, save_id)), fleeting=True)
        case DoResume(game=save_id):
            screen.resume(save_id)


def _open_finished(screen: Screen, save_id: int) -> Save:
    require(screen.table.saves.load(save_id).match.ledger.over, "That game is not over")
    screen.resume(save_id)
    return screen.table.playing.save
