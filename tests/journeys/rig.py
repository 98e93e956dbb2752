"""A whole device for journeys: mock pins in, the real luma drivers out, the picture read back.

    with Rig(tmp_path, monkeypatch, players=["Ann"], seed="a") as rig:
        rig.new_game("crits")
        rig.choose("Wizard")
        assert rig.sees("Who won?") and rig.presses <= 100

Each helper finds the fewest presses that do its job, presses them on the pins and counts them.
"""

from collections import deque
from concurrent.futures import Executor, Future
from contextlib import ExitStack, closing
from dataclasses import replace

from companion.devices.boards import ADAFRUIT
from companion.devices.buttons.gpio import Buttons
from companion.devices.display.driver import Display
from companion.devices.keys import DIRECTIONS, HOLD, Key
from companion.devices.readers import Readers
from companion.engine.ledger import Track
from companion.engine.prompts import Number, Roll
from companion.games import GAMES
from companion.menus import MENUS
from companion.store.boxes.shelf import Boxes
from companion.store.saves.games import Saves
from companion.table.calendar import Calendar
from companion.table.search import SearchWorker
from companion.table.writer import Table
from companion.ui.oled.console import Console
from companion.ui.oled.cursor import Cursor
from companion.ui.oled.dial import Dial
from companion.ui.oled.pad import Pad
from tests.devices.bus import plug_in
from tests.devices.clock import Clock


class AtOnce(Executor):
    """The coach's jobs, without the wait for another process."""

    def submit(self, job):
        future = Future()
        future.set_result(job())
        return future


class Rig:
    def __init__(self, data, monkeypatch, *, players=(), seed="rig", board=ADAFRUIT, games=GAMES):
        self.data, self.board, self.games, self.seed = data, board, games, seed
        self.pi, self.clock, self.presses = plug_in(monkeypatch, board.display), Clock(), 0
        self._switch_on(players)

    def _switch_on(self, players=()):
        self._parts = ExitStack()
        saves = self._parts.enter_context(Saves(self.data, self.games))
        self.table = Table(
            self.games,
            saves,
            Boxes(self.data, self.games),
            menus=MENUS,
            calendar=Calendar(clock=self.clock),
            search=SearchWorker(AtOnce),
            seeds=lambda: self.seed,
        )
        if players:
            self.table.preferences.name_players(players)
        self.table.start()
        self.readers = Readers(self.table)
        self.display = Display(self.board.display, clock=self.clock)
        self.console = Console(self.table, self.display, self.clock)
        self.buttons = Buttons(self.board.buttons, self.console.on_press, clock=self.clock)
        self._parts.enter_context(closing(self.display))
        self._parts.enter_context(closing(self.buttons))
        self.settle()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._parts.close()

    def restart(self):
        self._parts.close()
        self._switch_on()

    # What there is to see.

    @property
    def prompt(self):
        return self.table.scene.prompt

    @property
    def key(self):
        return self.prompt.key

    @property
    def labels(self):
        return [choice.label for choice in getattr(self.prompt, "choices", ())]

    @property
    def match(self):
        return self.table.scene.match

    @property
    def notice(self):
        return self.table.scene.notice.text if self.table.scene.notice else ""

    @property
    def text(self):
        """The words on the panel, whose pixels are checked against the bytes on the bus."""
        canvas = self.console.canvas
        assert self.pi.panel.picture.tobytes() == canvas.image.tobytes()
        in_order = sorted(canvas.written, key=lambda written: (written.y, written.x))
        return " ".join(written.text for written in in_order if written.text)

    def sees(self, words):
        return words in self.text

    # One key.

    def settle(self):
        """Let the table and the display catch up, as their threads would."""
        self.table.inbox.drain()
        self.display.flush()

    def wait(self, seconds):
        self.clock.advance(seconds)
        self.buttons.tick()
        self.settle()

    def press(self, key):
        """The menu is OK held down, as on a board with no key to spare."""
        pin = self.board.buttons.pins_of(Key.OK if key is Key.MENU else key)[0]
        self.pi.hold(pin)
        self.wait(HOLD + 0.05 if key is Key.MENU else 0.05)
        self.pi.release(pin)
        self.wait(0.05)
        self.presses += 1

    def ok(self):
        self.press(Key.OK)

    def back(self):
        self.press(Key.BACK)

    # One answer.

    def choose(self, wanted):
        """A choice, by its key, index, label, cell on the board or the start of its label."""
        choices = self.prompt.choices
        tests = [
            lambda index, choice: wanted == choice.key,
            lambda index, choice: wanted in (index, choice.label),
            lambda index, choice: wanted == choice.cell,
            lambda index, choice: choice.label.casefold().startswith(str(wanted).casefold()),
        ]
        found = [index for test in tests for index, c in enumerate(choices) if test(index, c)]
        assert found, f"{self.prompt.question!r} offers {self.labels}, not {wanted!r}"
        self._pick(lambda option: option.answer == found[0])

    def number(self, value):
        dial = self._widget()
        assert isinstance(dial, Dial) and dial.number.low <= value <= dial.number.high, self.prompt
        self._steer(dial.value, value, dial.moved)

    def roll(self, *faces):
        """Enter real dice."""
        for face in faces:
            self._pick(lambda option, face=face: option.label.upper() == str(face).upper())

    def answer(self, answer):
        """Whatever the open prompt takes: an index, a number or faces."""
        if isinstance(self.prompt, Roll):
            return self.roll(
                *(a for a, f in zip(answer, self.table.scene.faces, strict=True) if not f)
            )
        return self.number(answer) if isinstance(self.prompt, Number) else self.choose(answer)

    def menu(self, *path):
        self.press(Key.MENU)
        for label in path:
            self.choose(label)

    def read_on(self):
        """Press OK through any pages, and return all that they said."""
        said = []
        while len(self.labels) == 1 and self.labels[0] in ("Next", "Close"):
            said.append(self.text)
            self.ok()
        return " ".join(said)

    def new_game(self, key, seats=1, track="guide", real_dice=False, **house_rules):
        """From the home screen, at a table that played this way last time.

        It stops at the game's own set-up questions, or else at the set-up list: see `read_on`.
        """
        game, preferences = self.games[key], self.table.preferences
        usual = preferences.setup(game)
        terms = {
            **usual.terms,
            **{
                k.replace("_", "-") if k not in usual.terms else k: v
                for k, v in house_rules.items()
            },
        }
        preferences.remember(
            game, replace(usual, players=preferences.seated(seats), track=Track(track), terms=terms)
        )
        preferences.use_real_dice(real_dice)
        self.choose("New game")
        self.choose(game.short_title)
        self.choose("Start")

    def _widget(self):
        if self.console.screen.waiting or self.console.covered:
            self.ok()
        return self.console.screen.widget

    def _pick(self, wanted):
        widget = self._widget()
        if isinstance(widget, Pad):
            return self.press(next(key for key, option in widget.options.items() if wanted(option)))
        assert isinstance(widget, Cursor), self.prompt
        goal = next(index for index, option in enumerate(widget.options) if wanted(option))
        return self._steer(widget.at, goal, widget.moved)

    def _steer(self, start, goal, moved):
        ways, queue = {start: []}, deque([start])
        while goal not in ways:
            at = queue.popleft()
            for key in sorted(DIRECTIONS):
                if (to := moved(at, key)) not in ways:
                    ways[to] = [*ways[at], key]
                    queue.append(to)
        for key in [*ways[goal], Key.OK]:
            self.press(key)
