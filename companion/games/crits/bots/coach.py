"""The play that best serves the Solo Challenge.

The chance of taking this trick is exact. What a trick is worth depends on the tricks after it,
and those are estimated from the dice that the play would leave behind the screen.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from companion.games.crits.bots import odds
from companion.games.crits.components import DICE, FACES, FIRST_SUITS, DrakorStyle, Suit, Throw
from companion.games.crits.rules.scoring import solo_pay

# Both are tuned by simulation. A player who leads can match a die to its best suit.
_CHOICE_OF_SUIT = 0.5
# Sloughs and CRITs undo most unwanted wins, unless Drakor is trying to hand them over.
_UNWANTED_WINS = {DrakorStyle.BOOK: 0.05, DrakorStyle.GENTLE: 0.05, DrakorStyle.SLY: 0.7}


class Option(NamedTuple):
    suit: Suit | None
    """The suit that the card counts as, or None for a card that cannot win."""
    throw: Throw
    reroll: bool
    chance: Fraction
    won: float
    lost: float
    """The Challenge pay to expect after winning this trick, and after losing it."""

    @property
    def pay(self) -> float:
        return self.lost + float(self.chance) * (self.won - self.lost)


def options(
    position: odds.Position, suits: Sequence[Suit | None], dice: Sequence[Throw]
) -> list[Option]:
    """Every play with these suits and these dice behind the screen, the best first."""
    plays = []
    for throw in dice:
        won, lost = outlook(position, [other for other in dice if other != throw])
        for suit in suits:
            chance = odds.kept(position, suit, throw) if suit else Fraction(0)
            plays.append(Option(suit, throw, False, chance, won, lost))
            if suit:
                chance = odds.rerolled(position, suit, throw.die)
                plays.append(Option(suit, throw, True, chance, won, lost))
    return sorted(plays, key=lambda option: -option.pay)


def outlook(position: odds.Position, kept: Sequence[Throw]) -> tuple[float, float]:
    """The pay to expect after winning this trick, and after losing it.

    Each die that is kept is one trick, which the player will try for or duck as the count stands.
    """
    later = [_prospects(throw, len(kept)) for throw in kept]
    pays: list[float] = [solo_pay(position.need - tricks) for tricks in range(len(later) + 2)]
    for trying, ducking in later:
        ducking *= _UNWANTED_WINS[position.style]
        pays = [
            lost + (trying if won > lost else ducking) * (won - lost)
            for lost, won in pairwise(pays)
        ]
    return pays[1], pays[0]


@lru_cache(maxsize=512)
def _prospects(throw: Throw, tricks_left: int) -> tuple[float, float]:
    """The chance that this die takes some later trick, when trying to and when trying not to."""
    by_suit = [
        (
            _later_chance(suit, throw, tricks_left),
            fmean(_later_chance(suit, face, tricks_left) for face in FACES[throw.die]),
        )
        for suit in FIRST_SUITS
    ]
    trying, ducking = [max(pair) for pair in by_suit], [min(pair) for pair in by_suit]
    return (
        _CHOICE_OF_SUIT * max(trying) + (1 - _CHOICE_OF_SUIT) * fmean(trying),
        _CHOICE_OF_SUIT * min(ducking) + (1 - _CHOICE_OF_SUIT) * fmean(ducking),
    )


@lru_cache(maxsize=1024)
def _later_chance(suit: Suit, throw: Throw, tricks_left: int) -> float:
    """Against average dice, of which Drakor has one fewer each trick."""
    one = fmean(odds.kept(odds.Position(DrakorStyle.BOOK, (die,), 0), suit, throw) for die in DICE)
    return fmean(one**dice for dice in range(1, tricks_left + 1))
