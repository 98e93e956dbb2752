"""The table. Its methods run on one thread, by way of the Inbox; a refusal changes nothing."""

import secrets
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from threading import Event

from companion.engine import sight
from companion.engine.conversation import Source, converse
from companion.engine.errors import Refusal, require
from companion.engine.game import Game
from companion.engine.match import Match
from companion.engine.moves import Move
from companion.engine.prompts import Number, Roll
from companion.engine.referee import Advice, Errand, Job
from companion.engine.setup import Setup
from companion.store.boxes import Boxes
from companion.store.saves import Save, Saves
from companion.table.calendar import Calendar
from companion.table.dealer import Dealer, can_roll
from companion.table.frames import Frame, Layer, Menu, is_local, read_out
from companion.table.habits import Habits
from companion.table.inbox import Inbox
from companion.table.menus import home, in_game
from companion.table.menus.options import Extra
from companion.table.scene import Notice, Scene
from companion.table.thinker import Thinker


class Stale(Refusal):
    """An answer to a prompt that is no longer open."""


class Table:
    scene: Scene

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
        self.save: Save | None = None
        self._dealer = Dealer(saves, boxes, self.habits, self.calendar)
        self._frames: list[Frame] = []
        self._misread: Frame | None = None
        self._listeners: list[Callable[[Scene], None]] = []
        self._seeds = seeds
        self._thought: Event | None = None
        self._told: set[str] = set()
        # Random, so that a page from before a restart cannot happen to name an open prompt.
        self._serial = secrets.randbelow(2**48)

    def start(self) -> None:
        """Go straight back into the game that the last power cut interrupted."""
        self.go_home()
        self.attempt(self._carry_on)

    def subscribe(self, listener: Callable[[Scene], None]) -> None:
        self._listeners.append(listener)

    # What front ends and readers do.

    def answer(self, serial: int, answer: object, *, local: bool = True) -> None:
        frame = self._current(serial)
        on_device = frame.local or is_local(frame.prompt, answer)
        require(local or not on_device, "That needs a press on the device")
        self.settle(frame.answer(answer, Source.HAND))

    def roll_for_me(self, serial: int) -> None:
        frame = self._current(serial)
        if not (self.save and isinstance(roll := frame.prompt, Roll) and can_roll(roll)):
            raise Refusal("Those dice are yours to roll")
        self.settle(frame.answer(self.save.luck.rolls(roll.dice, *roll.purpose), Source.LUCK))

    def back(self, serial: int) -> None:
        """Step back through the open dialogue, and from its start undo the last move."""
        frame = self._current(serial)
        if earlier := frame.back():
            self._show([*self._frames[:-1], earlier])
        elif frame.layer is Layer.MENU:
            self._show(self._frames[:-1])
        elif self.save:
            self.undo()

    def undo(self) -> None:
        before, misread = self._playing(), self._misread
        self._sit(after := self._dealer.undo(before), publish=False)
        label = sight.narrate(before.match, before.match.steps(since=after.match.length)[0])
        # A misread roll or tap reopens at the prompt that took it, ready to be put right.
        if misread and misread.layer is Layer.GAME:
            self._frames = [misread]
        self._show(self._frames, f"Undid: {label}")

    def redo(self) -> None:
        before = self._playing()
        after = self._dealer.redo(before)
        label = sight.narrate(after.match, before.match.undone[0])
        self._sit(after, since=before.match.length, notice=f"Redid: {label}")

    def menu(self) -> None:
        """Open the menu, or close it."""
        if self._frames[-1].layer is Layer.MENU:
            self.close_menus()
        elif self.save:
            self.open(partial(in_game.menu, self, self.save, self.asking.prompt))
        else:
            self.go_home()

    def errands(self) -> list[Errand]:
        if not self.save:
            return []
        match = self.save.match
        return list(match.referee.errands(match.state, self.save.luck, match.steps()))

    def wait_for_advice(self) -> None:
        """For a front end that has no loop running, and nothing else to do meanwhile."""
        if self._thought:
            self._thought.wait()
            self.inbox.drain()

    def say(self, text: str) -> None:
        self._publish(replace(self.scene, notice=Notice(text)))

    def attempt(self, command: Callable[[], object]) -> None:
        """Run a command for someone who has only the shared screen to hear of a refusal."""
        try:
            command()
        except Refusal as refusal:
            self.say(str(refusal))

    def post(self, command: Callable[[], object]) -> None:
        """`attempt` a command in its turn. This one method is safe from any thread."""
        self.inbox.post(partial(self.attempt, command))

    @property
    def asking(self) -> Frame:
        """The dialogue that a reading goes to. It need not wait until a recap has been read."""
        return next(frame for frame in reversed(self._frames) if frame.layer is not Layer.RECAP)

    def settle(self, frame: Frame, notice: str | None = None) -> None:
        """Put an answered frame in its place, and carry out its outcome if it has one."""
        depth = max(i for i, open_ in enumerate(self._frames) if open_.layer is frame.layer)
        below, outcome = self._frames[:depth], frame.talk.outcome
        if frame.talk.prompt:
            return self._show([*below, frame], notice)
        problem = self._learn(frame)
        if isinstance(outcome, Move | tuple):
            self._play((outcome,) if isinstance(outcome, Move) else outcome, frame, notice)
        else:
            self._do(outcome, below or [frame.afresh()], notice)
        return self.say(problem) if problem else None

    # What menus do.

    def open(
        self, script: Callable[[], Menu], *, game: str | None = None, local: bool = False
    ) -> None:
        """Lay a dialogue over the game, in place of any menu."""
        playing = self.save.match.game.key if self.save else None
        knows = self._dealer.knows(game or playing, self.save.luck if self.save else None)
        frame = Frame(Layer.MENU, converse(script, knows), game or playing, local)
        before, self._frames = self._frames, [*self._under_menus(), frame]
        try:
            self.settle(frame)
        except Exception:
            self._frames = before
            raise

    def close_menus(self, notice: str | None = None) -> None:
        self._show(self._under_menus(), notice)

    def go_home(self, notice: str | None = None) -> None:
        self.save = self._misread = None
        self._show([Frame(Layer.HOME, converse(partial(home.menu, self)))], notice)

    def begin(self, game: Game, setup: Setup, *, checklist: bool = False) -> None:
        match = Match.start(game, setup, self.boxes.box(game.key))
        latest = self.saves.latest()
        save = self._dealer.take_up(self.saves.create(match, seed=self._seeds()))
        if latest and not latest.match.undone and all(s.automatic for s in latest.match.steps()):
            self.saves.delete(latest.id)  # Nobody made a move in it.
        self._sit(save, since=0, checklist=checklist)

    def resume(self, save_id: int) -> None:
        save = self._dealer.take_up(self.saves.load(save_id))
        self._sit(save, since=in_game.last_press(save.match))

    def refresh(self) -> None:
        """Ask again from the top, after a change to a box, the players or the dice."""
        if self.save:
            self._sit(self._dealer.play(self.save, (), ()), since=self.save.match.length)
        else:
            self.go_home()

    # The workings.

    def _carry_on(self) -> None:
        if (latest := self.saves.latest()) and not latest.match.ledger.over:
            notice = self.scene.notice
            self.resume(latest.id)
            self._publish(replace(self.scene, notice=self.scene.notice or notice))

    def _playing(self) -> Save:
        if not self.save:
            raise Refusal("No game is being played")
        return self.save

    def _current(self, serial: int) -> Frame:
        if serial != self._serial:
            raise Stale("The table has moved on")
        return self._frames[-1]

    def _under_menus(self) -> list[Frame]:
        return [frame for frame in self._frames if frame.layer is not Layer.MENU]

    def _learn(self, frame: Frame) -> str | None:
        """Keep the box values that were asked for. Play goes on even if they cannot be kept."""
        values = {
            e.prompt.remember: e.prompt.accept(e.answer)
            for e in frame.talk.exchanges
            if isinstance(e.prompt, Number) and e.prompt.remember and e.source is not Source.UNASKED
        }
        try:
            if values and frame.game:
                self.boxes.update(frame.game, values)
        except Refusal as refusal:
            return str(refusal)
        return None

    def _play(self, moves: tuple[Move, ...], frame: Frame, notice: str | None) -> None:
        before = self._playing()
        after = self._dealer.play(before, moves, frame.talk.exchanges)
        if notice is None and frame.layer is Layer.MENU and moves:
            notice = sight.narrate(after.match, after.match.steps(since=before.match.length)[0])
        self._sit(after, since=before.match.length, notice=notice)
        given = [e.source for e in frame.talk.exchanges if e.source is not Source.UNASKED]
        self._misread = frame.back() if given[-1:] == [Source.READER] else None

    def _do(self, outcome: object, frames: list[Frame], notice: str | None) -> None:
        before, serial, self._frames = self._frames, self._serial, frames
        try:
            if isinstance(outcome, Job):
                self._think(outcome)
                notice = "Thinking..."
            elif isinstance(outcome, Advice):
                self._advise(outcome)
            elif callable(outcome):
                outcome()
        except Exception:
            self._frames = before if serial == self._serial else self._frames
            raise
        if serial == self._serial:
            self._show(frames, notice)

    def _think(self, job: Job) -> None:
        asked_at = self._playing().match.last

        def deliver(done: Future[Advice]) -> None:
            if not done.cancelled() and self.save and self.save.match.last is asked_at:
                if done.exception():
                    raise Refusal("The coach could not work that out")
                self._advise(done.result())

        def post(done: Future[Advice]) -> None:
            self.post(partial(deliver, done))
            thought.set()

        self._thought = thought = Event()
        self.thinker.think(job).add_done_callback(post)

    def _advise(self, advice: Advice) -> None:
        self.save = self._dealer.coach(self._playing())
        self.open(partial(in_game.hear, advice))

    def _sit(
        self,
        save: Save,
        *,
        since: int | None = None,
        notice: str | None = None,
        checklist: bool = False,
        publish: bool = True,
    ) -> None:
        """Take up a committed save at its next prompt, after a recap of the steps `since`."""
        match = save.match
        if match.ledger.over:
            talk = converse(partial(in_game.result, self, match))
        else:
            talk = self._dealer.ask(match, save.luck)
        frames = [Frame(Layer.GAME, talk, match.game.key)]
        recap = [(match.game.title, in_game.checklist(match))] if checklist else []
        if recap := recap + ([] if since is None else in_game.recap(match, since)):
            statuses, pages = zip(*recap, strict=True)
            frames.append(Frame(Layer.RECAP, converse(partial(read_out, pages)), statuses=statuses))
        self.save, self._frames, self._misread = save, frames, None
        if publish:
            self._show(frames, notice)

    def _show(self, frames: list[Frame], notice: str | None = None) -> None:
        self._frames, frame, save = frames, frames[-1], self.save
        self._serial += 1
        troubles = [t for t in (*self.saves.notices, *self.boxes.notices) if t not in self._told]
        self._told.update(troubles)
        notice = " ".join([*troubles, *filter(None, [notice])])
        self._publish(
            Scene(
                self._serial,
                frame.status or (sight.status(save.match) if save else "Tabletop Companion"),
                frame.prompt,
                Notice(notice) if notice else None,
                save.match if save else None,
                save.id if save else None,
                frame.faces,
                frame.previous,
                can_roll=bool(save) and can_roll(frame.prompt),
                in_menu=frame.layer in (Layer.HOME, Layer.MENU),
                local=frame.local,
                errands=tuple(errand.label for errand in self.errands()),
            )
        )

    def _publish(self, scene: Scene) -> None:
        self.scene = scene
        for listener in self._listeners:
            listener(scene)
