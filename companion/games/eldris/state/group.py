"""A table of two to six. The Square and the secret cards stay on the table."""

from dataclasses import dataclass, field
from typing import Self

from companion.engine.frozen import evolve
from companion.engine.ledger import State, Track
from companion.engine.moves import Move
from companion.games.eldris.components.cards import CARDS
from companion.games.eldris.components.dice import Throw

SHADOWS_FROM = 5
"""From this many players, Targets are public and each player has a Shadow."""


@dataclass(frozen=True)
class Thief:
    sigil: bool = True
    steals: int = 0
    loot: int = 0
    reveals: int = 0
    rewards: int = 0
    revealed: int = 0
    forfeits: int = 0


@dataclass(frozen=True)
class RaceState(State):
    """What every game for two to six has, whoever deals."""

    thieves: tuple[Thief, ...]

    @property
    def standing(self) -> list[int]:
        """The seats that have not been eliminated."""
        raise NotImplementedError

    @property
    def shadows(self) -> bool:
        return len(self.thieves) >= SHADOWS_FROM

    @property
    def sigil(self) -> bool:
        return self.thieves[self.ledger.turn].sigil

    def with_thief(self, seat: int, thief: Thief) -> Self:
        return evolve(self, thieves=(*self.thieves[:seat], thief, *self.thieves[seat + 1 :]))

    def with_sigil(self, *, active: bool) -> Self:
        seat = self.ledger.turn
        return self.with_thief(seat, evolve(self.thieves[seat], sigil=active))


@dataclass(frozen=True)
class GroupState(RaceState):
    """The players deal, so the Square and the secret cards stay on the table."""

    throw: Throw = field(default_factory=Throw)
    latest: tuple[int, Move] | None = None
    """The last turn to end: whose it was, and how it ended."""

    @property
    def standing(self) -> list[int]:
        return [s for s, thief in enumerate(self.thieves) if not self.shadows or thief.revealed < 2]

    @property
    def knows_turn(self) -> bool:
        """A guided table leaves out its passes, so only a roll says whose turn it is."""
        return self.ledger.track is Track.FULL or bool(self.throw.faces)

    @property
    def deck_size(self) -> int:
        """What the recorded turns leave of the Townsfolk deck. It limits nothing."""
        dealt = 3 + 2 * len(self.thieves) if self.shadows else 3 * len(self.thieves)
        drawn = sum(t.steals + (0 if self.shadows else t.reveals) for t in self.thieves)
        return max(0, len(CARDS) - dealt - drawn)
