"""What the solo player has seen. The Threats and the deck's order are no part of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from companion.engine.ledger import State, Track
from companion.games.eldris.components.cards import CARDS, Card, Trait, cards_of, trait_of
from companion.games.eldris.components.dice import SLIP_DICE, Throw, left_to_spend
from companion.games.eldris.components.square import DOLLAR, Layout, Place, neighbours
from companion.games.eldris.moves import Look, Reroll, Stand
from companion.games.eldris.options import HouseRules

PLAYER, RIVALS = 0, 1
ROUNDS = 4
DISPLAY = 3
THREATS = 2
STAKE = DOLLAR


class Phase(Enum):
    SQUARE = auto()
    CUTPURSE = auto()
    TARGETS = auto()
    FOES = auto()
    ROLL = auto()
    DRAWN = auto()
    """Halfway through Intelligence."""
    SLIP = auto()
    WAGER = auto()
    THEFTS = auto()
    """Only a guided game stops here."""


class EventKind(Enum):
    WAGER_WON = auto()
    WAGER_LOST = auto()
    RIVALS_ROB = auto()
    PLAYER_ROBS = auto()
    STIFF = auto()


class Event(NamedTuple):
    """One step of a Nick Phase, and what it did to each haul. A Wager's counts its stake."""

    round: int
    kind: EventKind
    player: int = 0
    rivals: int = 0
    card: Card | None = None
    place: Place | None = None


@dataclass(frozen=True)
class Stack:
    """What is known of this round's Threats."""

    traits: tuple[Trait, ...]
    shuffle: int
    """The shuffle of the deck that they were dealt from."""
    cleared: frozenset[Card] = frozenset()
    """Shown to be elsewhere by Charisma or Intelligence."""
    certain: Card | None = None
    """Last round's Charisma card, if it was dealt beneath the Rival."""

    def ways(self, marked: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
        """Each way that the Threats could be among these suspects, the earliest suspects first."""
        suspects = [[card for card in marked if trait_of(card) == trait] for trait in self.traits]
        for cards in product(*suspects):
            if len(set(cards)) == len(cards) and (not self.certain or self.certain in cards):
                yield cards


@dataclass(frozen=True)
class SoloState(State):
    house: HouseRules
    square: Layout = ()
    """Row by row. A guided game has none."""
    unnamed: frozenset[Card] = frozenset()
    """Those that were entered by Trait, which only their places tell apart."""
    cutpurse: Card | None = None
    targets: tuple[Card, ...] = ()
    rivals: tuple[Card, ...] = ()
    dark: frozenset[Card] = frozenset()
    unseen: tuple[Card, ...] = CARDS
    """The deck and the hidden Threats together, in the order of CARDS."""
    top: Card | None = None
    """The card that Charisma showed on top of the deck."""
    shuffles: int = 0
    sigil: bool = True
    events: tuple[Event, ...] = ()
    rejoined: bool = False
    """The table has played on alone, and not yet said which Targets went."""

    # This round.
    stack: Stack | None = None
    fanned: bool = False
    """The cardboard Stack was out already when the game dropped to guide."""
    throw: Throw = field(default_factory=Throw)
    slipped: tuple[Trait, ...] = ()
    strength: bool = False
    drawn: Card | None = None
    wagers: tuple[Card, ...] = ()
    unmasked: bool = False
    threats: tuple[Card, ...] = ()
    """Who they turned out to be."""
    declared: Reroll | Look | Stand | None = None
    """A decision whose result has yet to come."""

    @property
    def full(self) -> bool:
        return self.ledger.track is Track.FULL

    @property
    def follows_cards(self) -> bool:
        """A guided game with the cardboard deck has no need to know who is who."""
        return self.full or not self.house.cardboard

    @property
    def haul(self) -> int:
        return self.ledger.scores[PLAYER]

    @property
    def phase(self) -> Phase:
        if self.slipped:
            return Phase.SLIP if len(self.slipped) < SLIP_DICE else Phase.WAGER
        if self.unmasked:
            return Phase.THEFTS
        if self.stack is None and (self.square or self.follows_cards):
            if not self.square and self.full:
                return Phase.SQUARE
            if self.cutpurse is None:
                return Phase.CUTPURSE
            return Phase.TARGETS if len(self.targets) < DISPLAY else Phase.FOES
        if self.drawn:
            return Phase.DRAWN
        if not self.throw.faces and self.full:
            return Phase.ROLL
        return Phase.WAGER if self.wagers else Phase.SLIP

    @property
    def may_reset(self) -> bool:
        return self.house.sigil and self.throw.may_reset(self.sigil)

    @property
    def unspent(self) -> tuple[Trait, ...]:
        return left_to_spend(self.throw.faces, self.slipped)

    @property
    def deck_size(self) -> int:
        return len(self.unseen) - (len(self.stack.traits) if self.stack else 0)

    @property
    def marked(self) -> tuple[Card, ...]:
        """The characters that get a Threat token."""
        if not (stack := self.stack):
            return ()
        suspects = cards_of(stack.traits) - stack.cleared
        return tuple(filter(suspects.__contains__, self.unseen))

    @property
    def possible_threats(self) -> list[tuple[Card, ...]]:
        """Every way that `unmask` could read. All are equally likely."""
        return list(self.stack.ways(self.marked)) if self.stack else []

    def is_surely_a_threat(self, card: Card) -> bool:
        if not self.stack:
            return False
        return all(card in threats for threats in self.stack.ways(self.marked))

    @property
    def drawable(self) -> tuple[Card, ...]:
        """The cards that the next one off the deck could be."""
        if self.top:
            return (self.top,)
        return tuple(card for card in self.unseen if not self.is_surely_a_threat(card))

    @property
    def within_wager(self) -> Sequence[Card]:
        """Those near enough for a Wager, as far as the companion can see."""
        if not self.full:
            return CARDS
        near = neighbours(self.square, self.cutpurse)
        if self.strength and self.house.diagonal_wagers:
            near += neighbours(self.square, self.cutpurse, diagonally=True)
        return near

    @property
    def wagers_left(self) -> int:
        """How many more the player has the money and the neighbours for."""
        most = 8 if self.house.diagonal_wagers else 4
        return min(self.haul // STAKE, most - len(self.wagers))

    @property
    def thefts(self) -> list[Event]:
        """This round's, so far."""
        return [event for event in self.events if event.round == self.ledger.round and event.place]

    @property
    def robbed_unnamed(self) -> int:
        """How many of the Targets in the Display have been robbed, with no word yet of which."""
        return max(0, len(self.targets) + len(self.thefts) - DISPLAY)
