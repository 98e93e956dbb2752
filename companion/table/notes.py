"""What the table remembers about one game beside its moves. No rule depends on any of it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from companion.engine.errors import Refusal
from companion.store.preferences import shaped
from companion.store.saves import Saves


@dataclass(frozen=True)
class Noted:
    real_dice: bool | None = None
    chosen: bool = False
    """Somebody answered the game's own set-up questions, so it is worth keeping unplayed."""
    past: bool = False
    """It was opened again after its end, so corrections keep its date and its place."""
    learnt: dict[str, int] = field(default_factory=dict)
    """Each box value that was given during play, with the number of the step that it went into."""
    cards: dict[str, int] = field(default_factory=dict)
    """Likewise for the tags of cards that count only once."""


class Notes:
    def __init__(self, saves: Saves, uid: str) -> None:
        self._saves, self._key = saves, f"notes.{uid}"
        self.now = shaped(saves.preference(self._key), Noted) or Noted()

    def change(self, **changes: Any) -> None:
        """A note that cannot be stored still holds until the next restart."""
        if (changed := replace(self.now, **changes)) != self.now:
            self.now = changed
            with suppress(Refusal):
                self._saves.prefer(self._key, asdict(changed))

    def moved(self, step: int, learnt: Iterable[str], cards: Iterable[str]) -> None:
        """A new step, which takes the place of any that were undone."""
        self.change(
            learnt={**_before(self.now.learnt, step), **dict.fromkeys(learnt, step)},
            cards={**_before(self.now.cards, step), **dict.fromkeys(cards, step)},
        )

    def unlearn(self, length: int) -> list[str]:
        """The box values that went into steps after this many, which are now forgotten."""
        kept = _before(self.now.learnt, length + 1)
        gone = [key for key in self.now.learnt if key not in kept]
        self.change(learnt=kept)
        return gone

    def is_spent(self, tag: str, length: int) -> bool:
        return tag in _before(self.now.cards, length + 1)


def _before(noted: dict[str, int], step: int) -> dict[str, int]:
    return {key: number for key, number in noted.items() if number < step}
