"""The words of a line that are this game's own: cards, dice and their values."""

from typing import Annotated, NamedTuple

from companion.engine.errors import Malformed
from companion.engine.moves import Word
from companion.engine.words import read_number
from companion.games.crits.components import DICE, Suit, Throw


class Card(NamedTuple):
    suit: Suit
    declared: Suit | None = None
    """The suit that a leading Bard stands for."""

    def __str__(self) -> str:
        return f"{self.suit}/{self.declared}" if self.declared else self.suit


def _card(word: str) -> Card:
    suit, slash, declared = word.partition("/")
    return Card(Suit(suit), Suit(declared) if slash else None)


def _die(word: str) -> int:
    for die in DICE:
        if word == f"d{die}":
            return die
    raise Malformed(f"{word[:24]} is not a die: use d4, d6, d8, d10, d12 or d20")


def _throw(word: str) -> Throw:
    die, value = word.split("=")
    return Throw(_die(die), read_number(value))


def _values(word: str) -> tuple[int, ...]:
    low, dash, high = word.replace("\N{EN DASH}", "-").partition("-")
    values = (
        range(read_number(low), read_number(high) + 1)
        if dash
        else map(read_number, word.split("/"))
    )
    if not (band := tuple(sorted(set(values)))) or band[0] < 1 or band[-1] > DICE[-1]:
        raise Malformed(f"{word[:24]} is not among a die's values, 1 to 20")
    return band


def _write_values(band: tuple[int, ...]) -> str:
    a_run = len(band) == band[-1] - band[0] + 1 > 1
    return f"{band[0]}-{band[-1]}" if a_run else "/".join(map(str, band))


ValuesWord = Annotated[tuple[int, ...], Word("values, such as 6-8 or 4/6", _values, _write_values)]
CardWord = Annotated[Card, Word("a suit, bard or bard/SUIT", _card)]
DieWord = Annotated[int, Word("a die", _die, "d{}".format)]
ThrowWord = Annotated[Throw, Word("a die and its value, such as d8=3", _throw)]
