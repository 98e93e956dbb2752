"""Changes a saved game: plays, undoes and redoes, makes the automatic moves, and commits."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.engine import sight
from companion.engine.conversation import Conversation, Exchange, Knows, Source, converse
from companion.engine.dice import Die, Face
from companion.engine.errors import Refusal
from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.moves import COMMON_MOVES, Adjust, Move
from companion.engine.names import check_names
from companion.engine.playout import bot_to_act
from companion.engine.presenter import MenuAction
from companion.engine.prompts import Number, Prompt, Roll
from companion.engine.rules import DropIn
from companion.store.boxes import Boxes
from companion.store.save import Save
from companion.store.saves import Saves
from companion.table.calendar import Calendar
from companion.table.notes import Notes
from companion.table.preferences import Preferences

LONGEST_PAUSE = 30 * 60
"""Seconds between two moves past which the table was not playing."""
MOST_AUTOMATIC = 1000
"""Moves in a row past which a game is taken to be going round in circles."""


def can_roll(prompt: Prompt[Any]) -> bool:
    return isinstance(prompt, Roll) and bool(prompt.purpose) and not prompt.hidden


def actions(save: Save | None) -> list[MenuAction]:
    return list(sight.actions(save.match, save.luck)) if save else []


class Dealer:
    """Each method returns the save as committed, or raises a Refusal and has changed nothing."""

    def __init__(
        self, saves: Saves, boxes: Boxes, preferences: Preferences, calendar: Calendar
    ) -> None:
        self._saves, self._boxes, self._preferences, self._calendar = (
            saves,
            boxes,
            preferences,
            calendar,
        )
        self._counted_to = calendar.clock()

    def knows(self, game: str | None, luck: Luck | None) -> Knows:
        """The answers that nobody is asked for: the companion's rolls, and the box's values."""

        def knows(prompt: Prompt[Any]) -> object | None:
            if isinstance(prompt, Roll) and can_roll(prompt) and not self._preferences.real_dice:
                return luck.rolls(prompt.dice, *prompt.purpose) if luck else None
            if isinstance(prompt, Number) and prompt.remember and game:
                with suppress(Refusal):
                    return prompt.accept(self._boxes.box(game).get(prompt.remember))
            return None

        return knows

    def ask(self, match: Match, luck: Luck) -> Conversation[Any]:
        return converse(lambda: sight.dialogue(match, luck), self.knows(match.game.key, luck))

    @property
    def notes(self) -> Notes:
        assert self._preferences.notes
        return self._preferences.notes

    def begin(self, match: Match, seed: str, people: Sequence[str | None] = ()) -> Save:
        latest = self._saves.latest()
        save = self._take_up(self._saves.create(match, seed=seed, people=people))
        if latest and self._is_untouched(latest):
            with suppress(Refusal):
                self._saves.delete(latest.id)
        return save

    def _is_untouched(self, save: Save) -> bool:
        match = save.match
        played = match.undone or not all(step.automatic for step in match.steps())
        return not (played or Notes(self._saves, save.uid).now.chosen)

    def resume(self, save_id: int) -> Save:
        save = self._saves.load(save_id)
        notes = Notes(self._saves, save.uid)
        if save.match.ledger.over:
            notes.change(past=True)
        elif not notes.now.past and [s.id for s in self._saves.summaries(limit=1)] != [save_id]:
            self._saves.commit(save, save)  # It is now the game to come back to after a power cut.
        return self._take_up(save, notes)

    def play(self, save: Save, moves: Sequence[Move], exchanges: Iterable[Exchange]) -> Save:
        match, box = save.match, self._boxes.box(save.match.game.key)
        if box is not match.presenter.box:
            match = match.with_box(box)
        for index, move in enumerate(moves):
            match = match.play(move, automatic=index > 0)
        if moves and save.match.undone:
            match = match.without_absentees()
        return self.play_on(save, match, exchanges)

    def seat(self, save: Save, name: str, score: int) -> Save:
        """A newcomer joins, with this score."""
        match = save.match.without_absentees()
        seat, late = len(match.setup.players), match.setup.players[match.setup.late.start :]
        check_names([*match.setup.players, name])
        match = match.with_latecomers([*late, name])
        assert isinstance(match.rules, DropIn)
        match = match.play(match.rules.joining(seat))
        return self.play_on(
            save, match.play(Adjust(seat, score), automatic=True) if score else match
        )

    def undo(self, save: Save) -> Save:
        match = save.match.undo()
        while self._would_recur(match, save.luck):
            match = match.undo()
        seen = any(match.rules.reveals(step.move) for step in save.match.steps(match.length))
        ending_showed = save.match.ledger.over and sight.has_secrets(match)
        new = replace(save, match=match, assisted=save.assisted or seen or ending_showed)
        self._commit(save, new)
        # A typed game may have left out a roll that the companion makes before it asks anything.
        with suppress(Refusal):
            return self.play_on(new, match)
        return new

    def redo(self, save: Save) -> Save:
        match = save.match.redo()
        while match.undone and self._would_recur(match, save.luck):
            match = match.redo()
        return self.play_on(save, match)

    def correct(self, save: Save, adjust: Adjust) -> Save:
        """Fix a finished game's score before its ending, and play that again if it still fits."""
        undone = save.match.undo()
        match = undone.play(adjust)
        with suppress(Refusal):
            for step in save.match.steps(undone.length):
                match = match.play(step.move, automatic=step.automatic)
        return self.play_on(save, match)

    def play_on(self, save: Save, match: Match, exchanges: Iterable[Exchange] = ()) -> Save:
        """Make the automatic moves that follow, and commit them together with the match's own."""
        further, rolled = match, list(exchanges)
        for _ in range(MOST_AUTOMATIC):
            moves, unasked = self._unasked(further, save.luck)
            if not moves:
                match = further
                break
            rolled += unasked
            for move in moves:
                further = further.play(move, automatic=True)
        new = replace(save, match=match)
        if match.last is save.match.last:
            return new
        return self._commit(save, self._dated(new), _own_rolls(rolled))

    def coach(self, save: Save) -> Save:
        """Advice marks a game, unless it comes after the end."""
        if save.coached or save.match.ledger.over:
            return save
        return self._commit(save, replace(save, coached=True))

    def _take_up(self, save: Save, notes: Notes | None = None) -> Save:
        self._counted_to = self._calendar.clock()
        others, self._preferences.notes = (
            self._preferences.notes,
            notes or Notes(self._saves, save.uid),
        )
        try:
            return self.play(save, (), ())
        except Refusal:
            self._preferences.notes = others
            raise

    def _would_recur(self, match: Match, luck: Luck) -> bool:
        """Whether the move that was undone, though typed or imported, is the companion's own."""
        undone, (own, _) = match.undone[0].move, self._unasked(match, luck)
        if isinstance(undone, COMMON_MOVES):
            return False
        return type(own[0]) is type(undone) if own else bot_to_act(match) is not None

    def _unasked(self, match: Match, luck: Luck) -> tuple[Sequence[Move], Sequence[Exchange]]:
        """The moves that need nobody now, and the rolls that went into them."""
        if match.ledger.over:
            return (), ()
        if due := match.rules.due(match.state, luck):
            return (due,), ()
        if bot_to_act(match) is not None or (talk := self.ask(match, luck)).prompt:
            return (), ()
        moves = (talk.outcome,) if isinstance(talk.outcome, Move) else talk.outcome
        return moves if isinstance(moves, tuple) else (), talk.exchanges

    @property
    def _is_past(self) -> bool:
        return bool(self._preferences.notes and self._preferences.notes.now.past)

    def _dated(self, save: Save) -> Save:
        if self._is_past:
            return save
        passed = self._calendar.clock() - self._counted_to
        minutes = int(passed // 60) if passed < LONGEST_PAUSE else 0
        self._counted_to += passed if passed >= LONGEST_PAUSE else minutes * 60
        date = self._calendar.now() or save.date
        return replace(save, date=date, minutes=(save.minutes or 0) + minutes)

    def _commit(self, old: Save, new: Save, rolls: Sequence[tuple[str, Die, Face]] = ()) -> Save:
        if old.match.setup.players != new.match.setup.players:
            # The store links a new seat to a person, and forgets the people of seats that are gone.
            seats = zip(old.match.setup.players, new.match.setup.players, old.people, strict=False)
            new = replace(new, people=tuple(id for was, now, id in seats if was == now))
            self._saves.commit(old, new, rolls, keep_place=self._is_past)
            stored = self._saves.load(new.id)
            return replace(stored, match=stored.match.with_box(new.match.presenter.box))
        self._saves.commit(old, new, rolls, keep_place=self._is_past)
        return new


def _own_rolls(exchanges: Iterable[Exchange]) -> list[tuple[str, Die, Face]]:
    """Keyed as Luck keys them, so that a roll that is undone and made again counts once."""
    rolls = []
    for exchange in exchanges:
        roll = exchange.prompt
        if isinstance(roll, Roll) and exchange.source in (Source.LUCK, Source.UNASKED):
            for index, face in enumerate(roll.accept(exchange.answer)):
                die = roll.dice[index]
                key = (die.name, *roll.purpose, roll.dice[:index].count(die))
                rolls.append((" ".join(map(str, key)), die, face))
    return rolls
