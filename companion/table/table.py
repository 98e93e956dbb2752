"""The table. Its methods run on one thread, by way of the Inbox; a refusal changes nothing."""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from companion.engine import sight
from companion.engine.conversation import Source, converse
from companion.engine.errors import Refusal, require
from companion.engine.game import Game
from companion.engine.match import Match
from companion.engine.moves import Move
from companion.engine.prompts import Roll
from companion.engine.referee import Advice, Errand, Job
from companion.engine.setup import Setup
from companion.store.boxes import Boxes
from companion.store.saves import Save, Saves
from companion.table.calendar import Calendar
from companion.table.dealer import Dealer, can_roll, errands
from companion.table.frames import Frame, Layer, Menu, is_local, read_out
from companion.table.habits import Habits
from companion.table.inbox import Inbox
from companion.table.menus import home, in_game
from companion.table.menus.options import Extra
from companion.table.scene import Scene
from companion.table.stage import Stage, Stale
from companion.table.thinker import Thinker

__all__ = ["Stale", "Table"]


class Table:
    def __init__(
        self,
        games: Mapping[str, Game],
        saves: Saves,
        boxes: Boxes,
        *,
        calendar: Calendar | None = None,
        thinker: Thinker | None = None,
        seeds: Callable[[], str] = secrets.token_hex,
    ) -> None:
        self.games, self.saves, self.boxes = games, saves, boxes
        self.calendar, self.thinker = calendar or Calendar(), thinker or Thinker()
        self.inbox, self.habits = Inbox(), Habits(saves)
        self.extras: list[Extra] = []
        """More entries for the Device menu, from the parts that are attached."""
        self._seeds = seeds
        self._stage = Stage(lambda: (*saves.notices, *boxes.notices))
        self._dealer = Dealer(saves, boxes, self.habits, self.calendar)
        self._mover: Frame | None = None  # The finished dialogue that made the last move.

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

    # What front ends and readers do.

    def answer(self, serial: int, answer: object, *, local: bool = True) -> None:
        frame = self._stage.named(serial)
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
        before, mover = self._playing(), self._mover
        after = self._dealer.undo(before)
        if mover and mover.game and mover.learnt:
            with suppress(Refusal):  # It may have been mistyped, so ask for it again.
                self.boxes.update(mover.game, dict.fromkeys(mover.learnt))
        frames = self._take_up(after)
        if mover and mover.layer is Layer.GAME and mover.ended_by(Source.READER):
            frames = in_game.correction(self, mover)
        label = sight.narrate(before.match, before.match.steps(since=after.match.length)[0])
        # A question about the reading says it already, and the notice would cover it.
        self._stage.show(frames, None if frames[-1].layer is Layer.MENU else f"Undid: {label}")

    def redo(self) -> None:
        before = self._playing()
        after = self._dealer.redo(before)
        label = sight.narrate(after.match, before.match.undone[0])
        self._stage.show(self._take_up(after, since=before.match.length), f"Redid: {label}")

    def menu(self) -> None:
        """Open the menu, or close it."""
        if self._stage.frames[-1].layer is Layer.MENU:
            self.close_menus()
        elif self.save:
            self.open(partial(in_game.menu, self, self.save, self.asking.prompt))
        else:
            self.go_home()

    def errands(self) -> list[Errand]:
        return errands(self.save)

    def say(self, text: str) -> None:
        self._stage.say(text)

    def settle(self, frame: Frame, notice: str | None = None) -> None:
        """Put an answered frame in its place, and carry out its outcome if it has one."""
        below, outcome = self._stage.beneath(frame.layer), frame.talk.outcome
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

    # What menus do.

    def open(
        self, script: Callable[[], Menu], *, game: str | None = None, local: bool = False
    ) -> None:
        """Lay a dialogue over the game, in place of any menu."""
        game = game or (self.save.match.game.key if self.save else None)
        knows = self._dealer.knows(game, self.save.luck if self.save else None)
        self.settle(Frame(Layer.MENU, converse(script, knows), game, local))

    def close_menus(self, notice: str | None = None) -> None:
        if not self.save:
            return self.go_home(notice)
        return self._stage.show(self._stage.beneath(Layer.MENU), notice)

    def go_home(self, notice: str | None = None) -> None:
        self._stage.save = self._mover = None
        self._stage.show([Frame(Layer.HOME, converse(partial(home.menu, self)))], notice)

    def begin(self, game: Game, setup: Setup, *, checklist: bool = False) -> None:
        match = Match.start(game, setup, self.boxes.box(game.key))
        save = self._dealer.begin(match, self._seeds())
        self._stage.show(self._take_up(save, since=0, checklist=checklist))

    def resume(self, save_id: int) -> None:
        save = self._dealer.resume(save_id)
        self._stage.show(self._take_up(save, since=in_game.last_press(save.match)))

    def refresh(self, notice: str | None = None) -> None:
        """Ask again from the top, after a change to a box, the players or the dice."""
        if not (before := self.save):
            return self.go_home(notice)
        after = self._dealer.play(before, (), ())
        return self._stage.show(self._take_up(after, since=before.match.length), notice)

    # The workings.

    def _playing(self) -> Save:
        if not self.save:
            raise Refusal("No game is being played")
        return self.save

    def _take_up(
        self, save: Save, since: int | None = None, checklist: bool = False
    ) -> list[Frame]:
        """Put a committed save in play: its next prompt, under a recap of the steps `since`."""
        match = save.match
        result = partial(in_game.result, self, match)
        talk = converse(result) if match.ledger.over else self._dealer.ask(match, save.luck)
        frames = [Frame(Layer.GAME, talk, match.game.key)]
        recap = [(match.game.short_title, in_game.checklist(match))] if checklist else []
        if recap := recap + ([] if since is None else in_game.recap(match, since)):
            statuses, pages = zip(*recap, strict=True)
            frames.append(Frame(Layer.RECAP, converse(partial(read_out, pages)), statuses=statuses))
        self._stage.save, self._mover = save, None
        return frames

    def _play(self, moves: tuple[Move, ...], frame: Frame, notice: str | None) -> None:
        before = self._playing()
        after = self._dealer.play(before, moves, frame.talk.exchanges)
        frames = self._take_up(after, since=before.match.length)
        same = frame.began_as(frames[-1]) and self.scene.status == sight.status(after.match)
        # The next screen may show no sign of the move, so say it.
        if notice is None and moves and (same or frame.layer is Layer.MENU):
            notice = sight.narrate(after.match, after.match.steps(since=before.match.length)[0])
            notice += f", and {len(moves) - 1} more" * (len(moves) > 2)
        self._stage.show(frames, notice)
        self._mover = frame

    def _do(self, outcome: object, frames: list[Frame], notice: str | None) -> None:
        """Carry out an outcome that is not a move. Unless it shows something, go on to `frames`."""
        serial, said = self._stage.serial, self.scene.notice
        if isinstance(outcome, Job):
            asked_at = self._playing().match.last
            frames = [*frames, Frame(Layer.MENU, converse(in_game.thinking))]
            self.thinker.think(outcome, lambda hear: self.post(lambda: self._hear(hear, asked_at)))
        elif isinstance(outcome, Advice):
            self._advise(outcome, frames)
        elif callable(outcome):
            outcome()
        if serial == self._stage.serial:
            news = self.scene.notice
            self._stage.show(frames, news.text if news and news is not said else notice)

    def _hear(self, advice: Callable[[], Advice], asked_at: object) -> None:
        if self.save and self.save.match.last is asked_at:
            try:
                self._advise(advice(), self._stage.beneath(Layer.MENU))
            except Refusal as refusal:
                self.close_menus(str(refusal))

    def _advise(self, advice: Advice, frames: list[Frame]) -> None:
        self._stage.save = save = self._dealer.coach(self._playing())
        heard = Frame(Layer.MENU, converse(partial(in_game.hear, advice)), save.match.game.key)
        self._stage.show([*frames, heard])
