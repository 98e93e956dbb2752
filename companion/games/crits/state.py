"""Where a game of Crits & Tricks stands. Nothing in it is secret: hands are never entered."""

from dataclasses import dataclass, replace
from typing import Any

from companion.engine.ledger import Currency, State, Track
from companion.games.crits.pieces import DICE, TRICKS, Challenge, Level, Suit, Throw

LOOT = Currency("${}")
PLAYER, DRAKOR = 0, 1
"""The two seats of a solo game."""


@dataclass(frozen=True, slots=True)
class House:
    """What was agreed before the game."""

    names: tuple[str, ...]
    """One for each seat, Drakor's included."""
    suits: tuple[Suit, ...]
    drakor: Level | None
    druid_ranks_cards: bool = False

    @property
    def solo(self) -> bool:
        return self.drakor is not None

    @property
    def challenges(self) -> list[Challenge]:
        return [c for c in Challenge if c is not Challenge.CREATIVE or len(self.names) > 2]

    @property
    def bards(self) -> int:
        return 8 if len(self.names) == 4 else 6

    def clockwise(self, first: int) -> tuple[int, ...]:
        return tuple((first + step) % len(self.names) for step in range(len(self.names)))


@dataclass(frozen=True, slots=True)
class Party:
    """One seat's round so far."""

    used: tuple[Throw, ...] = ()
    """The dice in front of the screen, in the order of their tricks."""
    tricks: int = 0
    bards: int = 0
    crits: int = 0
    quests: int = 0
    bid: int | None = None
    """The number of tricks bid, with 0 for nil."""
    bid_die: int | None = None
    tallied_match: bool | None = None
    """A guided game's word on whether the dice match the tricks."""

    @property
    def unused(self) -> tuple[int, ...]:
        used = {throw.die for throw in self.used}
        return tuple(die for die in DICE if die not in used)

    def showing(self, throw: Throw) -> "Party":
        """With a die that has been used turned to a new value."""
        return replace(self, used=tuple(throw if t.die == throw.die else t for t in self.used))


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    card: Suit
    throw: Throw
    defends: bool = False


@dataclass(frozen=True, slots=True)
class Verdict:
    winner: int
    reason: str = ""
    suit: Suit | None = None
    plays: tuple[Played, ...] = ()


@dataclass(frozen=True, slots=True)
class Earnings:
    """Where one player's loot came from."""

    quests: int = 0
    bards: int = 0
    challenges: int = 0


@dataclass(frozen=True, slots=True)
class Tavern(State):
    house: House
    earnings: tuple[Earnings, ...]
    parties: tuple[Party, ...]
    lead: int | None = None
    """Who had the initiative this round."""
    tied: tuple[int, ...] = ()
    """Those whom a roll-off has left in the running."""
    challenge: Challenge | None = None
    goal: int = 0
    """The Solo Challenge, once it is rolled."""
    waiting: tuple[int, ...] = ()
    """The seats that have yet to play to this trick, in order."""
    sneaked: bool = False
    """Somebody has Sneaked in this trick."""
    suit: Suit | None = None
    plays: tuple[Played, ...] = ()
    drakor_rolled: tuple[Throw, ...] = ()
    last: Verdict | None = None
    rolls: int = 0
    """Roll-offs and rolls on request this round, so that each has a purpose of its own."""

    @property
    def full(self) -> bool:
        return self.ledger.track is Track.FULL

    @property
    def begun(self) -> bool:
        return bool(self.challenge or self.goal)

    @property
    def tricks(self) -> int:
        """How many have been won this round."""
        return sum(party.tricks for party in self.parties)

    @property
    def played_out(self) -> bool:
        return self.tricks == TRICKS

    @property
    def mid_trick(self) -> bool:
        """A leader's Sneak opens a trick as a card does."""
        return self.sneaked or self.suit is not None

    @property
    def between_tricks(self) -> bool:
        return self.tricks > 0 and not self.mid_trick

    @property
    def need(self) -> int:
        """The tricks that a solo player still wants: below 0 once they have too many."""
        return self.goal - self.parties[PLAYER].tricks

    def with_party(self, seat: int, party: Party) -> "Tavern":
        return replace(self, parties=(*self.parties[:seat], party, *self.parties[seat + 1 :]))

    def changing(self, seat: int, **changes: Any) -> "Tavern":
        return self.with_party(seat, replace(self.parties[seat], **changes))

    def queue(self, waiting: tuple[int, ...]) -> "Tavern":
        if self.house.solo or not waiting:
            return replace(self, waiting=waiting)
        return replace(self, waiting=waiting, ledger=replace(self.ledger, turn=waiting[0]))
