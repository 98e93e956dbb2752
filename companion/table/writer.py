"""The table. Its methods run on one thread, by way of the Inbox; a refusal changes nothing."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from companion.engine import sight
from companion.engine.conversation import Conversation, Source, converse
from companion.engine.errors import Refusal, require
from companion.engine.game import Game
from companion.engine.match import Match
from companion.engine.moves import Move
from companion.engine.playable import any_move
from companion.engine.playout import bot_to_act
from companion.engine.presenter import Advice, Job, MenuAction, Outcome
from companion.engine.prompts import Dialogue, Prompt, Roll
from companion.engine.setup import Setup
from companion.store.boxes.shelf import Boxes
from companion.store.saves.games import Save, Saves
from companion.table import pages
from companion.table.bots import Bots
from companion.table.calendar import Calendar
from companion.table.dealer import Dealer, actions, can_roll
from companion.table.frames import Frame, Layer, is_local
from companion.table.inbox import Inbox
from companion.table.preferences import Preferences
from companion.table.scene import Scene
from companion.table.search import Answer, SearchWorker
from companion.table.stage import Stage


class Command(ABC):
    """What a menu ends in. Back runs a dialogue again, so a menu changes nothing itself."""

    @abstractmethod
    def run(self, table: "Table") -> None: ...


Menu = Dialogue[Outcome | Command]


@dataclass(frozen=True)
class Menus:
    """The three menus that the table opens by itself. It knows nothing of what they offer."""

    home: Callable[["Table"], Menu]
    in_game: Callable[["Table", Save], Menu]
    result: Callable[[Save], Menu]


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
        self.extras: list[Extra] = []
        self._menus, self._seeds = menus, seeds
        self._stage = Stage(lambda: (*saves.notices, *boxes.notices))
        self._dealer = Dealer(saves, boxes, self.preferences, self.calendar)
        self._bots = Bots(self.search, self.calendar.clock, partial(self.post, self._hear_bot))
        self._mover: Frame | None = None  # The finished dialogue that made the last move.
        self._told = 0  # The table has been shown the news of this many steps.
        self.inbox.add_chore(self._bots.watch)
        self.subscribe(self._bot_may_move)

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

    def wait(self) -> None:
        """Let every search end and take effect: the loop for a front end that has no threads."""
        while not self.search.wait(1) or self.inbox.waiting:
            self.inbox.drain()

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
            frames = pages.correction(mover)
        label = _first_of(before.match, since=after.match.length)
        # A question about the reading says it already, and the notice would cover it.
        self._stage.show(frames, None if frames[-1].layer is Layer.MENU else f"Undid: {label}")

    def redo(self) -> None:
        before = self._playing()
        after = self._dealer.redo(before)
        label = _first_of(after.match, since=before.match.length)
        self._stage.show(self._take_up(after, since=before.match.length), f"Redid: {label}")

    def menu(self) -> None:
        """Open the menu, or close it."""
        if self._stage.frames[-1].layer is Layer.MENU:
            self.close_menus()
        elif self.save:
            self.open(partial(self._menus.in_game, self, self.save))
        else:
            self.go_home()

    def actions(self) -> list[MenuAction]:
        return actions(self.save)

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

    # What the menus' commands do.

    @property
    def game_prompt(self) -> Prompt[object]:
        """The game's open question, under any recap or menu."""
        return self._stage.frames[0].prompt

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
        self._stage.save = self._mover = self._bots.turn = None
        self._stage.show([Frame(Layer.HOME, converse(partial(self._menus.home, self)))], notice)

    def begin(self, game: Game, setup: Setup, *, checklist: bool = False) -> None:
        match = Match.start(game, setup, self.boxes.box(game.key))
        save = self._dealer.begin(match, self._seeds())
        self._stage.show(self._take_up(save, since=0, checklist=checklist))

    def resume(self, save_id: int) -> None:
        save = self._dealer.resume(save_id)
        presses = (step.number - 1 for step in save.match.steps() if not step.automatic)
        self._stage.show(self._take_up(save, since=max(presses, default=0)))

    def refresh(self, notice: str | None = None) -> None:
        """Ask again from the top, after a change to a box, the players or the dice."""
        if not (before := self.save):
            return self.go_home(notice)
        after = self._dealer.play(before, (), ())
        return self._stage.show(self._take_up(after, since=self._told), notice)

    # Moves, and what comes after them.

    def _playing(self) -> Save:
        if not self.save:
            raise Refusal("No game is being played")
        return self.save

    def _take_up(
        self, save: Save, since: int | None = None, checklist: bool = False
    ) -> list[Frame]:
        """Put a committed save in play: its next prompt, under the news of the steps `since`."""
        match = save.match
        frames = [Frame(Layer.GAME, self._next(save), match.game.key)]
        news = [(match.game.short_title, pages.checklist(match))] if checklist else []
        if news := news + ([] if since is None else list(sight.news(match, since))):
            statuses, told = zip(*news, strict=True)
            talk = converse(partial(pages.read_out, told))
            frames.append(Frame(Layer.RECAP, talk, statuses=statuses))
        self._stage.save, self._mover, self._told = save, None, sight.settled(match)
        return frames

    def _next(self, save: Save) -> Conversation[Any]:
        if (seat := bot_to_act(save.match)) is not None:
            self._bots.ask(save, seat)
            return converse(partial(pages.bot_thinking, save.match.setup.players[seat]))
        self._bots.turn = None
        if save.match.ledger.over:
            return converse(partial(self._menus.result, save))
        talk = self._dealer.ask(save.match, save.luck)
        return talk if talk.prompt else converse(pages.stuck)

    def _play(self, moves: tuple[Move, ...], frame: Frame, notice: str | None) -> None:
        before = self._playing()
        after = self._dealer.play(before, moves, frame.talk.exchanges)
        frames = self._take_up(after, since=self._told)
        same = frame.began_as(frames[-1]) and self.scene.status == sight.status(after.match)
        # The next screen may show no sign of the move, so say it.
        if notice is None and moves and (same or frame.layer is Layer.MENU):
            notice = _first_of(after.match, since=before.match.length)
            if len(moves) > 2:
                notice += f", and {len(moves) - 1} more"
        self._stage.show(frames, notice)
        self._mover = frame

    def _do(self, outcome: object, frames: list[Frame], notice: str | None) -> None:
        """Carry out an outcome that is not a move. Unless it shows something, go on to `frames`."""
        serial, said = self._stage.serial, self.scene.notice
        if isinstance(outcome, Job):
            asked_at = self._playing().match.last
            frames = [*frames, Frame(Layer.MENU, converse(pages.coach_thinking))]
            self.search.think(outcome, lambda found: self.post(lambda: self._hear(found, asked_at)))
        elif isinstance(outcome, Advice):
            self._advise(outcome, frames)
        else:
            self.carry_out(outcome)
        if serial == self._stage.serial:
            news = self.scene.notice
            self._stage.show(frames, news.text if news and news is not said else notice)

    def carry_out(self, outcome: object) -> None:
        if isinstance(outcome, Command):
            outcome.run(self)
        elif isinstance(outcome, Frame):
            self.settle(outcome)
        elif isinstance(outcome, pages.Remedy):
            self._ask_bot_again(outcome)

    # The coach.

    def _hear(self, advice: Answer[Advice], asked_at: object) -> None:
        if self.save and self.save.match.last is asked_at:
            try:
                self._advise(advice(), self._stage.beneath(Layer.MENU))
            except Refusal as refusal:
                self.close_menus(str(refusal))

    def _advise(self, advice: Advice, frames: list[Frame]) -> None:
        self._stage.save = save = self._dealer.coach(self._playing())
        heard = Frame(Layer.MENU, converse(partial(pages.advice, advice)), save.match.game.key)
        self._stage.show([*frames, heard])

    # The bots.

    def _bot_may_move(self, _: Scene) -> None:
        if self._bots.turn and self._bots.turn.answer:
            self.post(self._hear_bot)

    def _hear_bot(self) -> None:
        """A bot's move waits until nobody is reading a page or using a menu."""
        turn, mover = self._bots.turn, self._mover
        if not (turn and turn.answer and self._stage.frames[-1].layer is Layer.GAME):
            return None
        before, self._bots.turn = self._playing(), None
        try:
            after = self._dealer.play_on(before, turn.played(before.match))
        except Refusal as refusal:
            talk = converse(partial(pages.bot_failed, turn.name, str(refusal)))
            return self._stage.show([replace(self._stage.frames[0], talk=talk)])
        frames = self._take_up(after, since=self._told)
        self._mover = mover
        return self._stage.show(frames)

    def _ask_bot_again(self, remedy: pages.Remedy) -> None:
        save = self._playing()
        seat = bot_to_act(save.match)
        assert seat is not None
        self._bots.ask(save, seat, any_move if remedy is pages.Remedy.ANY_MOVE else None)
        self._stage.show([replace(self._stage.frames[0], talk=self._next(save))])


def _first_of(match: Match, since: int) -> str:
    """The first of some moves that the whole table knows of."""
    return next(iter(sight.log(match, since=since)), "a move")
