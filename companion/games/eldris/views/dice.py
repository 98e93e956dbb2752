"""Traits and Slip Dice, in words and as a picture."""

from collections.abc import Sequence

from companion.engine.dice import SLIP
from companion.engine.phrase import Phrase, short
from companion.engine.views import Dice, Rolled
from companion.games.eldris.components.cards import TRAITS, Trait

MARKS = {"str": "■", "dex": "×", "con": "+", "int": "○", "wis": "=", "cha": "♥"}  # noqa: RUF001
"""Our own sign for each Trait, on a map that has no room for the word."""


def with_traits(words: str, traits: Sequence[Trait], *, marked: bool = False) -> Phrase:
    """Words around some Traits. The OLED cuts each to three letters, `marked` as on its map.

    >>> with_traits("Rolled {}", ["str", "wis"])
    Phrase('Rolled Strength, Wisdom', short='Rolled STR WIS')
    """
    names = ", ".join(TRAITS[trait] for trait in traits)
    brief = " ".join((MARKS[trait] if marked else "") + trait.upper() for trait in traits)
    return Phrase(words.format(names), short=short(words).format(brief))


def dice_part(faces: Sequence[Trait], picked: Sequence[int] = ()) -> Dice:
    return Dice(tuple(Rolled(SLIP, face, die in picked) for die, face in enumerate(faces)))
