"""What the characters are called, and the map of the Square, in every game that shows them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from companion.engine.box import Box
from companion.engine.frozen import evolve
from companion.engine.phrase import Phrase, short
from companion.engine.prompts import Choice
from companion.engine.views import Board, Cell, Look
from companion.games.eldris.box.names import all_named, key_of, name_of, ordinal
from companion.games.eldris.components.cards import CARDS, TRAITS, Card, trait_of
from companion.games.eldris.components.square import CELLS, WIDTH, Layout
from companion.games.eldris.views.dice import MARKS, with_traits
from companion.games.eldris.views.labels import labels

LEGEND = {Look.HERO: "Cutpurse", Look.GOAL: "Target", Look.SUSPECT: "Threat", Look.FOE: "Rival"}
_BRIEF = 11
"""Characters of a name on the OLED, where two then fit side by side on the pad."""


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
        # Only an imported or older game can be dealing cards with neither a name nor a place.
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
        return labels(tuple(filter(None, (name_of(card, self.box) for card in CARDS))))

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
