"""Every input is meant to be one line of a made-up game's record, and the record is checked.

The buttons, two phones, a tray and a card reader take turns, through their real drivers, with
double taps, lost edges, renames and restarts in between.
"""

import random
import secrets
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from unittest.mock import patch

from companion.devices.cards.reader import CardReader
from companion.devices.keys import Key
from companion.engine.dice import D6
from companion.engine.game import Game
from companion.engine.ledger import Ledger, State
from companion.engine.moves import Move
from companion.engine.presenter import Presenter
from companion.engine.prompts import Choice, Choose, Pad, Roll
from companion.engine.rules import Rules
from companion.store.boxes import Tag
from companion.testing.stand_ins import eventually
from companion.ui.readers import Readers
from tests.devices.test_card_reader import FaultyPN532
from tests.devices.test_lost_edges import lose_release
from tests.web.host import Host

KEYS = (Key.UP, Key.RIGHT, Key.DOWN, Key.LEFT, Key.OK)
UIDS = [f"0400000{index}" for index in range(len(KEYS))]


@dataclass(frozen=True)
class Mark(Move):
    verb = "mark"
    value: int


@dataclass(frozen=True)
class Marks(State):
    count: int = 0


class Counting(Rules):
    """Every fourth mark is a die, and the others are a key of the pad."""

    moves = (Mark,)

    def start(self):
        return Marks(Ledger((0, 0), self.setup.track))

    def apply(self, state, move):
        return Marks(state.ledger, state.count + 1)


class CountingPresenter(Presenter):
    def dialogue(self, state, luck):
        if state.count % 4 == 3:
            return Mark(*(yield from Roll("Roll", (D6,)).numbers()))
        choices = [Choice(str(i), i, Pad(key), tap=f"mark={i}") for i, key in enumerate(KEYS)]
        return Mark((yield from Choose("Which?", choices)))

    def checklist(self):
        return []

    def status(self, state):
        return f"{self.players[0]} {state.count}"

    def narrate(self, step, now, viewer):
        return f"Mark {step.move.value}"


GAME = Game("count", "Count", "Count", 0, range(2, 3), rules=Counting, presenter=CountingPresenter)


class CountingSoak:
    ANSWERS = ("press", "lost_edge", "double_tap", "two_phones", "resting_tag")
    UPSETS = ("undo", "lost_undo", "rename", "restart")

    def __init__(self, data, seed):
        self.chance, self.meant, self.counts = random.Random(seed), [], Counter()
        self._parts, self._reader = ExitStack(), ExitStack()
        self.host = host = Host(data, lan=True, players=["Ann", "Bo"], games={"count": GAME})
        self._parts.enter_context(host)
        self.chip = self._parts.enter_context(FaultyPN532())
        self._parts.enter_context(self._reader)
        tags = {uid: Tag(uid, "count", {"mark": str(i)}) for i, uid in enumerate(UIDS)}
        self._parts.enter_context(
            patch.object(type(host.table.boxes), "tag", staticmethod(tags.get))
        )
        self.phones = [host.phone("Ann"), host.phone()]
        host.begin("count", ["Ann", "Bo"])
        self._attach()

    def close(self):
        self._parts.close()

    def _attach(self):
        readers = Readers(self.host.screens)
        options = {"poll_seconds": 0.002, "ignore_resting": True}
        reader = CardReader(self.chip.port, "pn532", readers.tapped, readers.news, **options)
        self._reader.enter_context(reader)
        self.chip.answer_polls(10)
        self.host.device.plug("tray")

    def counted(self):
        return [step.move.value for step in self.host.scene.match.steps()]

    def step(self):
        value = self.chance.randrange(len(KEYS))
        if isinstance(self.host.scene.prompt, Roll):
            self.counts["throw"] += 1
            self.meant.append(self.host.device.throw(D6, value + 1))
        else:
            self.counts[answer := self.chance.choice(self.ANSWERS)] += 1
            self.meant.append(value)
            getattr(self, answer)(value)
        eventually(lambda: len(self.counted()) >= len(self.meant))
        if self.chance.random() < 0.3:
            self.counts[upset := self.chance.choice(self.UPSETS)] += 1
            getattr(self, upset)()
        assert self.counted() == self.meant

    # Each of these is one answer.

    def press(self, value):
        self.host.press(KEYS[value])

    def lost_edge(self, value):
        self._lose_release(KEYS[value])

    def double_tap(self, value):
        """The page sends a command again when its reply is lost."""
        serial = self.host.scene_on(self.phones[0]).serial
        fields = {"id": secrets.token_hex(8), "serial": serial, "answer": value}
        assert [self.phones[0].send("answer", **fields)[0] for _ in range(2)] == [200, 200]

    def two_phones(self, value):
        shown = [(phone, self.host.scene_on(phone).serial) for phone in self.phones]
        sent = [phone.send("answer", serial=serial, answer=value)[0] for phone, serial in shown]
        assert sent == [200, 409]

    def resting_tag(self, value):
        """It stays on the reader until the next one takes its place."""
        self.chip.lift()
        self.chip.answer_polls(10)
        self.chip.place(UIDS[value])
        self.chip.answer_polls(10)

    # None of these is an answer.

    def undo(self):
        self.meant.pop()
        self.host.press(Key.BACK)

    def lost_undo(self):
        self.meant.pop()
        self._lose_release(Key.BACK)

    def rename(self):
        old, new = self.host.scene.match.setup.players[0], f"Ann {sum(self.counts.values())}"
        self.phones[0].do("rename_player", name=old, to=new)
        assert self.host.scene.match.setup.players[0] == new
        assert self.phones[0].wait(lambda state: state["you"]["name"] == new)["you"]["seat"] == 0

    def restart(self):
        self._reader.close()
        self.host.switch_off()
        self.host.switch_on()
        self._attach()
        for phone in self.phones:
            phone.connect()

    def _lose_release(self, key):
        buttons = self.host.buttons
        buttons.hold(key)
        lose_release(buttons, key)
        for _ in range(20):
            self.host.clock.advance(0.1)
            buttons.tick()
