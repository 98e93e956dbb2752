"""The front end that reads each scene aloud, as far as the whole table may hear it."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from companion.engine.errors import Refusal
from companion.engine.prompts import Choice, Choose, Pad
from companion.table.scene import Scene
from companion.table.screen import Command, Menu, Screen
from companion.table.table import Extra

PREFERENCE = "voice"
_FOREIGN = re.compile(r"[^\W\x00-\u024f\u1e00-\u1eff]+")  # letters that are not Latin


class Voice:
    def __init__(self, screen: Screen, say: Callable[[str], None]) -> None:
        """`say` cuts short what was being said, and returns at once."""
        self._screen, self._say, self._scene = screen, say, screen.scene
        table = screen.table
        self._repeat = Extra("Repeat", self._repeating, key="repeat")
        self._latest = ""
        """What the game last said, which no menu replaces."""
        self._on = False
        self.switch(table.saves.preference(PREFERENCE) is not False)
        table.extras.append(Extra("Voice", self._menu, key="voice"))
        screen.listeners.append(self._hear)
        self._announce(screen.scene, notice=True, prompt=True)

    def switch(self, on: bool) -> None:
        shortcuts = self._screen.table.shortcuts
        shortcuts[:] = [extra for extra in shortcuts if extra is not self._repeat]
        if on:
            shortcuts.append(self._repeat)
        self._on = on

    def hush(self) -> None:
        """Safe from any thread."""
        self._say("")

    def ask(self) -> None:
        """Say the open question alone, as when its lesson has been put away."""
        self._speak(self._scene.spoken)

    def repeat(self) -> None:
        """After the menu has closed, which would otherwise cut it short with the bare question."""
        self._screen.post(partial(self._say_again, self._latest))

    def _say_again(self, words: str) -> None:
        self._latest = words
        self._speak(words)

    def _hear(self, scene: Scene) -> None:
        before, self._scene = self._scene, scene
        self._announce(scene, *scene.news_since(before))

    def _announce(self, scene: Scene, prompt: bool, notice: bool) -> None:
        said = [scene.notice.spoken] if notice and scene.notice else []
        if prompt:
            said.append(scene.spoken_with_lesson)
        if words := " ".join(filter(None, said)):
            if prompt and not scene.in_menu:
                self._latest = words
            self._speak(words)

    def _speak(self, words: str) -> None:
        if self._on:
            self._say(_pronounceable(words, self._scene))

    def _repeating(self) -> Menu:
        yield from ()
        return _Repeat(self)

    def _menu(self) -> Menu:
        choices = [Choice("Off", False, Pad.LEFT), Choice("On", True, Pad.RIGHT)]
        return _Switch(self, (yield from Choose("Speak aloud?", choices, key="voice")))


def _pronounceable(words: str, scene: Scene) -> str:
    """The Pi's voice is English, and would spell out any other script as "Chinese letter"."""
    players = scene.match.setup.players if scene.match else ()
    for seat, name in sorted(enumerate(players, 1), key=lambda each: -len(each[1])):
        if _FOREIGN.search(name):
            words = words.replace(name, f"Seat {seat}")
    return _FOREIGN.sub("a name", words)


@dataclass(frozen=True)
class _Repeat(Command):
    voice: Voice

    def run(self, screen: Screen) -> None:
        self.voice.repeat()


@dataclass(frozen=True)
class _Switch(Command):
    voice: Voice
    on: bool

    def run(self, screen: Screen) -> None:
        self.voice.hush()
        self.voice.switch(self.on)
        with suppress(Refusal):  # It still holds until the next restart.
            screen.table.saves.prefer(PREFERENCE, self.on)
        screen.say("The voice is on" if self.on else "The voice is off")
