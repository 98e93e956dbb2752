"""Turns the opening and closing of contacts into presses. Pure: the caller brings the clock."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import StrEnum

Clock = Callable[[], float]

HOLD = 0.6  # seconds of OK that make a MENU
REPEAT_AFTER = 0.45
REPEAT_EVERY = 0.12


class Key(StrEnum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"
    OK = "ok"
    BACK = "back"
    MENU = "menu"


DIRECTIONS = frozenset({Key.UP, Key.DOWN, Key.LEFT, Key.RIGHT})


@dataclass(frozen=True, slots=True)
class Press:
    key: Key
    repeat: bool = False
    sent: bool = field(default=False, compare=False, repr=False)
    """A program sent it, so it is no slip of a finger."""


@dataclass(slots=True)
class _Stroke:
    """One push of one contact, bounces and all."""

    key: Key
    due: float | None  # when holding it next does something
    opened: float | None = None  # since when it has been open, which may yet prove a bounce


class Debouncer:
    """
    >>> debouncer = Debouncer(clock=lambda: 0.0, settle=0.015)
    >>> debouncer.edge(6, Key.UP, closed=True)
    [Press(key=<Key.UP: 'up'>, repeat=False)]

    A stroke starts at the first closing, so nothing lags, and ends once the contact has stayed
    open for `settle` seconds. Call `tick` after `wait` seconds for what happens between edges.
    """

    def __init__(self, clock: Clock, settle: float) -> None:
        self._clock = clock
        self._settle = settle
        self._strokes: dict[Hashable, _Stroke] = {}

    def edge(self, contact: Hashable, key: Key, closed: bool) -> list[Press]:
        now = self._clock()
        presses = self._end_strokes(now)
        if stroke := self._strokes.get(contact):
            if closed:
                stroke.opened = None
            elif stroke.opened is None:
                stroke.opened = now
        elif closed:
            delay = HOLD if key is Key.OK else REPEAT_AFTER if key in DIRECTIONS else None
            self._strokes[contact] = _Stroke(key, None if delay is None else now + delay)
            if key is not Key.OK:
                presses.append(Press(key))
        return presses + self._end_strokes(now)

    def found_open(self, contact: Hashable) -> list[Press]:
        """A contact is open, and no edge said so. Nothing shows that it was held until now."""
        if not (stroke := self._strokes.get(contact)):
            return []
        if stroke.due is not None:
            stroke.due = max(stroke.due, self._clock() + REPEAT_EVERY)
        return self.edge(contact, stroke.key, closed=False)

    def tick(self) -> list[Press]:
        now = self._clock()
        presses = self._end_strokes(now)
        for stroke in self._strokes.values():
            if stroke.opened is None and stroke.due is not None and now >= stroke.due:
                if stroke.key is Key.OK:
                    stroke.due = None
                    presses.append(Press(Key.MENU))
                else:
                    stroke.due = now + REPEAT_EVERY  # from now: a late tick owes no burst
                    presses.append(Press(stroke.key, repeat=True))
        return presses

    def wait(self) -> float | None:
        """Seconds until `tick` has work, or None if only an edge can give it any."""
        times = (
            stroke.due if stroke.opened is None else stroke.opened + self._settle
            for stroke in self._strokes.values()
        )
        soonest = min((time for time in times if time is not None), default=None)
        return None if soonest is None else max(0.0, soonest - self._clock())

    def _end_strokes(self, now: float) -> list[Press]:
        presses = []
        for contact, stroke in list(self._strokes.items()):
            if stroke.opened is not None and now >= stroke.opened + self._settle:
                del self._strokes[contact]
                if stroke.key is Key.OK and stroke.due is not None:
                    presses.append(Press(Key.OK if stroke.opened < stroke.due else Key.MENU))
        return presses
