"""Feeds real dice and tapped cards to the same prompts as the buttons."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.engine.box import Facts
from companion.engine.conversation import Source
from companion.engine.dice import Die, Face, Reading
from companion.engine.errors import Refusal, require
from companion.engine.names import fold
from companion.engine.prompts import READ_DICE, Choose, Number, Prompt, Roll
from companion.engine.words import read_number
from companion.menus import new_game, tags
from companion.menus.tools import dice as dice_tool
from companion.store.boxes import Tag
from companion.table.frames import Frame
from companion.table.writer import Table
from companion.ui.camera import Lesson


class Readers:
    """Every public method is safe to call from a reader's own thread."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._stranger: tuple[str, int] | None = None

    def rolled(self, readings: Sequence[Reading]) -> None:
        self._table.post(partial(self._roll, readings))

    def showed(self, face: str) -> None:
        """A reader saw this face, and did not say on which die."""
        self._table.post(partial(self._bare_face, face))

    def tapped(self, uid: str) -> None:
        self._table.post(partial(self._tap, uid))

    def news(self, text: str) -> None:
        self._table.post(partial(self._table.say, text))

    @property
    def _rolling(self) -> Frame:
        """The open dialogue, past any choice that only leads to a roll of the player's own."""
        frame = self._table.asking
        choices = frame.prompt.choices if isinstance(frame.prompt, Choose) else ()
        for index, choice in enumerate(choices):
            if choice.tap == READ_DICE:
                unrolled = replace(frame.talk, knows=lambda _: None)
                return replace(frame, talk=unrolled).answer(index, Source.READER)
        return frame

    def _open_roll(self) -> Roll | None:
        """The roll that a reader may answer. While the camera is being taught there is none."""
        table = self._table
        if isinstance(table.asking.prompt, Lesson):
            return None
        if not isinstance(roll := self._rolling.prompt, Roll):
            why = (
                ""
                if table.preferences.real_dice
                else " The companion is rolling: see Dice in the menu."
            )
            raise Refusal(f"Nobody asked for a roll.{why}")
        require(not roll.hidden, "These dice are secret: enter them by hand")
        return roll

    def _bare_face(self, face: str) -> None:
        if not (roll := self._open_roll()):
            return
        faces = zip(roll.dice, self._rolling.faces, strict=True)
        die, *others = dict.fromkeys(die for die, read in faces if read is None)
        require(not others, f"Saw {face[:12]}, but not on which die")
        self._roll([Reading(die, die.face(face))])

    def _roll(self, readings: Sequence[Reading]) -> None:
        if isinstance(asked := self._table.scene.prompt, dice_tool.Tray) or asked.key == "home":
            dice_tool.show(self._table, readings)
            return
        if not (roll := self._open_roll()):
            return
        table, frame = self._table, self._rolling
        faces = _fit(readings, roll.dice, frame.faces)
        if faces is None and len(readings) > 1:
            # A camera sees the whole tray again, the dice that it has already read included.
            faces, frame = (
                _fit(readings, roll.dice, [None] * len(roll.dice)),
                replace(frame, entered=()),
            )
        if faces is None:
            wanted = [
                d.name for d, f in zip(roll.dice, self._rolling.faces, strict=True) if f is None
            ]
            seen = " ".join(reading.die.name for reading in readings)
            raise Refusal(f"Saw {seen}, but need {' '.join(wanted)}")
        # One line, so that it covers nothing but the status.
        one = f"{readings[0].die.name} " if len(readings) == 1 else ""
        seen = " ".join(
            "?" if reading.face is None else str(reading.face).upper() for reading in readings
        )
        table.settle(frame.answer(faces, Source.READER), f"Read {one}{seen}")

    def _tap(self, uid: str) -> None:
        table, stranger, self._stranger = self._table, self._stranger, None
        if tag := table.boxes.tag(uid):
            self._play(tag)
        elif stranger == (uid, table.scene.serial):
            table.open(partial(tags.teach, table, uid))
        else:
            # A phone shows a new id at each tap, so only a tag that repeats itself is taught.
            table.open(tags.tap_again)
            self._stranger = (uid, table.scene.serial)

    def _play(self, tag: Tag) -> None:
        if self._play_if_it_fits(tag):
            return
        # The card is not named: it may be one that its holder keeps secret.
        require(
            "game" in tag.facts and tag.game in self._table.games, "That card does not fit here"
        )
        game = self._table.games[tag.game or ""]
        new_game.start_or_resume(self._table, game, tag.facts.get("sheet")).run(self._table)

    def _play_if_it_fits(self, tag: Tag) -> bool:
        table, frame = self._table, self._table.asking
        if tag.game not in (None, frame.game):
            return False
        game = table.games.get(tag.game or "")
        single_use = game is not None and any(kind in tag.facts for kind in game.single_use)
        frame, labels = _feed(frame, tags.facts_today(table, tag), tag.uid if single_use else None)
        if labels:
            require(not table.is_spent(tag.uid), "That card has already counted in this game")
            table.settle(
                frame, "Tapped " + ", ".join(labels) if frame.audience is None else "Tapped"
            )
        return bool(labels)


def _fit(
    readings: Sequence[Reading], dice: Sequence[Die], faces: Sequence[Face | None]
) -> list[Face | None] | None:
    """Each reading in the place of a die that is still wanted, or None if one has no place."""
    fitted: list[Face | None] = [None] * len(dice)
    wanted = [index for index, face in enumerate(faces) if face is None]
    for reading in readings:
        place = next((index for index in wanted if dice[index] == reading.die), None)
        if place is None:
            return None
        wanted.remove(place)
        fitted[place] = reading.face
    return fitted


def _feed(frame: Frame, facts: Facts, uid: str | None) -> tuple[Frame, list[str]]:
    """Answer prompt after prompt from one card, using each of its facts once."""
    picks = {*facts, *(f"{key}={fold(value)}" for key, value in facts.items())}
    unused = {*picks, *(f"#{key}" for key in facts)}  # A fact may pick a choice and be a number.
    labels = []
    while frame.talk.prompt and (found := _answer(frame.prompt, facts, unused)):
        pattern, answer, label = found
        unused.remove(pattern)
        frame = frame.answer(answer, Source.READER, uid)
        labels.append(label)
    return frame, labels


def _answer(prompt: Prompt[object], facts: Facts, unused: set[str]) -> tuple[str, int, str] | None:
    if isinstance(prompt, Choose):
        for index, choice in enumerate(prompt.choices):
            if choice.tap and fold(choice.tap) in unused:
                return fold(choice.tap), index, choice.label
    if isinstance(prompt, Number) and prompt.tap and f"#{prompt.tap}" in unused:
        number = read_number(facts[prompt.tap], prompt.currency.units)
        return f"#{prompt.tap}", number, "*" if prompt.masked else prompt.currency.show(number)
    return None
