"""What is in the box: suits, dice and Challenges. A die is named by its number of sides."""

from enum import StrEnum
from typing import NamedTuple

from companion.engine.dice import Die, die_named

DICE = (4, 6, 8, 10, 12, 20)
TRICKS = len(DICE)
ROUNDS = 3
CRITS_A_ROUND = 2
HAND_SIZE = 8


class Suit(StrEnum):
    BARBARIAN = "barbarian"
    ROGUE = "rogue"
    WIZARD = "wizard"
    DRUID = "druid"
    PALADIN = "paladin"
    BARD = "bard"

    @property
    def label(self) -> str:
        return self.title()


BARD = Suit.BARD
FIRST_SUITS = (Suit.BARBARIAN, Suit.ROGUE, Suit.WIZARD)
LED_SUITS = (*FIRST_SUITS, Suit.DRUID, Suit.PALADIN)
AIMS = {
    Suit.BARBARIAN: "highest",
    Suit.ROGUE: "lowest",
    Suit.WIZARD: "nearest 5",
    Suit.DRUID: "second highest",
    Suit.PALADIN: "highest",
}


class Challenge(StrEnum):
    TRICKY = "tricky"
    FRIENDLY = "friendly"
    CREATIVE = "creative"
    BRUTAL = "brutal"


class DrakorStyle(StrEnum):
    """How Drakor chooses his die."""

    BOOK = "book"
    GENTLE = "gentle"
    SLY = "sly"


class Throw(NamedTuple):
    """A die as it lies."""

    die: int
    value: int

    def __str__(self) -> str:
        return f"d{self.die}={self.value}"


FACES = {die: tuple(Throw(die, value) for value in range(1, die + 1)) for die in DICE}


def solid(die: int) -> Die:
    """The engine's die, for prompts and views."""
    return die_named(f"d{die}")
