"""How Drakor chooses among the dice that he has rolled.

At every level he ranks each face of each die by itself, and takes the rolled die that ranks
highest. That makes the chance of each pick a simple product, so the odds are exact against all
three.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import prod
from typing import NamedTuple

from companion.games.crits.judge import beats, strength
from companion.games.crits.moves import Drakor, Takes
from companion.games.crits.pieces import DICE, FIRST_SUITS, Level, Suit, Throw, faces
from companion.games.crits.scoring import solo_pay
from companion.games.crits.state import DRAKOR, Tavern

Ranking = Callable[[Throw], tuple[float, ...]]

BANDS = {
    Suit.BARBARIAN: ((1, 2), (3, 4, 5), (6, 7, 8), (9, 10, 11, 12), tuple(range(13, 21))),
    Suit.ROGUE: ((1,), (2,), (3, 4), (5, 6, 7, 8), tuple(range(9, 21))),
    Suit.WIZARD: ((5,), (4, 6), (3, 7), (1, 2, 8, 9), tuple(range(10, 21))),
}
"""What one press can tell him of a die that was led, in a guided game."""

# He never sees the player's dice, so he reckons with someone who has a choice of these.
_TYPICAL_DICE = (6, 10, 20)
_SLOUGHS = 0.2


class Sight(NamedTuple):
    """All that he knows, every bit of it face up on the table."""

    level: Level
    suit: Suit
    dice: tuple[int, ...]
    need: int = 0
    led: tuple[Throw, ...] = ()
    """What the die that the player led with may be. Empty when he leads."""


def throws_in(band: Sequence[int]) -> tuple[Throw, ...]:
    return tuple(Throw(die, value) for die in DICE for value in band if value <= die)


def turn(state: Tavern, suit: Suit, throws: tuple[Throw, ...], band: Sequence[int] = ()) -> Drakor:
    """His move with this roll. A house level names the die, so that it may improve later."""
    level, leads = state.house.drakor, state.suit is None
    if level is None or level is Level.BOOK:
        return Drakor(suit if leads else None, throws)
    led = tuple(play.throw for play in state.plays) or throws_in(band)
    sight = Sight(level, suit, state.parties[DRAKOR].unused, state.need, led)
    return Drakor(suit if leads else None, throws, Takes(max(throws, key=ranking(sight)).die))


def ranking(sight: Sight) -> Ranking:
    if sight.level is Level.SLY:
        return _sly(sight)
    return (
        _worst(sight.suit) if sight.level is Level.GENTLE and sight.need > 0 else _best(sight.suit)
    )


def picks(dice: tuple[int, ...], rank: Ranking) -> list[tuple[Throw, int]]:
    """Each throw that he might take, and in how many of all the possible rolls he does."""
    lower, ways = dict.fromkeys(dice, 0), []
    for throw in sorted((throw for die in dice for throw in faces(die)), key=rank):
        if count := prod(below for die, below in lower.items() if die != throw.die):
            ways.append((throw, count))
        lower[throw.die] += 1
    return ways


def _best(suit: Suit) -> Ranking:
    return lambda throw: strength(suit, throw)


def _worst(suit: Suit) -> Ranking:
    return lambda throw: (-strength(suit, throw)[0], -throw.die)


def _sly(sight: Sight) -> Ranking:
    """Prefers whatever leaves the player the least Challenge pay, counting the dice he keeps."""
    suit, outlooks = sight.suit, {}
    for die in sight.dice:
        kept = tuple(other for other in sight.dice if other != die)
        outlooks[die] = _outlook(kept, sight.need - 1), _outlook(kept, sight.need)

    def rank(throw: Throw) -> tuple[float, ...]:
        won, lost = outlooks[throw.die]
        if sight.led:
            chance = sum(beats(suit, led, throw, leading=True) for led in sight.led) / len(
                sight.led
            )
        else:
            chance = _answers(suit, won > lost)[throw]
        return -(chance * won + (1 - chance) * lost), -throw.die

    return rank


@lru_cache(maxsize=6)
def _answers(suit: Suit, trying: bool) -> dict[Throw, float]:
    """The chance that a typical player takes each lead, when trying to and when trying not to."""
    ways = dict(picks(_TYPICAL_DICE, _best(suit) if trying else _worst(suit)))
    chances, chance = {}, 0.0
    for throw in sorted((t for die in DICE for t in faces(die)), key=_best(suit), reverse=True):
        chance += ways.get(throw, 0) / prod(_TYPICAL_DICE) * (1 - _SLOUGHS)
        chances[throw] = chance
    return chances


@lru_cache(maxsize=128)
def _chances(dice: tuple[int, ...], taking: bool) -> tuple[float, float]:
    """The same over all suits and all his rolls, when he takes his best die or his worst."""
    trying = ducking = 0.0
    for suit in FIRST_SUITS:
        tries, ducks = _answers(suit, True), _answers(suit, False)
        for throw, ways in picks(dice, _best(suit) if taking else _worst(suit)):
            trying += ways * tries[throw]
            ducking += ways * ducks[throw]
    rolls = prod(dice) * len(FIRST_SUITS)
    return trying / rolls, ducking / rolls


@lru_cache(maxsize=1024)
def _outlook(dice: tuple[int, ...], need: int) -> float:
    """The pay that he expects the player to get. He supposes that he spends middling dice first."""
    if not dice:
        return solo_pay(need)
    middle = len(dice) // 2
    kept = dice[:middle] + dice[middle + 1 :]
    won, lost = _outlook(kept, need - 1), _outlook(kept, need)
    return min(
        max(chance * won + (1 - chance) * lost for chance in _chances(dice, taking))
        for taking in (True, False)
    )
