"""Setting the turn timer up, and its own screen."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from companion.engine.errors import Refusal
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.views import Rows
from companion.menus.options import Option
from companion.menus.tools.company import Company
from companion.table.screen import Command, Menu, Screen
from companion.table.table import Table
from companion.table.timer import FACE, Timer, minutes

TURN_SECONDS = (15, 30, 45, 60, 90, 120, 180, 300, 600)
CHESS_SECONDS = tuple(60 * count for count in (1, 3, 5, 10, 15, 20, 30, 45, 60, 90))
PREFERENCE = "tools.timer"


def menu(table: Table) -> Menu:
    return face(table) if table.timer.now else _set_up(table)


def shortcuts(table: Table) -> list[Option]:
    """For the top of a game's menu, where the pad belongs to the game."""
    if not (timer := table.timer.now):
        return []
    halt = (
        ("Pause the timer", Timer.pause)
        if timer.since is not None
        else ("Start the timer", Timer.go_on)
    )
    return [
        Choice("Pass the turn", Work(Timer.pass_turn, stay=False), key="timer-pass"),
        Choice(halt[0], Work(halt[1], stay=False), key="timer-pause"),
    ]


def face(table: Table) -> Menu:
    """Each front end adds the running time itself, so that a tick asks nothing anew."""
    if not (timer := table.timer.now):
        return None
    paused = timer.since is None
    choices = [
        Choice("Pass", Work(Timer.pass_turn), Pad.OK, key="pass"),
        Choice(
            "Go on" if paused else "Pause",
            Work(Timer.go_on if paused else Timer.pause),
            Pad.LEFT,
            key="pause",
        ),
        Choice("More", None, Pad.RIGHT, key="more"),
    ]
    title = f"{timer.name}, paused" if paused else timer.name
    if work := (yield from Choose(title, choices, key=FACE)):
        return work
    more = [Choice("Stop the timer", Work(Timer.stop, stay=False), Pad.LEFT, key="stop")]
    if table.timer.before:
        more.insert(0, Choice("Take back the pass", Work(Timer.take_back), Pad.OK, key="take-back"))
    left = timer.paused(table.calendar.clock()).left
    rows = Rows(tuple(zip(timer.names, map(minutes, left), strict=True)))
    return (yield from Choose("Timer", more, key="timer.more", show=[rows] if timer.chess else []))


@dataclass(frozen=True)
class Work(Command):
    change: Callable[[Timer], None]
    stay: bool = True
    """The timer's own screen comes next."""

    def run(self, screen: Screen) -> None:
        table = screen.table
        self.change(table.timer)
        table.restate()
        if self.stay:
            screen.open(partial(face, table))


@dataclass(frozen=True)
class Start(Command):
    company: Company
    limit: int
    chess: bool

    def run(self, screen: Screen) -> None:
        table = screen.table
        self.company.remember(table)
        with suppress(Refusal):
            table.saves.prefer(PREFERENCE, {"limit": self.limit, "chess": self.chess})
        names = self.company.names(table)
        game = table.save.uid if table.save else None
        start = partial(Timer.start, names=names, limit=self.limit, chess=self.chess, game=game)
        Work(start, stay=not table.save).run(screen)


def _set_up(table: Table) -> Menu:
    company, limit, chess = Company.usual(table), 60, False
    match table.saves.preference(PREFERENCE):
        case {"limit": int(kept), "chess": bool(kind)} if kept in _limits(kind):
            limit, chess = kept, kind
    while True:
        label = f"{minutes(limit)} {'chess clock' if chess else 'each turn'}"
        choices = [Choice("Start", "start"), Choice(label, "time"), *company.entry(table)]
        match (yield from Choose("Turn timer", choices, key="timer.set-up", listed=True)):
            case "start":
                return Start(company, limit, chess)
            case "time":
                limit, chess = yield from _time(limit)
            case "players":
                company = yield from company.changed(table)


def _limits(chess: bool) -> tuple[int, ...]:
    return CHESS_SECONDS if chess else TURN_SECONDS


def _time(now: int) -> Dialogue[tuple[int, bool]]:
    kinds = [Choice("Each turn", False, key="turn"), Choice("Chess clock", True, key="chess")]
    chess = yield from Choose("Time what?", kinds, key="timer.kind")
    limits = _limits(chess)
    choices = [Choice(minutes(limit), limit) for limit in limits]
    question = "For each player?" if chess else "For each turn?"
    start = limits.index(now) if now in limits else 0
    return (yield from Choose(question, choices, start, key="timer.limit")), chess
