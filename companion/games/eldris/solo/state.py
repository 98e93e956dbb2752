"""What the solo player has seen. The Threats and the deck's order are no part of it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import product

from companion.engine.ledger import State, Track
from companion.games.eldris.cards import CARDS, Card, Trait, trait_of
from companion.games.eldris.dice import Throw
from companion.games.eldris.solo.house import House
from companion.games.eldris.square import DIAGONAL, DOLLAR, ORTHOGONAL, Place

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


class Deed(Enum):
    WAGER_WON = auto()
    WAGER_LOST = auto()
    RIVALS_ROB = auto()
    PLAYER_ROBS = auto()
    STIFF = auto()


@dataclass(frozen=True, slots=True)
class Event:
    """One step of a Nick Phase, and what it did to each haul. A Wager's counts its stake."""

    round: int
    deed: Deed
    player: int = 0
    rivals: int = 0
    card: Card | None = None
    place: Place | None = None


@dataclass(frozen=True, slots=True)
class Stack:
    """What is known of this round's Threats."""

    traits: tuple[Trait, ...]
    shuffle: int
    """The shuffle of the deck that they were dealt from."""
    cleared: frozenset[Card] = frozenset()
    """Shown to be elsewhere by Charisma or Intelligence."""
    certain: Card | None = None
    """Last round's Charisma card, if it was dealt beneath the Rival."""


@dataclass(frozen=True, slots=True)
class Solo(State):
    house: House
    square: tuple[Card, ...] = ()
    """Row by row. A guided game has none."""
    cutpurse: Card | None = None
    targets: tuple[Card, ...] = ()
    rivals: tuple[Card, ...] = ()
    dark: frozenset[Card] = frozenset()
    top: Card | None = None
    """The card that Charisma showed on top of the deck."""
    shuffles: int = 0
    sigil: bool = True
    events: tuple[Event, ...] = ()
    rejoined: bool = False
    """The table has played on alone, and not yet said which Targets went."""

    # This round.
    stack: Stack | None = None
    throw: Throw = field(default_factory=Throw)
    slipped: tuple[Trait, ...] = ()
    strength: bool = False
    drawn: Card | None = None
    wagers: tuple[Card, ...] = ()
    unmasked: bool = False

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
        if self.unmasked:
            return Phase.THEFTS
        if self.stack is None and self.follows_cards:
            if self.full and not self.square:
                return Phase.SQUARE
            if self.cutpurse is None:
                return Phase.CUTPURSE
            return Phase.TARGETS if len(self.targets) < DISPLAY else Phase.FOES
        if self.drawn:
            return Phase.DRAWN
        if self.full and not self.throw.faces:
            return Phase.ROLL
        return Phase.WAGER if self.wagers or (self.full and not self.unspent) else Phase.SLIP

    @property
    def unspent(self) -> tuple[Trait, ...]:
        dice = list(self.throw.faces)
        for trait in self.slipped:
            dice.remove(trait)
        return tuple(dice)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The deck and the hidden Threats together."""
        out = {self.cutpurse, self.drawn, *self.targets, *self.rivals, *self.dark}
        return tuple(card for card in CARDS if card not in out)

    @property
    def deck_size(self) -> int:
        return len(self.unseen) - (len(self.stack.traits) if self.stack else 0)

    @property
    def marked(self) -> tuple[Card, ...]:
        """The characters that get a Threat token."""
        if not (stack := self.stack):
            return ()
        return tuple(
            card
            for card in self.unseen
            if trait_of(card) in stack.traits and card not in stack.cleared
        )

    @property
    def possible_threats(self) -> list[tuple[Card, ...]]:
        """Every way that `unmask` could read. All are equally likely."""
        if not (stack := self.stack):
            return []
        marked = self.marked
        suspects = [[card for card in marked if trait_of(card) == t] for t in stack.traits]
        return [
            cards
            for cards in product(*suspects)
            if len(set(cards)) == len(cards) and stack.certain in (None, *cards)
        ]

    @property
    def drawable(self) -> tuple[Card, ...]:
        """The cards that the next one off the deck could be."""
        if self.top:
            return (self.top,)
        stacks = self.possible_threats or [()]
        return tuple(card for card in self.unseen if any(card not in each for each in stacks))

    def beside(self, card: Card | None, *, diagonally: bool = False) -> tuple[Card, ...]:
        """A card's neighbours in the Square."""
        around = DIAGONAL if diagonally else ORTHOGONAL
        return tuple(self.square[spot] for spot in around[self.square.index(card)])

    @property
    def within_wager(self) -> tuple[Card, ...]:
        """Those near enough for a Wager, as far as the companion can see."""
        if not self.full:
            return CARDS
        far = self.strength and self.house.diagonal_wagers
        return self.beside(self.cutpurse) + self.beside(self.cutpurse, diagonally=True) * far

    @property
    def wagers_left(self) -> int:
        """How many more the player has the money and the neighbours for."""
        neighbours = 8 if self.house.diagonal_wagers else 4
        return min(self.haul // STAKE, neighbours - len(self.wagers))

    @property
    def thefts(self) -> list[Event]:
        """This round's, so far."""
        return [event for event in self.events if event.round == self.ledger.round and event.place]
