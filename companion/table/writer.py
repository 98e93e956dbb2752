"""The table. Its methods run on one thread, by way of the Inbox; a refusal changes nothing."""

import logging
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from companion.engine import sight
from companion.engine.conversation import Source, converse
from companion.engine.errors import Refusal, require
from companion.engine.game import Game
from companion.engine.match import Match
from companion.engine.moves import Adjust, Move
from companion.engine.playable import any_move
from companion.engine.presenter import Advice, Job, MenuAction, Outcome
from companion.engine.prompts import Dialogue, Prompt, Roll
from companion.engine.setup import Setup
from companion.engine.views import Viewer
from companion.store.boxes import Boxes
from companion.store.entries import EntryFile
from companion.store.save import Save
from companion.store.saves import Saves
from companion.store.sheets import Sheets
from companion.table import notices, pages
from companion.table.bots import Bots
from companion.table.calendar import Calendar
from companion.table.coach import Coach
from companion.table.dealer import Dealer, actions, can_roll
from companion.table.entries import carried_over
from companion.table.flow import Flow
from companion.table.frames import Frame, Layer, is_local
from companion.table.inbox import Inbox
from companion.table.preferences import Preferences
from companion.table.reopening import MENU, Reopening
from companion.table.scene import Scene
from companion.table.search import SearchWorker
from companion.table.stage import Stage
from companion.table.teacher import Teacher
from companion.table.timer import Timer


class Command(ABC):
    """What a menu ends in. Back runs a dialogue again, so a menu changes nothing itself."""

    @abstractmethod
    def run(self, table: "Table") -> None: ...


Menu = Dialogue[Outcome | Command]


@dataclass(frozen=True)
class Menus:
    """The menus that the table opens by itself. It knows nothing of what they offer."""

    home: Callable[["Table"], Menu]
    in_game: Callable[["Table", Save], Menu]
    result: Callable[["Table", Save], Menu]
    on_resuming: Callable[[Match], Callable[[], Menu] | None] = lambda match: None


@dataclass(frozen=True)
class Extra:
    """An entry that a front end or a reader adds to the Device menu."""

    label: str
    script: Callable[[], Menu]
    local: bool = False
    key: str = ""


class Table:
    def __init__(
        self,
        games: Mapping[str, Game],
        saves: Saves,
        boxes: Boxes,
        *,
        menus: Menus,
        calendar: Calendar | None = None,
        search: SearchWorker | None = None,
        seeds: Callable[[], str] = secrets.token_hex,
    ) -> None:
        self.games, self.saves, self.boxes = games, saves, boxes
        self.calendar, self.search = calendar or Calendar(), search or SearchWorker()
        self.inbox, self.preferences = Inbox(), Preferences(saves)
        self.sheets = Sheets(saves.database.path.parent)
        self.extras: list[Extra] = []
        # Each hears of a finished dialogue that made a move, with the save as it was before.
        self.move_listeners: list[Callable[[Save, Frame], None]] = []
        self.shortcuts: list[Extra] = []
        """These go to the top of a game's own menu instead."""
        self._menus, self._seeds = menus, seeds
        self.teacher = Teacher(self.preferences)
        self._stage = Stage(lambda: (*saves.notices, *boxes.notices), self.teacher)
        self._dealer = Dealer(saves, boxes, self.preferences, self.calendar)
        self._bots = Bots(self.search, self.calendar.clock, partial(self.post, self._hear_bot))
        self._mover: Frame | None = None  # The finished dialogue that made the last move.
        self._coach = Coach(self._stage, self._dealer, self.post)
        self._flow = Flow(self._dealer, self._bots, self.teacher, partial(menus.result, self))
        self._entries = Reopening(EntryFile(saves.database.path.parent), self._menu_frame)
        self.timer = Timer(self._stage, saves, self.calendar)
        self.inbox.add_chore(self._bots.watch)
        self.inbox.add_chore(self.timer.watch)
        self._stage.afterwards = self._after_each_scene

    @property
    def scene(self) -> Scene:
        return self._stage.scene

    @property
    def save(self) -> Save | None:
        return self._stage.save

    @property
    def asking(self) -> Frame:
        """The dialogue that a reading goes to. It need not wait until a recap has been read."""
        return self._stage.without(Layer.RECAP)[-1]

    def start(self) -> None:
        """Go straight back into the game that the last power cut interrupted."""
        latest = self.saves.latest()
        try:
            self.resume(latest.id) if latest and not latest.match.ledger.over else self.go_home()
        except Refusal as refusal:
            self.go_home(str(refusal))
        except Exception:  # A fault in one game, such as a plug-in, must not stop the start.
            logging.getLogger(__name__).exception("The last game did not open")
            self.go_home("The last game did not open")

    def subscribe(self, listener: Callable[[Scene], None]) -> None:
        self._stage.listeners.append(listener)

    def post(self, command: Callable[[], object]) -> None:
        """Run a command in its turn, and show any refusal. This alone is safe from any thread."""

        def attempt() -> None:
            try:
                command()
            except Refusal as refusal:
                self.say(str(refusal))

        self.inbox.post(attempt)

    def wait(self) -> None:
        """Let every search end and take effect: the loop for a front end that has no threads."""
        while not self.search.wait(1) or self.inbox.waiting:
            self.inbox.drain()

    # What front ends and readers do.

    def answer(
        self, serial: int, answer: object, *, local: bool = True, seat: Viewer = None
    ) -> None:
        """An answer that is not `local` comes from a phone, which may have a `seat`."""
        frame = self._stage.named(serial)
        require(local or frame.audience in (None, seat), "That question is for another player")
        on_device = frame.local or is_local(frame.prompt, answer)
        require(local or not on_device, "That needs a press on the device")
        self.settle(frame.answer(answer, Source.HAND))

    def roll_for_me(self, serial: int) -> None:
        frame = self._stage.named(serial)
        if not (self.save and isinstance(roll := frame.prompt, Roll) and can_roll(roll)):
            raise Refusal("Those dice are yours to roll")
        self.settle(frame.answer(self.save.luck.rolls(roll.dice, *roll.purpose), Source.LUCK))

    def back(self, serial: int) -> None:
        """Step back through the open dialogue, and from its start undo the last move."""
        frame, below = self._stage.named(serial), self._stage.frames[:-1]
        if earlier := frame.back():
            self._stage.show([*below, earlier])
        elif frame.layer is Layer.MENU:
            self._stage.show(below)
        elif self.save:
            self.undo()

    def undo(self) -> None:
        before, mover = self._stage.playing(), self._mover
        after = self._dealer.undo(before)
        kept = _shared_steps(before.match, after.match)
        if mistyped := self._dealer.notes.unlearn(kept):
            with suppress(Refusal):  # They may be why the move was undone, so ask for them again.
                self.boxes.update(before.match.game.key, dict.fromkeys(mistyped))
            after = replace(after, match=after.match.with_box(self.boxes.box(after.match.game.key)))
        frames = self._take_up(after)
        if mover and mover.layer is Layer.GAME and (mover.read or mover.ended_by(Source.READER)):
            frames = pages.correction(mover)
        # A question about the reading says it already, and the notice would cover it.
        asks = frames[-1].layer is Layer.MENU
        self._stage.show(frames, None if asks else notices.undone(before.match, kept), undo=True)

    def redo(self) -> None:
        before = self._stage.playing()
        after = self._dealer.redo(before)
        since = before.match.length
        self._stage.show(self._take_up(after, since), notices.redone(after.match, since))

    def menu(self) -> None:
        """Open the menu, or close it."""
        if self._stage.frames[-1].layer is Layer.MENU:
            self.close_menus()
        elif self.save:
            self._open(MENU)
        else:
            self.go_home()

    def actions(self) -> list[MenuAction]:
        return actions(self.save)

    def act(self, action: MenuAction) -> None:
        """Open one of the game's own actions without going through the menu."""
        self._open(f"action {action.key or action.label}")

    def fill(self, row: str, seat: int, value: int) -> None:
        """Write in a cell of the game's grid. What anybody else is entering stays open."""
        before, (entered, *above) = self._stage.playing(), self._stage.frames
        match, grid = before.match, sight.grid(before.match)
        is_open = grid and any(each.key == row and seat in each.open_to for each in grid.rows)
        require(is_open, "That cell cannot be written in")
        if moves := match.presenter.fill(sight.state(match), row, seat, value):
            frames = self._take_up(self._dealer.play(before, moves, ()), since=self._flow.told)
            frames[0] = carried_over(entered, frames[0])
            menus = [self._asked_again(frame) for frame in above if frame.layer is Layer.MENU]
            self._stage.show([*frames, *menus])

    def skip_lessons(self) -> None:
        self.teacher.skip(self._stage.playing().match)
        self._stage.show(self._stage.frames, "Lessons are off: see How to play")

    def is_spent(self, tag: str) -> bool:
        """Whether a single-use card has already counted in this game."""
        return bool(self.save and self._dealer.notes.is_spent(tag, self.save.match.length))

    def say(self, text: str) -> None:
        self._stage.say(text)

    def settle(self, frame: Frame, notice: str | None = None) -> None:
        """Put an answered frame in its place, and carry out its outcome if it has one."""
        below, outcome = self._stage.beneath(frame.layer), frame.talk.outcome
        if self.save:
            earlier = self._stage.frames[-1].talk
            seen = len(earlier.exchanges) if earlier.script is frame.talk.script else 0
            for exchange in frame.talk.exchanges[seen:]:
                if exchange.source is not Source.UNASKED:
                    self.teacher.met(self.save.match, exchange.prompt.key)
        if frame.talk.prompt:
            return self._stage.show([*below, frame], notice)
        try:
            if frame.game and frame.learnt:
                self.boxes.update(frame.game, frame.learnt)
        except Refusal as refusal:  # Play goes on, and the value is asked for again.
            notice = str(refusal)
        if isinstance(outcome, Move | tuple):
            return self._play((outcome,) if isinstance(outcome, Move) else outcome, frame, notice)
        return self._do(outcome, below or [frame.afresh()], notice)

    # What the menus' commands do.

    @property
    def game_prompt(self) -> Prompt[object]:
        """The game's open question, under any recap or menu."""
        return self._stage.frames[0].prompt

    def open(
        self,
        script: Callable[[], Menu],
        *,
        game: str | None = None,
        local: bool = False,
        audience: Viewer = None,
    ) -> None:
        """Lay a dialogue over the game, in place of any menu."""
        self.settle(replace(self._over_the_game(script, game), private=local, audience=audience))

    def close_menus(self, notice: str | None = None) -> None:
        self._stage.show(self._stage.beneath(Layer.MENU), notice)

    def go_home(self, notice: str | None = None) -> None:
        self._stage.save = self._mover = self._bots.turn = self.preferences.notes = None
        self._stage.show([Frame(Layer.HOME, converse(partial(self._menus.home, self)))], notice)

    def begin(
        self,
        game: Game,
        setup: Setup,
        *,
        checklist: bool = False,
        people: Sequence[str | None] = (),
        chosen: bool = False,
    ) -> None:
        match = Match.start(game, setup, self.boxes.box(game.key))
        save = self._dealer.begin(match, self._seeds(), people)
        self._dealer.notes.change(chosen=chosen)
        self._stage.show(self._take_up(save, since=0, opening=True, checklist=checklist))

    def resume(self, save_id: int) -> None:
        """Any game, finished or not."""
        save = self._dealer.resume(save_id)
        presses = (step.number - 1 for step in save.match.steps() if not step.automatic)
        frames = self._take_up(save, None if save.match.ledger.over else max(presses, default=0))
        self._stage.show(*self._entries.restore(save, frames))
        if offer := self._menus.on_resuming(save.match):
            self.open(offer)

    def seat(self, name: str, score: int) -> None:
        after = self._dealer.seat(self._stage.playing(), name, score)
        self._stage.show(self._take_up(after), f"{name} joins")

    def correct(self, adjust: Adjust) -> None:
        after = self._dealer.correct(self._stage.playing(), adjust)
        ended = after.match.ledger.over
        self._stage.show(
            self._take_up(after), "Score fixed" if ended else "Score fixed, so the game goes on"
        )

    def refresh(self, notice: str | None = None) -> None:
        """Ask again after a change to a box, the players or the dice, keeping what was entered."""
        frames, mover = self._stage.frames, self._mover
        if before := self.save:
            after = self._dealer.play(self.saves.load_if_sound(before.id) or before, (), ())
            if after.match.length != before.match.length:
                return self._stage.show(self._take_up(after, since=self._flow.told), notice)
            question = self._take_up(after)[0]
            frames, self._mover = [carried_over(frames[0], question), *frames[1:]], mover
        return self._stage.show([*map(self._asked_again, frames)], notice)

    def _asked_again(self, frame: Frame) -> Frame:
        if frame.layer in (Layer.GAME, Layer.RECAP) or frame.local or frame is self._coach.waiting:
            return frame
        fresh = (frame.origin and self._menu_frame(frame.origin)) or frame.afresh()
        return carried_over(frame, fresh) if fresh.talk.prompt else frame

    def _open(self, origin: str) -> None:
        if frame := self._menu_frame(origin, asking=False):
            self.settle(frame)

    def _menu_frame(self, origin: str, asking: bool = True) -> Frame | None:
        scripts: dict[str, Callable[[], Menu]] = {
            f"action {a.key or a.label}": a.script for a in self.actions()
        }
        scripts[MENU] = partial(self._menus.in_game, self, self._stage.playing())
        if origin not in scripts:
            return None
        frame = replace(self._over_the_game(scripts[origin]), origin=origin)
        return frame if frame.talk.prompt or not asking else None

    def _over_the_game(self, script: Callable[[], Menu], game: str | None = None) -> Frame:
        game = game or (self.save.match.game.key if self.save else None)
        knows = self._dealer.knows(game, self.save.luck if self.save else None)
        return Frame(Layer.MENU, converse(script, knows), game)

    # Moves, and what comes after them.

    def _take_up(self, save: Save, since: int | None = None, **first: bool) -> list[Frame]:
        """Put a committed save in play."""
        frames = self._flow.frames(save, since, **first)
        self._stage.save, self._stage.frames, self._mover = save, frames, None
        return frames

    def _play(self, moves: tuple[Move, ...], frame: Frame, notice: str | None) -> None:
        before, entered = self._stage.playing(), self._stage.frames[0]
        after = self._dealer.play(before, moves, frame.talk.exchanges)
        self._dealer.notes.moved(before.match.length + 1, frame.learnt, frame.tags)
        for listener in self.move_listeners:
            listener(before, frame)
        frames = self._take_up(after, since=self._flow.told)
        if (
            frame.layer is Layer.MENU
            and after.match.last
            and isinstance(after.match.last.move, Adjust)
        ):
            frames[0] = carried_over(entered, frames[0])
        same = frame.began_as(frames[-1]) and self.scene.status == sight.status(after.match)
        # The next screen may show no sign of the move, so say it.
        if notice is None and moves and (same or frame.layer is Layer.MENU):
            notice = notices.played(after.match, before.match.length, len(moves))
        self._stage.show(frames, notice)
        self._mover = frame

    def _do(self, outcome: object, frames: list[Frame], notice: str | None) -> None:
        """Carry out an outcome that is not a move. Unless it shows something, go on to `frames`."""
        serial, said, were = self._stage.serial, self.scene.notice, self._stage.frames
        self._stage.frames = frames
        try:
            self.carry_out(outcome)
        except Exception:
            if serial == self._stage.serial:
                self._stage.frames = were
            raise
        if serial == self._stage.serial:
            news = self.scene.notice
            self._stage.show(frames, news.text if news and news is not said else notice)

    def carry_out(self, outcome: object) -> None:
        if isinstance(outcome, Command):
            outcome.run(self)
        elif isinstance(outcome, Frame):
            self.settle(outcome)
        elif isinstance(outcome, Job):
            self._coach.think(outcome, self.search)
        elif isinstance(outcome, Advice):
            self._coach.advise(outcome)
        elif isinstance(outcome, pages.Remedy):
            stand_in = any_move if outcome is pages.Remedy.ANY_MOVE else None
            self._stage.show([self._flow.question(self._stage.playing(), stand_in)])

    # The bots.

    def _after_each_scene(self) -> None:
        if self.save:
            self.preferences.note_dice()
            self._entries.keep(self.save, self._stage.frames)
        if self._bots.turn and self._bots.turn.answer:
            self.post(self._hear_bot)

    def _hear_bot(self) -> None:
        """A bot's move waits until nobody is reading a page or using a menu."""
        turn, mover = self._bots.turn, self._mover
        if not (turn and turn.answer and self._stage.frames[-1].layer is Layer.GAME):
            return
        before, self._bots.turn = self._stage.playing(), None
        try:
            after = self._dealer.play_on(before, turn.played(before.match))
        except Refusal as refusal:
            failed = partial(pages.bot_failed, turn.name, str(refusal))
            self._stage.show([self._flow.frame(before, failed)])
            return
        frames = self._take_up(after, since=self._flow.told)
        self._mover = mover
        self._stage.show(frames)


def _shared_steps(one: Match, other: Match) -> int:
    return sum(a is b for a, b in zip(one.steps(), other.steps(), strict=False))
