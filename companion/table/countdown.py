"""The state of a turn timer. Each change gives a new one, and times are on the monotonic clock."""

from dataclasses import dataclass, replace
from math import ceil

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
