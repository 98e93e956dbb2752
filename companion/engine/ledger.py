"""What both tracks of every game keep: the round, the turn and the scores."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Any

from companion.engine.frozen import evolve


class Track(StrEnum):
    """How closely the companion follows a game."""

    GUIDE = "guide"
    FULL = "full"


Amount = int | Any
"""A whole number of units. Only a currency with `cents` has others, which are exact Decimals."""


def plain(amount: Amount | float) -> int | float:
    """As JSON and front ends hold it: a whole number stays whole."""
    return float(amount) if amount % 1 else int(amount)


@dataclass(frozen=True, slots=True)
class Currency:
    """Scores are counted in units.

    >>> Currency("${}", units=2).show(3)
    '$1.5'
    """

    pattern: str = "{}"
    units: int = 1
    most: int = 999
    """The largest amount, either way, that one move may name."""
    cents: bool = False
    """An amount may have two decimal places. It is for a currency of one unit."""

    def value(self, amount: Amount) -> int | float:
        return plain(amount / self.units)

    def amount(self, value: float) -> Amount:
        """The reverse of `value`."""
        return Decimal(str(value)) if self.cents and value % 1 else round(value * self.units)

    def show(self, amount: Amount, *, signed: bool = False) -> str:
        sign = "-" if amount < 0 else "+" if signed else ""
        return sign + self.pattern.format(self.value(abs(amount)))


PLAIN = Currency()


@dataclass(frozen=True)
class Ledger:
    scores: tuple[Amount, ...]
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

    def pay(self, scorer: int, amount: Amount) -> "Ledger":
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
class Side:
    """Those who win or lose as one: a team, or a single scorer."""

    seats: tuple[int, ...]
    total: Amount
    team: str | None = None
    """Its name, if it is one."""
    present: bool = True
    """Somebody on it is still in the game."""


def placed(sides: Sequence[Side], ledger: Ledger) -> list[tuple[int, Side]]:
    """From the best, each with its place. The winners come first, and those who left come last."""

    def merit(side: Side) -> tuple[bool, bool, Amount]:
        won = any(seat in ledger.winners for seat in side.seats)
        return won, side.present, 0 if won else -side.total if ledger.lowest_wins else side.total

    merits = list(map(merit, sides))
    by_total = sorted(sides, key=lambda side: side.total, reverse=not ledger.lowest_wins)
    return [
        (1 + sum(other > merit(side) for other in merits), side)
        for side in sorted(by_total, key=merit, reverse=True)
    ]


def are_level(sides: Sequence[Side]) -> bool:
    """Whether nothing separates those who are still in, or a lone survivor from those who left."""
    present = [side for side in sides if side.present]
    return len({side.total for side in (present if len(present) > 1 else sides)}) == 1


@dataclass(frozen=True)
class State:
    """Each game's state adds its own fields. It holds what has happened, never what is to come."""

    ledger: Ledger
