"""Where a game stands."""

from dataclasses import dataclass

from companion.engine.ledger import State


@dataclass(frozen=True)
class PigState(State):
    best: tuple[int, ...]
    """The largest pot that each seat has banked."""
    dares: tuple[int | None, ...] = ()
    """Those made so far, in seat order. None is one that the viewer may not know."""
    pot: int = 0
    throws: int = 0
    """In this turn."""
    rolling: bool = True

    @property
    def daring(self) -> bool:
        return len(self.dares) < len(self.best)

    def bonus(self, seat: int) -> int:
        dare = self.dares[seat] if seat < len(self.dares) else None
        return dare if dare and self.best[seat] >= dare else 0
