"""What is written on the pad."""

from dataclasses import dataclass

from companion.engine.ledger import State

Line = tuple[int | None, ...]
"""A cell for each seat. None is one that is still empty."""


@dataclass(frozen=True)
class Round:
    lines: tuple[Line, ...]
    """One for each row of the sheet, and a last one for points that name no row."""

    @staticmethod
    def blank(rows: int, seats: int) -> "Round":
        return Round(((None,) * seats,) * (rows + 1))

    def line(self, row: int | None) -> Line:
        return self.lines[-1 if row is None else row]

    def plus(self, row: int | None, seat: int, points: int) -> "Round":
        lines, cells = [*self.lines], [*self.line(row)]
        cells[seat] = (cells[seat] or 0) + points
        lines[-1 if row is None else row] = tuple(cells)
        return Round(tuple(lines))

    def total(self, seat: int) -> int | None:
        cells = [cell for line in self.lines if (cell := line[seat]) is not None]
        return sum(cells) if cells else None

    @property
    def begun(self) -> bool:
        return any(cell is not None for line in self.lines for cell in line)


@dataclass(frozen=True)
class PadState(State):
    now: Round
    past: tuple[Round, ...] = ()
    awaited: frozenset[int] = frozenset()
    """The late seats that have not joined yet."""
    gone: frozenset[int] = frozenset()

    @property
    def rounds(self) -> tuple[Round, ...]:
        return (*self.past, self.now)

    @property
    def playing(self) -> list[int]:
        away = self.awaited | self.gone
        return [seat for seat in range(len(self.ledger.scores)) if seat not in away]
