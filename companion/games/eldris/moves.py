"""Every line of a Thieves of Eldris record."""

from dataclasses import dataclass
from typing import Annotated, Literal

from companion.engine.moves import FULL_ONLY, GUIDE_ONLY, Move, Seat, Word
from companion.games.eldris.components import Card, Place, Spot, Trait


@dataclass(frozen=True)
class By(Move):
    """A guided table leaves out its passes, so its lines end by saying whose turn it was."""

    verb = "by"
    seat: Seat


# The Slip Dice, at every player count.


@dataclass(frozen=True)
class RollDice(Move):
    verb = "roll"
    report = rolled = True
    faces: tuple[Trait, ...]
    by: By | None = None


@dataclass(frozen=True)
class Sigil(Move):
    verb = "sigil"
    rolled = True
    faces: tuple[Trait, ...]


@dataclass(frozen=True)
class Reset(Move):
    verb = "reset"


@dataclass(frozen=True)
class Ability(Move):
    """Any ability at a table. In solo: Strength, or a Constitution that does nothing."""

    verb = "ability"
    private = ("trait",)
    trait: Trait


# Two to six players.


@dataclass(frozen=True)
class Steal(Move):
    verb = "steal"
    report = True
    place: Place
    by: By | None = None


@dataclass(frozen=True)
class Reveal(Move):
    verb = "reveal"
    report = True
    seat: Seat
    verdict: Literal["correct", "wrong"]
    by: By | None = None


@dataclass(frozen=True)
class Pass(Move):
    verb = "pass"
    by: By | None = None


# Two to six players with `dealer: companion`, which also takes solo's lines for the cards.


@dataclass(frozen=True)
class Deal(Move):
    verb = "deal"
    report = reveals = True
    seat: Seat
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class StealFrom(Move):
    verb = "steal"
    reveals = True
    card: Card


@dataclass(frozen=True)
class Accuse(Move):
    """A Reveal, which the companion judges."""

    verb = "reveal"
    reveals = True
    seat: Seat
    card: Card


# Solo.


@dataclass(frozen=True)
class Square(Move):
    verb = "square"
    tracks = FULL_ONLY
    report = True
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Unnamed(Move):
    """These cards were entered by Trait alone, so the box's names and tags do not fit them."""

    verb = "unnamed"
    tracks = FULL_ONLY
    report = True
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Cutpurse(Move):
    verb = "cutpurse"
    card: Card


@dataclass(frozen=True)
class Target(Move):
    verb = "target"
    report = reveals = True
    card: Card


@dataclass(frozen=True)
class Foes(Move):
    verb = "foes"
    report = reveals = True
    rival: Card
    traits: tuple[Trait, ...]


@dataclass(frozen=True)
class Dexterity(Move):
    verb = "ability dex"
    tracks = FULL_ONLY
    start: Spot
    to: Spot
    then: Spot | None = None


@dataclass(frozen=True)
class Wisdom(Move):
    verb = "ability wis"
    tracks = FULL_ONLY
    one: Spot
    other: Spot


@dataclass(frozen=True)
class Draw(Move):
    """The first half of Intelligence, so that the card is on record before anyone sees it."""

    verb = "draw"
    reveals = True
    card: Card


@dataclass(frozen=True)
class Intelligence(Move):
    verb = "ability int"
    new: Card
    old: Card


@dataclass(frozen=True)
class Charisma(Move):
    verb = "ability cha"
    reveals = True
    card: Card


@dataclass(frozen=True)
class Constitution(Move):
    """The house rule: this Target and the Cutpurse change roles."""

    verb = "ability con"
    target: Card


@dataclass(frozen=True)
class Slip(Move):
    verb = "slip"
    tracks = FULL_ONLY
    start: Spot
    to: Spot


@dataclass(frozen=True)
class Wager(Move):
    verb = "wager"
    card: Card


@dataclass(frozen=True)
class Unmask(Move):
    verb = "unmask"
    reveals = True
    threats: tuple[Card, ...]


# Decisions, each made before the line that gives its result.

_DIE_WORDS = ("1", "2", "3")
DieNumber = Annotated[int, Word("a die, 1 to 3", _DIE_WORDS.index, _DIE_WORDS.__getitem__)]
"""A die's place in the throw. It counts from 0, and is written from 1."""


@dataclass(frozen=True)
class Reroll(Move):
    """The Sigil is spent on these dice, and `sigil` follows."""

    verb = "reroll"
    dice: tuple[DieNumber, ...]


@dataclass(frozen=True)
class Peek(Move):
    """The doubles go to Intelligence or Charisma, and the deck's top card follows."""

    verb = "look"
    tracks = FULL_ONLY
    trait: Literal["int", "cha"]


@dataclass(frozen=True)
class Stand(Move):
    """No more Wagers, and `unmask` follows."""

    verb = "stand"
    tracks = FULL_ONLY


# Guided solo, where the player reads the Square. With the cardboard deck no card is named.


@dataclass(frozen=True)
class Wagers(Move):
    """wagers 2 won 1"""

    verb = "wagers"
    tracks = GUIDE_ONLY
    report = reveals = True
    placed: int
    word: Literal["won"]
    won: int


@dataclass(frozen=True)
class Rob(Move):
    verb = "rob"
    tracks = GUIDE_ONLY
    report = True
    target: Card | None
    place: Place


@dataclass(frozen=True)
class RivalsRob(Rob):
    verb = "rivals rob"


@dataclass(frozen=True)
class End(Move):
    """With `stiff`, a Rival stood next to the Cutpurse."""

    verb = "end"
    tracks = GUIDE_ONLY
    report = True
    stiff: bool = False


@dataclass(frozen=True)
class Gone(Move):
    """The Targets of thefts that named none, or of those before a rejoin."""

    verb = "gone"
    tracks = GUIDE_ONLY
    report = True
    targets: tuple[Card, ...]


MOVES: tuple[type[Move], ...] = (
    *(RollDice, Sigil, Reset, Ability, Steal, Reveal, Pass),
    *(Square, Unnamed, Cutpurse, Target, Foes, Slip, Wager, Unmask),
    *(Dexterity, Wisdom, Draw, Intelligence, Charisma, Constitution),
    *(Reroll, Peek, Stand),
    *(Wagers, Rob, RivalsRob, End, Gone),
)
