"""The exact chance that a card and its die take a solo trick."""

from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from companion.games.crits.bots import drakor
from companion.games.crits.components import BANDS, FACES, DrakorStyle, Suit, Throw
from companion.games.crits.rules.judge import beats
from companion.games.crits.state import DRAKOR, CritsState


class Position(NamedTuple):
    """What the table shows when the player is to play."""

    style: DrakorStyle
    his_dice: tuple[int, ...]
    need: int
    his_lead: Throw | None = None
    guided: bool = False

    @staticmethod
    def of(state: CritsState) -> "Position":
        assert state.options.drakor
        lead = next((play.throw for play in state.plays if play.seat == DRAKOR), None)
        his_dice = state.seats[DRAKOR].unused
        return Position(state.options.drakor, his_dice, state.need, lead, not state.full)


def kept(position: Position, suit: Suit, throw: Throw) -> Fraction:
    """For a card that counts: of the suit led, or a Bard."""
    return Fraction(_wins(position, suit, throw), _rolls(position))


def rerolled(position: Position, suit: Suit, die: int) -> Fraction:
    wins = sum(_wins(position, suit, throw) for throw in FACES[die])
    return Fraction(wins, _rolls(position) * die)


def _rolls(position: Position) -> int:
    return 1 if position.his_lead else prod(position.his_dice)


def _wins(position: Position, suit: Suit, throw: Throw) -> int:
    if position.his_lead:
        return beats(suit, throw, position.his_lead, leading=False)
    if position.style is DrakorStyle.BOOK:
        # He looks at neither the Challenge nor the lead, so one answer serves for them all.
        return _rolls_beaten(drakor.Situation(DrakorStyle.BOOK, suit, position.his_dice), throw)
    led: tuple[Throw, ...] = (throw,)
    if position.guided:
        led = drakor.throws_in(next(band for band in BANDS[suit] if throw.value in band))
    situation = drakor.Situation(position.style, suit, position.his_dice, position.need, led)
    return _rolls_beaten(situation, throw)


@lru_cache(maxsize=8192)
def _rolls_beaten(situation: drakor.Situation, throw: Throw) -> int:
    return sum(
        ways for his, ways in _picks(situation) if beats(situation.suit, throw, his, leading=True)
    )


@lru_cache(maxsize=256)
def _picks(situation: drakor.Situation) -> list[tuple[Throw, int]]:
    return drakor.picks(situation.dice, drakor.ranking(situation))
