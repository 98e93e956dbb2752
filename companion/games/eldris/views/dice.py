"""Traits and Slip Dice, in words and as a picture."""

from collections.abc import Sequence

from companion.engine.dice import SLIP
from companion.engine.phrase import Phrase
from companion.engine.views import Dice, Rolled
from companion.games.eldris.components.cards import TRAITS, Trait


def spelled(faces: Sequence[Trait]) -> str:
    return " ".join(faces).upper()


def with_traits(words: str, traits: Sequence[Trait]) -> Phrase:
    """Words around some Traits, which the OLED cuts to three letters each.

    >>> with_traits("Rolled {}", ["str", "wis"])
    Phrase('Rolled Strength, Wisdom', short='Rolled STR WIS')
    """
    names = ", ".join(TRAITS[trait] for trait in traits)
    return Phrase(words.format(names), short=words.format(spelled(traits)))


def dice_part(faces: Sequence[Trait], picked: Sequence[int] = ()) -> Dice:
    return Dice(tuple(Rolled(SLIP, face, die in picked) for die, face in enumerate(faces)))
