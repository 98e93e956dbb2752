"""The open dialogues. The game's is at the bottom, with its recap and any menu laid over it."""

from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import Any

from companion.engine.conversation import Conversation, Source, converse
from companion.engine.dice import Face
from companion.engine.errors import require
from companion.engine.prompts import Choose, Number, Prompt, Roll


class Layer(IntEnum):
    HOME = auto()
    GAME = auto()
    RECAP = auto()
    MENU = auto()


@dataclass(frozen=True)
class Frame:
    layer: Layer
    talk: Conversation[Any]
    game: str | None = None
    """Whose box keeps the values that it learns."""
    private: bool = False
    entered: tuple[tuple[int, Face], ...] = ()
    """The dice of an open Roll that are in so far, by their place in it, oldest first."""
    previous: object = None
    statuses: tuple[str, ...] = ()
    """A status line for each prompt in turn, in place of the game's."""
    origin: str = ""
    """Names a dialogue that can be opened again after a restart, to take up its entry."""
    read: bool = False
    """A reader saw some of the dice of its latest Roll."""
    audience: int | None = None
    """The one seat that may see it."""

    @property
    def status(self) -> str | None:
        return self.statuses[len(self.talk.exchanges)] if self.statuses else None

    @property
    def prompt(self) -> Prompt[Any]:
        assert self.talk.prompt is not None
        return self.talk.prompt

    @property
    def faces(self) -> tuple[Face | None, ...]:
        dice = self.prompt.dice if isinstance(self.prompt, Roll) else ()
        return tuple(map(dict(self.entered).get, range(len(dice))))

    @property
    def local(self) -> bool:
        """Whatever follows a choice that needs the device stays on the device."""
        return self.private or any(is_local(e.prompt, e.answer) for e in self.talk.exchanges)

    @property
    def learnt(self) -> dict[str, int]:
        """The box values that someone has given."""
        return {
            exchange.prompt.remember: exchange.prompt.accept(exchange.answer)
            for exchange in self.talk.exchanges
            if isinstance(exchange.prompt, Number) and exchange.prompt.remember
            if exchange.source is not Source.UNASKED
        }

    @property
    def tags(self) -> list[str]:
        """Those of the single-use cards that gave it answers."""
        return [exchange.tag for exchange in self.talk.exchanges if exchange.tag]

    def ended_by(self, source: Source) -> bool:
        given = [e.source for e in self.talk.exchanges if e.source is not Source.UNASKED]
        return given[-1:] == [source]

    def began_as(self, other: "Frame") -> bool:
        """Whether this dialogue's first screen looked like the other's open one."""
        asked = [e.prompt for e in self.talk.exchanges if e.source is not Source.UNASKED]
        now = other.prompt
        return bool(asked) and (asked[0].question, asked[0].show) == (now.question, now.show)

    def answer(self, answer: object, source: Source, tag: str | None = None) -> "Frame":
        """A Roll may be answered a die at a time, with None for those that are still to come."""
        roll = self.prompt
        read = isinstance(roll, Roll) and (self.read or source is Source.READER)
        if isinstance(roll, Roll) and isinstance(answer, list | tuple) and None in answer:
            require(len(answer) == len(roll.dice), "Give one face for each die")
            new = {
                i: roll.dice[i].face(str(face))
                for i, face in enumerate(answer)
                if face not in (None, "")
            }
            entered = {**dict(self.entered), **new}
            if len(entered) < len(roll.dice):
                return replace(self, entered=tuple(entered.items()), read=read)
            answer = [entered[index] for index in range(len(roll.dice))]
        return replace(
            self, talk=self.talk.answer(answer, source, tag), entered=(), previous=None, read=read
        )

    def afresh(self) -> "Frame":
        return replace(self, talk=converse(self.talk.script, self.talk.knows), entered=())

    def back(self) -> "Frame | None":
        if self.entered:
            return replace(self, entered=self.entered[:-1], previous=self.previous or self.faces)
        if (talk := self.talk.back()) is None:
            return None
        masked = isinstance(talk.prompt, Number) and talk.prompt.masked
        previous = None if masked else self.talk.exchanges[len(talk.exchanges)].answer
        # Of several dice, only the last is taken back.
        entered = tuple(enumerate(previous))[:-1] if isinstance(previous, list | tuple) else ()
        return replace(self, talk=talk, previous=previous, entered=entered)


def is_local(prompt: Prompt[Any], answer: object) -> bool:
    choices = enumerate(prompt.choices) if isinstance(prompt, Choose) else ()
    return any(choice.local and index == answer for index, choice in choices)
