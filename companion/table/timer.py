"""The turn timer, which runs beside whatever is on show. Times are on the monotonic clock."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from math import ceil

from companion.engine import sight
from companion.engine.errors import Refusal
from companion.engine.phrase import Phrase
from companion.store.preferences import shaped
from companion.store.save import Save
from companion.store.saves import Saves

PREFERENCE = "timer"
FACE = "timer"
"""The key of the timer's own screen, on which the time is drawn large."""


@dataclass(frozen=True)
class Countdown:
    names: tuple[str, ...]
    limit: int
    """Seconds for each turn, or on a chess clock for each player's whole game."""
    chess: bool
    left: tuple[float, ...]
    """Each player's seconds, as they were when the clock last started or stopped."""
    turn: int = 0
    """How many times it has been passed. A phone quotes it, so that two cannot both pass."""
    seat: int = 0
    since: float | None = None
    """When it was started. It is None while paused."""
    people: tuple[str | None, ...] = ()
    """The id behind each name, so that a rename shows."""
    game: str | None = None
    """The uid of the game whose turns it follows."""

    @property
    def name(self) -> str:
        return self.names[self.seat]

    @property
    def warning(self) -> int:
        """The seconds that are left when a player is warned."""
        return 30 if self.limit > 120 else 10

    def left_at(self, now: float) -> float:
        return max(0.0, self.left[self.seat] - (0 if self.since is None else now - self.since))

    def paused(self, now: float) -> "Countdown":
        left = [*self.left]
        left[self.seat] = self.left_at(now)
        return replace(self, left=tuple(left), since=None)

    def running(self, now: float) -> "Countdown":
        return replace(self.paused(now), since=now)

    def passed_to(self, seat: int, now: float) -> "Countdown":
        left = self.paused(now).left if self.chess else (self.limit,) * len(self.names)
        return replace(self, left=left, turn=self.turn + 1, seat=seat, since=now)


def minutes(seconds: float) -> str:
    """
    >>> minutes(59.2), minutes(0)
    ('1:00', '0:00')
    """
    whole, rest = divmod(ceil(seconds), 60)
    return f"{whole}:{rest:02}"


class Timer:
    """It is stored at each pass and pause, so a restart gives back only the turn in hand."""

    def __init__(
        self, saves: Saves, clock: Callable[[], float], warn: Callable[[str], None]
    ) -> None:
        self._saves, self._clock, self._warn = saves, clock, warn
        self.now = _stored(saves)
        self.before: Countdown | None = None
        """As it was before the last pass."""
        self._warned_at = 0.0
        self._game_turn: tuple[int, int | None] | None = None

    def start(self, names: Sequence[str], limit: int, *, chess: bool, game: str | None) -> None:
        """Beside a game, the names are those of its people."""
        ids = tuple(
            person.id if person else None for person in map(self._saves.people.named, names)
        )
        left = (limit,) * len(names)
        self.before = self._game_turn = None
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
        """A chore of the table's loop: it gives the warnings."""
        if not (timer := self.now) or timer.since is None:
            return None
        left = timer.left_at(self._clock())
        if left == 0 < self._warned_at:
            self._warn(f"{timer.name}: time is up")
        elif left <= timer.warning < self._warned_at:
            full, brief = (f"{timer.name}: {timer.warning} {s} left" for s in ("seconds", "s"))
            self._warn(Phrase(full, short=brief))
        self._warned_at = left
        return left - timer.warning if left > timer.warning else left or None

    def follow(self, save: Save | None) -> None:
        """Take up any new name, and whose turn it is in the game on the table."""
        if not (timer := self.now):
            return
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
        self.now = timer


def _stored(saves: Saves) -> Countdown | None:
    if not (timer := shaped(saves.preference(PREFERENCE), Countdown)):
        return None
    whole = 0 <= timer.seat < len(timer.names) == len(timer.left) == len(timer.people)
    return timer if whole else None
