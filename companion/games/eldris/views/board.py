"""The solo game as the player sees it: the map of the Square, and the cards by name."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from companion.engine.box import Box
from companion.engine.phrase import Phrase
from companion.engine.views import Board, Cell, Look
from companion.games.eldris.box import name, trait_hint
from companion.games.eldris.components.cards import CARDS, Card, code, trait_of
from companion.games.eldris.components.square import CELLS, COINS, LOOT, WIDTH, place_of
from companion.games.eldris.state.solo import SoloState

LEGEND = {Look.HERO: "Cutpurse", Look.GOAL: "Target", Look.SUSPECT: "Threat", Look.FOE: "Rival"}


def tokens(state: SoloState) -> tuple[Card, ...]:
    """The Threat-marked characters, unless the player has chosen to work them out."""
    return state.marked if state.house.threats_listed else ()


@dataclass(frozen=True)
class Cast:
    """The characters under the owner's names."""

    box: Box

    def name(self, card: Card) -> str:
        return name(card, self.box)

    def names(self, some: Iterable[Card]) -> str:
        return ", ".join(map(self.name, some)) or "none"

    def by_trait(self, some: Collection[Card]) -> list[str]:
        """A line for each Trait: "DEX 1, 2, 4", or "DEX: Ninja, Ranger"."""
        lines = []
        for trait in dict.fromkeys(map(trait_of, some)):
            kin = [card for card in some if trait_of(card) == trait]
            if any(trait_hint(card, self.box) for card in kin):
                lines.append(f"{trait.upper()}: {self.names(kin)}")
            else:
                lines.append(f"{trait.upper()} {', '.join(card[3] for card in kin)}")
        return lines

    def tokens_at_a_glance(self, state: SoloState) -> list[str]:
        """The Threat tokens in two short lines, or nothing if they need a page of their own."""
        lines = self.by_trait(tokens(state))
        return lines if all(len(line) <= len("DEX 1, 2, 3, 4") for line in lines) else []

    @property
    def all_named(self) -> bool:
        return all(trait_hint(card, self.box) for card in CARDS)

    def line(self, words: str, *some: Card, room: int = 36) -> str:
        """Words around some cards. The OLED gives their codes, if the names are too long for it."""
        named = words.format(self.names(some))
        if len(named) <= room:
            return named
        return Phrase(named, short=words.format(", ".join(map(code, some))))

    def board(self, state: SoloState, lit: Collection[Card | None] = ()) -> Board:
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

    def _note(self, state: SoloState, card: Card, spot: int) -> str:
        if card in state.wagers:
            return "Wagered"
        if card in state.targets:
            return COINS.show(LOOT[place_of(spot)])
        if card == state.top:
            return "Top of deck"
        return trait_hint(card, self.box)
