"""A game of Thieves Den as it stands. Tokens and Locations stay on the cardboard."""

from dataclasses import dataclass
from enum import Enum

from companion.engine.ledger import State, Track
from companion.games.den.components import Effect, FenceType, Tile, Treasure
from companion.games.den.moves import Bonus, Most, Power, Scheme, Tokens


class Phase(Enum):
    SCOUTING = "Scouting"
    THIEVING = "Thieving"
    CLEANUP = "Cleanup"
    MAJORITIES = "Fences"
    SCHEMES = "Schemes"
    TIEBREAK = "Tiebreak"


@dataclass(frozen=True, slots=True)
class Sale:
    """Prestige from a Fence. The type is None if no card was taken, or it is not known."""

    round: int
    seat: int
    type: FenceType | None
    prestige: int


@dataclass(frozen=True, slots=True)
class Round:
    """What Cleanup clears away."""

    passed: frozenset[int] = frozenset()
    witch: frozenset[Treasure] = frozenset()
    powers: tuple[Power, ...] = ()
    owed: int = 0
    """Actions that the last Power tile still gives."""

    @property
    def may_fence(self) -> bool:
        """One Power tile's extra action has to be a Steal."""
        return not self.owed or self.powers[-1].tile is not Tile.OWNER

    @property
    def may_use_rivals_fence(self) -> bool:
        """Only by the tile for a taken spot, which a line that names no tile may have meant."""
        taken_spot = (Power(Effect.AGAIN), Power(Effect.AGAIN, Tile.CROWD))
        return self.owed > 0 and self.powers[-1] in taken_spot


@dataclass(frozen=True, slots=True)
class DenState(State):
    phase: Phase = Phase.SCOUTING
    holder: int | None = 0
    """Who has the Direction tile. After a rejoin, a tie leaves it unknown until the table says."""
    round: Round = Round()
    sales: tuple[Sale, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    majorities: tuple[Most, ...] = ()
    schemes: tuple[Scheme, ...] = ()
    tokens: tuple[Tokens, ...] = ()

    @property
    def guided(self) -> bool:
        return self.ledger.track is Track.GUIDE

    @property
    def seats(self) -> range:
        return range(len(self.ledger.scores))

    @property
    def clockwise(self) -> bool:
        return self.ledger.round != 2

    @property
    def playing(self) -> bool:
        return self.phase in (Phase.SCOUTING, Phase.THIEVING)

    @property
    def scored(self) -> bool:
        """Whether the majorities and Schemes have been added to the track."""
        return len(self.schemes) == len(self.seats)

    @property
    def fences_shown(self) -> bool:
        """It takes a Scheme, so that a last pass that was pressed by mistake shows nothing."""
        return bool(self.schemes) or self.ledger.over

    def face_up(self, sold_in: int) -> bool:
        """Whether the Fences that were taken in that round are open to the table."""
        return self.fences_shown or (self.playing and sold_in == self.ledger.round)

    def bonus(self, kind: FenceType) -> int | None:
        return next((b.prestige for b in reversed(self.bonuses) if b.type is kind), None)

    def fences(self, seat: int, kind: FenceType) -> int:
        return sum(sale.seat == seat and sale.type is kind for sale in self.sales)
