"""A table of two to six at which the companion holds the Square and the Townsfolk deck."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from companion.engine.frozen import evolve
from companion.engine.moves import Move
from companion.games.eldris.components.cards import CARDS, Card, Trait
from companion.games.eldris.components.dice import SLIP_DICE, Throw, left_to_spend
from companion.games.eldris.components.square import Layout, Spot, swapped
from companion.games.eldris.moves import (
    Accuse,
    Dexterity,
    Look,
    Pass,
    Reroll,
    Slip,
    StealFrom,
    Wisdom,
)
from companion.games.eldris.state.group import RaceState

DISPLAY = 3
ANYONE = frozenset(CARDS)

Nick = StealFrom | Accuse | Pass


class Phase(Enum):
    SQUARE = auto()
    DEAL = auto()
    CUTPURSE = auto()
    TARGET = auto()
    ROLL = auto()
    DECLARED = auto()
    """A reroll or a look at the deck waits for its result."""
    DRAWN = auto()
    """Halfway through Intelligence."""
    SLIP = auto()
    NICK = auto()


class Glimpse(NamedTuple):
    """A card that a player knew to be in the deck, after so many turns of the game."""

    turns: int
    card: Card


@dataclass(frozen=True)
class Hand:
    """One player's secrets. To the others each card is HIDDEN."""

    cutpurse: Card | None = None
    others: tuple[Card, ...] = ()
    """The Targets or the Shadow, or the whole deal until the Cutpurse is chosen."""
    glimpses: tuple[Glimpse, ...] = ()

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self.cutpurse, *self.others) if self.cutpurse else self.others


@dataclass(frozen=True)
class Trail:
    """What the whole table knows of one player's Cutpurse."""

    suspects: frozenset[Card] = ANYONE
    """Those who fit all that it has done since it was chosen."""
    since: int = 0
    """How many turns had been played by then."""
    former: frozenset[Card] = ANYONE
    """The suspects before that, one of whom Constitution may have kept."""
    guise: int = 0
    """Counts the player's choices of a Cutpurse."""
    shown: tuple[int, ...] = ()
    """The guises that a wrong Reveal gave away."""


class Turn(NamedTuple):
    """All that the table saw of one turn."""

    seat: int
    faces: tuple[Trait, ...]
    rerolled: bool
    doubles: Move | None
    """A reset, Dexterity or Wisdom as it was played, or the bare `Ability` for a private one."""
    slips: tuple[Slip, ...]
    square: Layout
    """After the slips."""
    display: tuple[Card, ...]
    diagonals: bool
    """The dice left Strength open, whether it was taken or not."""
    nick: Nick
    shown: Card | None = None
    """The player's own Cutpurse, after a wrong Reveal."""

    def swaps(self) -> list[tuple[Layout, Spot, Spot]]:
        """Each time that two cards changed places, with the Square as it was just before."""
        swaps = [(slip.start, slip.to) for slip in self.slips]
        match self.doubles:
            case Dexterity(start, to, then):
                swaps = [(start, to), *([] if then is None else [(to, then)]), *swaps]
            case Wisdom(one, other):
                swaps = [(one, other), *swaps]
        square, found = self.square, []
        for start, to in reversed(swaps):
            found.append((square := swapped(square, start, to), start, to))
        return found[::-1]

    @property
    def moved(self) -> list[Card]:
        """The cards that the player picked up, those of an ability first."""
        swaps = self.swaps()
        partner = [swaps[0][0][swaps[0][2]]] if isinstance(self.doubles, Wisdom) else []
        return [*partner, *(square[start] for square, start, _ in swaps)]


@dataclass(frozen=True)
class DealtState(RaceState):
    """The companion holds the Square and the Townsfolk deck."""

    hands: tuple[Hand, ...]
    trails: tuple[Trail, ...]
    square: Layout = ()
    dark: frozenset[Card] = frozenset()
    display: tuple[Card, ...] = ()
    deck: tuple[Card, ...] = CARDS
    """In the order of CARDS: the order of the deck itself is luck's."""
    shuffles: int = 0
    top: Card | None = None
    """The card that Charisma showed on top of the deck."""
    peeked: frozenset[int] = frozenset()
    """The seats that have seen it."""
    dealt: int = 0
    owed: int | None = None
    """The seat that has to replace a card before the next turn begins."""
    turns: tuple[Turn, ...] = ()

    # This turn.
    throw: Throw = field(default_factory=Throw)
    rerolled: bool = False
    doubles: Move | None = None
    strength: bool = False
    """It is kept out of `throw` and `doubles`, which everyone sees."""
    declared: Reroll | Look | None = None
    drawn: Card | None = None
    slips: tuple[Slip, ...] = ()
    spent: tuple[Trait, ...] = ()

    @property
    def standing(self) -> list[int]:
        """The seats that are still in: those with a card, or yet to be dealt one."""
        return [seat for seat, hand in enumerate(self.hands) if hand.cards or seat >= self.dealt]

    @property
    def seat(self) -> int:
        """Whose card or choice comes next."""
        return self.ledger.turn if self.owed is None else self.owed

    @property
    def hand(self) -> Hand:
        return self.hands[self.seat]

    @property
    def deck_size(self) -> int:
        return len(self.deck)

    @property
    def unspent(self) -> tuple[Trait, ...]:
        return left_to_spend(self.throw.faces, self.spent)

    @property
    def phase(self) -> Phase:
        if self.declared:
            return Phase.DECLARED
        if self.drawn:
            return Phase.DRAWN
        if self.throw.faces:
            return Phase.SLIP if len(self.slips) < SLIP_DICE else Phase.NICK
        if not self.square:
            return Phase.SQUARE
        if self.shadows and self.deck and len(self.display) < DISPLAY:
            return Phase.TARGET
        if self.dealt < len(self.hands):
            return Phase.DEAL
        if not self.hand.cutpurse:
            return Phase.CUTPURSE
        return Phase.ROLL if self.owed is None else Phase.TARGET

    @property
    def deciding(self) -> bool:
        """Whether the game waits for a player, and not for the dice or the deck."""
        return self.phase in (Phase.SLIP, Phase.NICK, Phase.CUTPURSE, Phase.DRAWN)

    def targets(self, seat: int) -> tuple[Card, ...]:
        hand = self.hands[seat]
        return self.display if self.shadows else hand.others if hand.cutpurse else ()

    def with_hand(self, seat: int, hand: Hand) -> "DealtState":
        return evolve(self, hands=(*self.hands[:seat], hand, *self.hands[seat + 1 :]))

    def with_trail(self, seat: int, trail: Trail) -> "DealtState":
        return evolve(self, trails=(*self.trails[:seat], trail, *self.trails[seat + 1 :]))
