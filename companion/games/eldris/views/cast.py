"""What the Traits and the characters are called, and the map of the Square that shows them."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, product
from string import ascii_uppercase

from companion.engine.box import Box
from companion.engine.dice import SLIP
from companion.engine.frozen import evolve
from companion.engine.phrase import Phrase, short
from companion.engine.prompts import Choice
from companion.engine.views import Board, Cell, Dice, Look, Rolled
from companion.games.eldris.box import all_named, key_of, name_of, ordinal
from companion.games.eldris.components import (
    CARDS,
    CELLS,
    TRAITS,
    WIDTH,
    Card,
    Layout,
    Trait,
    trait_of,
)

MARKS = {"str": "■", "dex": "×", "con": "+", "int": "○", "wis": "=", "cha": "♥"}  # noqa: RUF001
"""Our own sign for each Trait, on a map that has no room for the word."""


LEGEND = {Look.HERO: "Cutpurse", Look.GOAL: "Target", Look.SUSPECT: "Threat", Look.FOE: "Rival"}
_BRIEF = 11
"""Characters of a name on the OLED, where two then fit side by side on the pad."""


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


@dataclass(frozen=True)
class Cast:
    """The characters under the owner's names. One without a name is called by where it stands.

    >>> cast = Cast({"characters.str1": "Fighter"}).on(CARDS)
    >>> cast.line("Swap {}", "str1", "dex2")
    Phrase('Swap Fighter, Dexterity at f1', short='Swap Fighter, DEX f1')
    """

    box: Box
    square: Layout = ()
    unnamed: frozenset[Card] = frozenset()

    def on(self, square: Layout) -> "Cast":
        """Cards move, so give the Square as it is at the moment that is spoken of."""
        return evolve(self, square=square)

    def without(self, unnamed: frozenset[Card]) -> "Cast":
        """These were entered by Trait, so a name or a tag would go to the wrong one."""
        keys = set(map(key_of, unnamed))
        box = {key: value for key, value in self.box.items() if key not in keys}
        return evolve(self, box=box, unnamed=unnamed)

    @property
    def all_named(self) -> bool:
        return all_named(self.box)

    def is_named(self, card: Card) -> bool:
        return bool(name_of(card, self.box))

    def name(self, card: Card) -> Phrase:
        trait = trait_of(card)
        if name := name_of(card, self.box):
            return Phrase(name, short=self._brief(card, name))
        if self.square:
            place = self.place(card)
            return Phrase(f"{TRAITS[trait]} at {place}", short=f"{trait.upper()} {place}")
        # Only an imported game can be dealing cards with neither a name nor a place.
        nth = ordinal(card)
        return Phrase(f"{nth} {TRAITS[trait]} from A to Z", short=f"{nth} {trait.upper()}")

    def place(self, card: Card) -> str:
        return CELLS[self.square.index(card)]

    def names(self, some: Iterable[Card]) -> Phrase:
        names = [*map(self.name, some)] or [Phrase("none")]
        return Phrase(", ".join(names), short=", ".join(name.short for name in names))

    def line(self, words: str, *some: Card, room: int = 36) -> Phrase:
        """Words around some cards. Past its `room`, the OLED calls them as its map does."""
        names = self.names(some)
        brief = names.short
        if self.square and len(short(words).format(brief)) > room:
            brief = ", ".join(self.label(c) if self.is_named(c) else self.place(c) for c in some)
        return Phrase(words.format(names), short=short(words).format(brief))

    def label(self, card: Card) -> str:
        """Its three letters on the map."""
        return self._labels.get(name_of(card, self.box), trait_of(card).upper())

    @cached_property
    def _labels(self) -> Mapping[str, str]:
        return map_labels(tuple(filter(None, (name_of(card, self.box) for card in CARDS))))

    def choices(self, cards: Iterable[Card]) -> list[Choice[Card]]:
        """Each can be picked by its tag, and on the map if there is one."""
        return [
            Choice(
                self.name(card),
                card,
                tap=None if card in self.unnamed else f"character={card}",
                cell=self.place(card) if self.square else None,
                detail=with_traits("{}", [trait_of(card)]) if self.is_named(card) else "",
            )
            for card in cards
        ]

    def map(
        self,
        looks: Mapping[Card | None, Look],
        dark: Collection[Card] = (),
        lit: Collection[Card | None] = (),
        notes: Mapping[Card | None, str] | None = None,
    ) -> Board:
        """A phone gives a named card's Trait beneath it, unless it has a note."""
        cells = []
        for place, card in zip(CELLS, self.square, strict=True):
            name, trait = name_of(card, self.box), TRAITS[trait_of(card)]
            cells.append(
                Cell(
                    place,
                    label=self.label(card),
                    title=name or trait,
                    look=looks.get(card, Look.PLAIN),
                    dark=card in dark,
                    lit=card in lit,
                    note=(notes or {}).get(card, trait if name else ""),
                    mark=MARKS[trait_of(card)],
                )
            )
        rows = tuple(tuple(cells[at : at + WIDTH]) for at in range(0, len(cells), WIDTH))
        return Board(rows, LEGEND)

    def _brief(self, card: Card, name: str) -> str:
        if len(name) <= _BRIEF:
            return name
        alike = [other for other in CARDS if name_of(other, self.box).startswith(name[:_BRIEF])]
        return name[:_BRIEF] if alike == [card] else f"{name[: _BRIEF - 4]} {self.label(card)}"


# Three letters for each name, for the OLED's map.


_LETTERS = 3
_RUDE = ("ASS",)
"""A label to avoid, which the Assassin would otherwise get."""
_ALIKE = str.maketrans("0Q1582V", "OOISBZU")
"""At five pixels wide, these are easily taken for one another."""


@lru_cache(maxsize=8)
def map_labels(names: tuple[str, ...]) -> dict[str, str]:
    """No two look alike, and none looks like a Trait. Names that start alike all get another.

    >>> map_labels(("Monk", "Barbarian", "Bard", "Conjurer", "Witch Doctor", "Witch"))
    {'Monk': 'MON', 'Barbarian': 'BRB', 'Bard': 'BRD', 'Conjurer': 'CNJ', 'Witch Doctor': 'WID', \
'Witch': 'WTC'}
    """
    starts = {name: "".join(_plain_words(name))[:_LETTERS] for name in names}
    count = Counter(map(_as_seen, (*starts.values(), *TRAITS, *_RUDE)))
    found = {name: start for name, start in starts.items() if start and count[_as_seen(start)] == 1}
    taken = set(count)
    for name in names:
        if name not in found:
            found[name] = next(
                label for label in _other_labels(name) if _as_seen(label) not in taken
            )
            taken.add(_as_seen(found[name]))
    return {name: found[name] for name in names}


def _as_seen(label: str) -> str:
    return label.upper().translate(_ALIKE)


def _plain_words(name: str) -> list[str]:
    bare = unicodedata.normalize("NFKD", name).upper()
    return "".join(c for c in bare if c.isalpha() or c == " ").split()


def _other_labels(name: str) -> Iterator[str]:
    """From the most like the name to the least."""
    first, *later = _plain_words(name) or ["X"]
    yield from (first[: _LETTERS - 1] + word[0] for word in later)
    rest = "".join((first[1:], *later))
    consonants = [letter for letter in rest if letter not in "AEIOU"]
    for pairs in (combinations(consonants, 2), combinations(rest, 2)):
        yield from (first[0] + "".join(pair) for pair in pairs)
    yield from (first[0] + "".join(pair) for pair in product(rest + ascii_uppercase, repeat=2))
