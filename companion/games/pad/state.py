"""What is written on the pad."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

from companion.engine.ledger import Amount, State

T = TypeVar("T")
Line = tuple[Amount | None, ...]
"""A cell for each seat. None is one that is still empty."""
PAGE = 32


@dataclass(frozen=True, slots=True)
class Round:
    lines: tuple[Line, ...]
    """One for each row of the sheet, and a last one for points that name no row."""

    @staticmethod
    def blank(rows: int, seats: int) -> "Round":
        return Round(((None,) * seats,) * (rows + 1))

    def line(self, row: int | None) -> Line:
        return self.lines[-1 if row is None else row]

    def holding(self, row: int | None, seat: int, value: Amount | None) -> "Round":
        line = _with(self.line(row), seat, value)
        return Round(_with(self.lines, -1 if row is None else row, line))

    def total(self, seat: int) -> Amount | None:
        cells = [cell for line in self.lines if (cell := line[seat]) is not None]
        return sum(cells) if cells else None

    @property
    def begun(self) -> bool:
        return any(line.count(None) < len(line) for line in self.lines)


@dataclass(frozen=True, slots=True)
class Rounds:
    """Numbered from 1. Undo keeps every state, so they are in pages, and a change copies one."""

    pages: tuple[tuple[Round, ...], ...]

    def __iter__(self) -> Iterator[Round]:
        return chain.from_iterable(self.pages)

    def __getitem__(self, number: int) -> Round:
        page, place = divmod(number - 1, PAGE)
        return self.pages[page][place]

    def holding(self, number: int, written: Round) -> "Rounds":
        page, place = divmod(number - 1, PAGE)
        return Rounds(_with(self.pages, page, _with(self.pages[page], place, written)))

    def and_then(self, another: Round) -> "Rounds":
        *full, last = self.pages
        return Rounds((*full, (*last, another)) if len(last) < PAGE else (*self.pages, (another,)))


@dataclass(frozen=True)
class Ending:
    """What was said when the game ended, which a corrected score has to respect."""

    named: frozenset[int] | None = None
    """The winners, unless the totals decide."""
    beaten: frozenset[int] = frozenset()
    """If those that were named broke a tie: the others who were in it."""
    stopped: bool = False
    cut_short: bool = False
    """The sheet's last round or target had not been reached."""


@dataclass(frozen=True)
class PadState(State):
    rounds: Rounds
    awaited: frozenset[int] = frozenset()
    """The late seats that have not joined yet."""
    gone: frozenset[int] = frozenset()
    missed: frozenset[int] = frozenset()
    """The seats that were away when a round ended."""
    ending: Ending = Ending()

    @property
    def now(self) -> Round:
        return self.rounds[self.ledger.round]

    @property
    def playing(self) -> list[int]:
        away = self.awaited | self.gone
        return [seat for seat in range(len(self.ledger.scores)) if seat not in away]

    @property
    def joined(self) -> list[int]:
        return [seat for seat in range(len(self.ledger.scores)) if seat not in self.awaited]

    def open_to(self, round: int) -> list[int]:
        """The seats whose cells in this round may be written in."""
        in_play = round == self.ledger.round and not self.ledger.over
        away = self.gone if in_play else ()
        return [s for s in self.joined if s not in away or self.now.total(s) is not None]


def _with(items: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    changed = [*items]
    changed[at] = item
    return tuple(changed)
