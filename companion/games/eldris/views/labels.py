"""Three letters for each name, for the OLED's map."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product
from string import ascii_uppercase

from companion.games.eldris.components.cards import TRAITS

LETTERS = 3
_RUDE = ("ASS",)
"""The Assassin deserves better."""
_ALIKE = str.maketrans("0Q1582V", "OOISBZU")
"""At five pixels wide, these are easily taken for one another."""


@lru_cache(maxsize=8)
def labels(names: tuple[str, ...]) -> dict[str, str]:
    """No two look alike, and none looks like a Trait. Names that start alike all give that up.

    >>> labels(("Monk", "Barbarian", "Bard", "Conjurer", "Witch Doctor", "Witch"))
    {'Monk': 'MON', 'Barbarian': 'BRB', 'Bard': 'BRD', 'Conjurer': 'CNJ', 'Witch Doctor': 'WID', \
'Witch': 'WTC'}
    """
    starts = {name: "".join(_words(name))[:LETTERS] for name in names}
    count = Counter(map(_look, (*starts.values(), *TRAITS, *_RUDE)))
    found = {name: start for name, start in starts.items() if start and count[_look(start)] == 1}
    taken = set(count)
    for name in names:
        if name not in found:
            found[name] = next(label for label in _others(name) if _look(label) not in taken)
            taken.add(_look(found[name]))
    return {name: found[name] for name in names}


def _look(label: str) -> str:
    return label.upper().translate(_ALIKE)


def _words(name: str) -> list[str]:
    bare = unicodedata.normalize("NFKD", name).upper()
    return "".join(c for c in bare if c.isalpha() or c == " ").split()


def _others(name: str) -> Iterator[str]:
    """From the most like the name to the least."""
    first, *later = _words(name) or ["X"]
    yield from (first[: LETTERS - 1] + word[0] for word in later)
    rest = "".join((first[1:], *later))
    consonants = [letter for letter in rest if letter not in "AEIOU"]
    for pairs in (combinations(consonants, 2), combinations(rest, 2)):
        yield from (first[0] + "".join(pair) for pair in pairs)
    yield from (first[0] + "".join(pair) for pair in product(rest + ascii_uppercase, repeat=2))
