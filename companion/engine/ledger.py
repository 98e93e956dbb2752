"""What both tracks of every game keep: the round, the turn and the scores."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from companion.engine.frozen import evolve


class Track(StrEnum):
    """How closely the companion follows a game."""

    GUIDE = "guide"
    FULL = "full"


@dataclass(frozen=True, slots=True)
class Currency:
    """Scores are whole numbers of units.

    >>> Currency("${}", units=2).show(3)
    '$1.5'
    """

    pattern: str = "{}"
    units: int = 1
    most: int = 999
    """The largest amount, either way, that one move may name."""

    def value(self, amount: int) -> int | float:
        return amount / self.units if amount % self.units else amount // self.units

    def show(self, amount: int, *, signed: bool = False) -> str:
        sign = "-" if amount < 0 else "+" if signed else ""
        return sign + self.pattern.format(self.value(abs(amount)))


PLAIN = Currency()


@dataclass(frozen=True)
class Ledger:
    scores: tuple[int, ...]
    """One for each seat, then one for a solo opponent who keeps a score."""
    track: Track
    round: int = 1
    turn: int = 0
    """The seat that acts next."""
    over: bool = False
    winners: tuple[int, ...] = ()
    rank: str | None = None
    negative: bool = False
    """Scores may go below 0."""
    lowest_wins: bool = False

    def pay(self, scorer: int, amount: int) -> "Ledger":
        """Add to a score, or take from it. It stops at 0, unless scores may be negative."""
        scores = list(self.scores)
        total = scores[scorer] + amount
        scores[scorer] = total if self.negative else max(0, total)
        return evolve(self, scores=tuple(scores))

    def transfer(self, payer: int, payee: int, amount: int) -> "Ledger":
        """Hand over an amount, or as much of it as the payer has."""
        amount = amount if self.negative else min(amount, self.scores[payer])
        return self.pay(payer, -amount).pay(payee, amount)

    def most(self, among: Iterable[int] | None = None) -> tuple[int, ...]:
        seats = tuple(range(len(self.scores)) if among is None else among)
        top = max(self.scores[seat] for seat in seats)
        return tuple(seat for seat in seats if self.scores[seat] == top)

    def fewest(self) -> tuple[int, ...]:
        return tuple(seat for seat, score in enumerate(self.scores) if score == min(self.scores))

    def leaders(self) -> tuple[int, ...]:
        return self.fewest() if self.lowest_wins else self.most()

    def ranking(self) -> list[int]:
        """Every scorer, from the best score to the worst."""
        scorers = range(len(self.scores))
        return sorted(scorers, key=self.scores.__getitem__, reverse=not self.lowest_wins)

    def finish(self, winners: Iterable[int], rank: str | None = None) -> "Ledger":
        return evolve(self, over=True, winners=tuple(sorted(winners)), rank=rank)


@dataclass(frozen=True)
class State:
    """Each game's state adds its own fields. It holds what has happened, never what is to come."""

    ledger: Ledger
