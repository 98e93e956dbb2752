"""Choices among secret cards, made so that the keys pressed tell the table nothing."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from companion.engine.frozen import evolve
from companion.engine.luck import Luck
from companion.engine.prompts import Choice, Choose, Dialogue, Pad
from companion.engine.views import Board
from companion.games.eldris import moves
from companion.games.eldris.components.cards import Card
from companion.games.eldris.components.square import Layout
from companion.games.eldris.state.dealt import DealtState
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dealt.board import board
from companion.games.eldris.views.dealt.teaching import cutpurse_rule, put_back_rule

T = TypeVar("T")
ARROWS = (Pad.UP, Pad.LEFT, Pad.RIGHT, Pad.DOWN)


@dataclass(frozen=True)
class Player:
    """The person who has to act, and the game as they know it."""

    state: DealtState
    cast: Cast
    players: Sequence[str]
    luck: Luck
    watched: bool
    """Other people are at the table, and may see which keys are pressed."""

    def board(self, square: Layout = (), lit: Collection[Card] = ()) -> Board:
        state = evolve(self.state, square=square or self.state.square)
        return board(state, self.cast, self.players, state.seat, lit)

    def mixed(self, things: Iterable[T], purpose: str) -> list[T]:
        """In an order that nobody else can know."""
        if not self.watched:
            return list(things)
        state = self.state
        return self.luck.shuffled(things, "keys", purpose, state.seat, len(state.turns))

    def on_keys(self, cards: Iterable[Card], purpose: str) -> list[Choice[Card]]:
        keyed = zip(self.cast.choices(cards), self.mixed(ARROWS, purpose), strict=False)
        return [evolve(choice, pad=pad, detail="") for choice, pad in keyed]


def cutpurse(player: Player) -> Dialogue[Card]:
    state = player.state
    rule = cutpurse_rule(shadows=state.shadows)
    question = "Your new Cutpurse?" if state.trails[state.seat].guise else "Your Cutpurse?"
    return _pick(player, "dealt.cutpurse", question, state.hand.cards, rule)


def put_back(player: Player) -> Dialogue[moves.Intelligence]:
    state, rule = player.state, put_back_rule(shadows=player.state.shadows)
    assert state.drawn
    question = player.cast.line("Drew {}. Put back?", state.drawn, room=25)
    cards = (state.drawn, *state.targets(state.seat))
    old = yield from _pick(player, "dealt.put-back", question, cards, rule)
    return moves.Intelligence(state.drawn, old)


def _pick(
    player: Player, key: str, question: str, cards: Sequence[Card], rule: str
) -> Dialogue[Card]:
    # With a cell each, the OLED would take the keys for ways to step, and not name them.
    choices = [evolve(choice, cell=None) for choice in player.on_keys(cards, key)]
    show = [player.board(lit=cards)]
    return Choose(question, choices, key=key, show=show, rule=rule).unless_obvious()
