"""The exact chance that a card and its die take a solo trick."""

from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from companion.games.crits import drakor
from companion.games.crits.judge import beats
from companion.games.crits.pieces import Level, Suit, Throw, faces
from companion.games.crits.state import DRAKOR, Tavern


class Position(NamedTuple):
    """What the table shows when the player is to play."""

    level: Level
    his_dice: tuple[int, ...]
    need: int
    his_lead: Throw | None = None
    guided: bool = False

    @staticmethod
    def of(state: Tavern) -> "Position":
        assert state.house.drakor
        lead = state.plays[0].throw if state.plays else None
        his_dice = state.parties[DRAKOR].unused
        return Position(state.house.drakor, his_dice, state.need, lead, not state.full)


def kept(position: Position, suit: Suit, throw: Throw) -> Fraction:
    """For a card that counts: of the suit led, or a Bard."""
    return Fraction(_wins(position, suit, throw), _rolls(position))


def rerolled(position: Position, suit: Suit, die: int) -> Fraction:
    wins = sum(_wins(position, suit, throw) for throw in faces(die))
    return Fraction(wins, _rolls(position) * die)


def _rolls(position: Position) -> int:
    return 1 if position.his_lead else prod(position.his_dice)


def _wins(position: Position, suit: Suit, throw: Throw) -> int:
    if position.his_lead:
        return beats(suit, throw, position.his_lead, leading=False)
    if position.level is Level.BOOK:
        # He looks at neither the Challenge nor the lead, so one answer serves for them all.
        return _rolls_beaten(drakor.Sight(Level.BOOK, suit, position.his_dice), throw)
    led: tuple[Throw, ...] = (throw,)
    if position.guided:
        led = drakor.throws_in(next(band for band in drakor.BANDS[suit] if throw.value in band))
    sight = drakor.Sight(position.level, suit, position.his_dice, position.need, led)
    return _rolls_beaten(sight, throw)


@lru_cache(maxsize=8192)
def _rolls_beaten(sight: drakor.Sight, throw: Throw) -> int:
    return sum(ways for his, ways in _picks(sight) if beats(sight.suit, throw, his, leading=True))


@lru_cache(maxsize=256)
def _picks(sight: drakor.Sight) -> list[tuple[Throw, int]]:
    return drakor.picks(sight.dice, drakor.ranking(sight))
