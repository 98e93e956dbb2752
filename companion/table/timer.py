"""Runs the turn timer beside whatever else is on show: its passes, pauses and warnings."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace

from companion.engine import sight
from companion.engine.errors import Refusal
from companion.engine.phrase import Phrase
from companion.store.preferences import shaped
from companion.store.saves import Saves
from companion.table.calendar import Calendar
from companion.table.countdown import Countdown
from companion.table.stage import Stage

PREFERENCE = "timer"


class Timer:
    """It is stored at each pass and pause, so a restart gives back only the turn in hand."""

    def __init__(self, stage: Stage, saves: Saves, calendar: Calendar) -> None:
        self._stage, self._saves, self._clock = stage, saves, calendar.clock
        self.before: Countdown | None = None
        """As it was before the last pass."""
        self._warned_at = 0.0
        self._followed: int | None = None  # The serial of the last scene that was looked at.
        self._game_turn: tuple[int, int | None] | None = None
        stage.timer = _stored(saves)

    @property
    def now(self) -> Countdown | None:
        return self._stage.timer

    def start(self, names: Sequence[str], limit: int, *, chess: bool) -> None:
        """Beside a game, the names are those of its people."""
        save, people = self._stage.save, map(self._saves.people.named, names)
        ids = tuple(person.id if person else None for person in people)
        game = save.uid if save else None
        left = (limit,) * len(names)
        self.before = self._game_turn = self._followed = None
        self._set(Countdown(tuple(names), limit, chess, left, 0, 0, self._clock(), ids, game))

    def pass_turn(self) -> None:
        timer, now = self._running(), self._clock()
        self.before = timer.paused(now)
        self._set(timer.passed_to((timer.seat + 1) % len(timer.names), now))

    def take_back(self) -> None:
        if before := self.before:
            self.before = None
            self._set(replace(before, turn=self._running().turn + 1, since=self._clock()))

    def pause(self) -> None:
        self._set(self._running().paused(self._clock()))

    def go_on(self) -> None:
        self._set(self._running().running(self._clock()))

    def stop(self) -> None:
        self.before = None
        self._set(None)

    def watch(self) -> float | None:
        """A chore of the table's loop: it follows the game's turns, and gives the warnings."""
        self._follow_the_table()
        if not (timer := self.now) or timer.since is None:
            return None
        left = timer.left_at(self._clock())
        if left == 0 < self._warned_at:
            self._stage.say(f"{timer.name}: time is up")
        elif left <= timer.warning < self._warned_at:
            full, brief = (f"{timer.name}: {timer.warning} {s} left" for s in ("seconds", "s"))
            self._stage.say(Phrase(full, short=brief))
        self._warned_at = left
        return left - timer.warning if left > timer.warning else left or None

    def _follow_the_table(self) -> None:
        timer, save = self.now, self._stage.save
        if not timer or self._stage.serial == self._followed:
            return
        self._followed = self._stage.serial
        people = [self._saves.people.get(id) for id in timer.people]
        names = tuple(p.name if p else n for p, n in zip(people, timer.names, strict=True))
        if names != timer.names and len(set(names)) == len(names):
            self._set(timer := replace(timer, names=names))
        if not timer.game:
            return
        if not save or save.uid != timer.game:
            if timer.since is not None:
                self.pause()
        elif save.match.ledger.over:
            self.stop()
        else:
            match = save.match
            scores = sight.view(match).scores
            active = next((seat for seat, score in enumerate(scores) if score.active), None)
            was, self._game_turn = self._game_turn, (match.ledger.round, active)
            seats = [s for s in range(len(match.setup.players)) if s not in match.setup.bots]
            if active in seats[: len(timer.names)] and was != self._game_turn:
                self._move_to(seats.index(active), afresh=was is not None)

    def _move_to(self, seat: int, *, afresh: bool) -> None:
        """A paused timer stays paused."""
        timer, now = self._running(), self._clock()
        if afresh or seat != timer.seat:
            moved = timer.passed_to(seat, now)
            self._set(moved if timer.since is not None else moved.paused(now))

    def _running(self) -> Countdown:
        if not self.now:
            raise Refusal("No timer is running")
        return self.now

    def _set(self, timer: Countdown | None) -> None:
        self._warned_at = timer.left_at(self._clock()) if timer else 0
        with suppress(Refusal):  # With the disk full it runs all the same.
            self._saves.prefer(PREFERENCE, timer and asdict(replace(timer, since=None)))
        self._stage.retime(timer)


def _stored(saves: Saves) -> Countdown | None:
    if not (timer := shaped(saves.preference(PREFERENCE), Countdown)):
        return None
    whole = 0 <= timer.seat < len(timer.names) == len(timer.left) == len(timer.people)
    return timer if whole else None
