"""How Drakor chooses among the dice that he has rolled.

At every level he ranks each face of each die by itself, and takes the rolled die that ranks
highest. That makes the chance of each pick a simple product, so the odds are exact against all
three.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import prod
from statistics import fmean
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

_FOLLOWS_SUIT = 0.9
"""How often he expects the player to hold a card that can win."""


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
    throws = sorted((throw for die in dice for throw in faces(die)), key=rank)
    ways = _ways(dice, [throw.die for throw in throws])
    return [(throw, count) for throw, count in zip(throws, ways, strict=True) if count]


def _ways(dice: tuple[int, ...], rising: Sequence[int]) -> list[int]:
    """`rising` names the die of each face, from the least liked. A face is taken when all the
    other dice show faces that come before it."""
    passed, ways = dict.fromkeys(dice, 0), []
    for die in rising:
        own, passed[die] = passed[die], 1
        ways.append(prod(passed.values()))
        passed[die] = own + 1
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
            chance = fmean([beats(suit, led, throw, leading=True) for led in sight.led])
        else:
            chance = _player_wins(_beaten(suit)[throw], len(sight.dice), won > lost)
        return -(chance * won + (1 - chance) * lost), -throw.die

    return rank


@lru_cache(maxsize=1024)
def _outlook(dice: tuple[int, ...], need: int) -> float:
    """The pay that he expects the player to get. He supposes that he spends middling dice first."""
    if not dice:
        return solo_pay(need)
    middle = len(dice) // 2
    kept = dice[:middle] + dice[middle + 1 :]
    won, lost = _outlook(kept, need - 1), _outlook(kept, need)
    return lost + _next_trick(dice, trying=won > lost) * (won - lost)


@lru_cache(maxsize=128)
def _next_trick(dice: tuple[int, ...], *, trying: bool) -> float:
    """The player's chance of it, over every suit and roll, when he wants what they do not."""
    wins = 0.0
    for suit in FIRST_SUITS:
        rising = list(_beaten(suit).items())[:: -1 if trying else 1]
        own = [(throw.die, one) for throw, one in rising if throw.die in dice]
        for ways, (_, one) in zip(_ways(dice, [die for die, _ in own]), own, strict=True):
            wins += ways and ways * _player_wins(one, len(dice), trying)
    return wins / prod(dice) / len(FIRST_SUITS)


def _player_wins(one: float, left: int, trying: bool) -> float:
    """He never sees the player's dice, so each of them, and a reroll, has the chance `one`."""
    return (1 - (1 - one) ** (left + 1) if trying else one ** (left + 1)) * _FOLLOWS_SUIT


@lru_cache(maxsize=3)
def _beaten(suit: Suit) -> dict[Throw, float]:
    """The chance that any die, rolled once, is as good as each throw, from the best throw down."""
    chances, chance = {}, 0.0
    for throw in sorted((t for die in DICE for t in faces(die)), key=_best(suit), reverse=True):
        chance += 1 / throw.die / len(DICE)
        chances[throw] = chance
    return chances
