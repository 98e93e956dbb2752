"""The solo game as the player sees it: the map of the Square, and the cards by name."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from companion.engine.box import Box
from companion.engine.views import Board, Cell, Look
from companion.games.eldris import cards
from companion.games.eldris.cards import Card, trait_of
from companion.games.eldris.solo.state import Solo
from companion.games.eldris.square import CELLS, COINS, LOOT, WIDTH, place_of

LEGEND = {Look.HERO: "Cutpurse", Look.GOAL: "Target", Look.SUSPECT: "Threat", Look.FOE: "Rival"}


def tokens(state: Solo) -> tuple[Card, ...]:
    """The Threat-marked characters, unless the player has chosen to work them out."""
    return state.marked if state.house.threats_listed else ()


@dataclass(frozen=True)
class Cast:
    """The characters under the owner's names."""

    box: Box

    def name(self, card: Card) -> str:
        return cards.name(card, self.box)

    def names(self, some: Iterable[Card]) -> str:
        return ", ".join(map(self.name, some)) or "none"

    def by_trait(self, some: Collection[Card]) -> list[str]:
        """A line for each Trait: "DEX 1, 2, 4", or "DEX: Ninja, Ranger"."""
        lines = []
        for trait in dict.fromkeys(map(trait_of, some)):
            kin = [card for card in some if trait_of(card) == trait]
            if any(cards.trait_hint(card, self.box) for card in kin):
                lines.append(f"{trait.upper()}: {self.names(kin)}")
            else:
                lines.append(f"{trait.upper()} {', '.join(card[3] for card in kin)}")
        return lines

    def tokens_at_a_glance(self, state: Solo) -> list[str]:
        """The Threat tokens in two short lines, or nothing if they need a page of their own."""
        lines = self.by_trait(tokens(state))
        return lines if all(len(line) <= len("DEX 1, 2, 3, 4") for line in lines) else []

    @property
    def all_named(self) -> bool:
        return all(cards.trait_hint(card, self.box) for card in cards.CARDS)

    def line(self, words: str, *some: Card, room: int = 36) -> str:
        """A line that has to fit: by their codes, if the names are too long for it."""
        named = words.format(self.names(some))
        return named if len(named) <= room else words.format(", ".join(map(cards.code, some)))

    def board(self, state: Solo, lit: Collection[Card | None] = ()) -> Board:
        looks: dict[Card | None, Look] = {
            **dict.fromkeys(tokens(state), Look.SUSPECT),
            **dict.fromkeys((*state.targets, state.drawn), Look.GOAL),
            **dict.fromkeys(state.rivals, Look.FOE),
            state.cutpurse: Look.HERO,
        }
        cells = [
            Cell(
                CELLS[spot],
                label=card[:2].upper() + card[3],
                title=self.name(card),
                look=looks.get(card, Look.PLAIN),
                dark=card in state.dark,
                lit=card in lit,
                note=self._note(state, card, spot),
            )
            for spot, card in enumerate(state.square)
        ]
        rows = tuple(tuple(cells[at : at + WIDTH]) for at in range(0, len(cells), WIDTH))
        return Board(rows, LEGEND)

    def _note(self, state: Solo, card: Card, spot: int) -> str:
        if card in state.wagers:
            return "Wagered"
        if card in state.targets:
            return COINS.show(LOOT[place_of(spot)])
        if card == state.top:
            return "Top of deck"
        return cards.trait_hint(card, self.box)
