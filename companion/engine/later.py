"""Imports a game's code only when it is played, so that a Pi starts quickly."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from companion.engine.box import Box
from companion.engine.game import Hint, Simulation
from companion.engine.moves import Move
from companion.engine.playable import Bot, Observation
from companion.engine.presenter import Presenter
from companion.engine.prompts import Dialogue
from companion.engine.rules import Rules
from companion.engine.setup import Level, Setup


@dataclass(frozen=True)
class Parts:
    """The parts of a `Game` that are slow to import."""

    rules: Callable[[Setup], Rules[Any]]
    presenter: Callable[[Any, Box], Presenter[Any]]
    prepare: Callable[[Setup, Box], Dialogue[Mapping[str, str]]] | None = None
    bot: Callable[[Level, Observation[Any], Random], Sequence[Move]] | None = None
    hint: Callable[[Any], Hint] | None = None
    simulation: Simulation | None = None


@dataclass(frozen=True)
class Later:
    """Stands in for each of a game's `Parts`, and calls `load` when one of them is used.

    `load` has its imports inside it. It has to be a module's own function, so that a bot pickles.
    """

    load: Callable[[], Parts]

    def rules(self, setup: Setup) -> Rules[Any]:
        return self.load().rules(setup)

    def presenter(self, rules: Rules[Any], box: Box) -> Presenter[Any]:
        return self.load().presenter(rules, box)

    def prepare(self, setup: Setup, box: Box) -> Dialogue[Mapping[str, str]]:
        prepare = self.load().prepare
        assert prepare
        return prepare(setup, box)

    def bot(self, level: Level) -> Bot:
        return partial(self._play, level)

    def _play(self, level: Level, seen: Observation[Any], rng: Random) -> Sequence[Move]:
        bot = self.load().bot
        assert bot
        return bot(level, seen, rng)

    def hint(self, state: Any) -> Hint:
        hint = self.load().hint
        assert hint
        return hint(state)

    def simulation(self) -> Simulation:
        simulation = self.load().simulation
        assert simulation
        return simulation
