"""Moving cards on the map of the Square: a slip, Dexterity and Wisdom, solo or dealt."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TypeVar

from companion.engine.frozen import evolve
from companion.engine.phrase import Phrase
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.views import Board
from companion.games.eldris import moves
from companion.games.eldris.components.cards import KIN, Card, Trait, cards_of, trait_of
from companion.games.eldris.components.square import (
    CELLS,
    ORTHOGONAL,
    WAYS,
    Layout,
    Spot,
    steps_between,
    swapped,
)
from companion.games.eldris.help import SLIP_RULE
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dice import with_traits

T = TypeVar("T")
_FEW = 4
"""So many cards to choose from are picked out on the map."""


@dataclass(frozen=True)
class OnMap:
    cast: Cast
    draw: Callable[[Layout, Collection[Card]], Board]
    """The map of a Square, with some cards picked out."""
    near: Spot
    """The cursor starts as near to this cell as it can."""

    def slip_card(
        self, unspent: tuple[Trait, ...], instead: Sequence[Choice[T]] = ()
    ) -> Choose[Card | T]:
        """Which card to slip, with anything else that is open in a row beneath the map."""
        question = with_traits("Slip {}", unspent, marked=True)
        prompt: Choose[Card | T] = self._pick("slip.card", question, cards_of(unspent), SLIP_RULE)
        return evolve(prompt, choices=[*prompt.choices, *instead])

    def slip(self, card: Card) -> Dialogue[moves.Slip]:
        start = self.cast.square.index(card)
        return moves.Slip(start, (yield from self._step("slip.step", start, SLIP_RULE)))

    def dexterity(self, rule: str) -> Dialogue[moves.Dexterity]:
        square = self.cast.square
        card = yield from self._pick("dexterity.card", "Dexterity: move which?", square, rule)
        start = square.index(card)
        to = yield from self._step("dexterity.step", start, rule)
        moved = evolve(self, cast=self.cast.on(swapped(square, start, to)))
        then = yield from moved._step("dexterity.again", to, rule, may_stay=True)
        return moves.Dexterity(start, to, None if then == to else then)

    def wisdom(self, rule: str) -> Dialogue[moves.Wisdom]:
        square = self.cast.square
        one = yield from self._pick("wisdom.first", "Wisdom: swap which?", square, rule)
        kin, question = set(KIN[trait_of(one)]) - {one}, self.cast.line("Swap {} with?", one)
        other = yield from self._pick("wisdom.second", question, kin, rule)
        return moves.Wisdom(square.index(one), square.index(other))

    def _pick(self, key: str, question: str, among: Collection[Card], rule: str) -> Choose[Card]:
        square = self.cast.square
        cards = [card for card in square if card in among]
        steps = [steps_between(self.near, square.index(card)) for card in cards]
        choices, show = (
            self.cast.choices(cards),
            [self.draw(square, cards if len(cards) <= _FEW else ())],
        )
        return Choose(question, choices, steps.index(min(steps)), key=key, show=show, rule=rule)

    def _step(self, key: str, start: Spot, rule: str, *, may_stay: bool = False) -> Choose[Spot]:
        cast, square = self.cast, self.cast.square
        choices = [
            Choice(
                WAYS[to - start].title(),
                to,
                Pad(WAYS[to - start]),
                key=WAYS[to - start],
                cell=CELLS[to],
                tap=f"character={square[to]}",
                detail=f"Swap with {cast.name(square[to])}",
            )
            for to in ORTHOGONAL[start]
        ]
        question = cast.line("{}: which way?", square[start], room=25)
        if may_stay:
            choices.append(Choice("Stay", start, Pad.OK, key="stay", cell=CELLS[start]))
            question = Phrase("Step again, or stay?", short="Step again, or OK")
        show = [self.draw(square, [square[start]])]
        return Choose(question, choices, key=key, show=show, rule=rule)
