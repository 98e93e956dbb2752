"""Turns sightings of cards into taps. Pure."""

from math import inf

LIFTED_POLLS = 5  # a PN532 misses a resting card now and then, but not this many times running
LIFTED_SECONDS = 1.2  # some text readers repeat a resting card once a second
_RESTING_SECONDS = 0.8  # a card that is still being repeated after this long was not just tapped
_WAKING_SECONDS = 0.5  # a board that has just greeted us reads what lies on it within this


def bearer(uid: str) -> str:
    """Who shows this UID. Four bytes that open with 08 are random, and may change at any poll."""
    return "phone" if len(uid) == 8 and uid.startswith("08") else uid


class Taps:
    """A card is one tap until it has been away for longer than `lifted`, in polls or seconds."""

    def __init__(self, lifted: float) -> None:
        self._lifted = lifted
        self._seen: dict[str, float] = {}  # several, as two resting cards answer by turns

    def is_tap(self, uid: str, now: float) -> bool:
        self._seen = {card: at for card, at in self._seen.items() if now - at <= self._lifted}
        resting = bearer(uid) in self._seen
        self._seen[bearer(uid)] = now
        return not resting


class Arrivals:
    """Tells a tap from a card that already lay on a text reader when the reader came.

    Such a reader never says that it sees nothing. So a card that it names in its first moments is
    held back until it is clear whether the card stays or goes.
    """

    def __init__(self) -> None:
        self._opened = self._greeted = -inf
        self._last = self._left_on = ""
        self._doubted: dict[str, tuple[float, float]] = {}  # when each was first and last seen

    def opened(self, now: float) -> None:
        self._opened, self._left_on = now, self._last
        self._doubted.clear()

    def greeted(self, now: float) -> None:
        self._greeted = now

    def saw(self, uid: str, now: float, *, new: bool) -> bool:
        """Whether this is a tap, here and now. `new` is false for a repeat of the card."""
        self._last = bearer(uid)
        if uid in self._doubted:
            self._doubted[uid] = (self._doubted[uid][0], now)
        elif new and now - self._greeted > _WAKING_SECONDS:
            if now - self._opened > LIFTED_SECONDS:
                return True
            if bearer(uid) != self._left_on:
                self._doubted[uid] = (now, now)
        return False

    def cleared(self, now: float) -> list[str]:
        """The cards that were held back, and have proved to be taps."""
        taps = []
        for uid, (first, last) in list(self._doubted.items()):
            if last - first >= _RESTING_SECONDS:
                del self._doubted[uid]
            elif now - last > LIFTED_SECONDS:
                del self._doubted[uid]
                taps.append(uid)
        return taps
