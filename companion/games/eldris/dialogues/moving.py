"""Moving cards in the solo game, where the cursor starts by the Cutpurse."""

from collections.abc import Collection

from companion.engine.frozen import evolve
from companion.engine.moves import Move
from companion.engine.prompts import Dialogue
from companion.engine.views import Board
from companion.games.eldris.components.cards import Card
from companion.games.eldris.components.square import Layout
from companion.games.eldris.dialogues.on_map import OnMap
from companion.games.eldris.state.solo import SoloState
from companion.games.eldris.views.board import board
from companion.games.eldris.views.cast import Cast


def slip(state: SoloState, cast: Cast) -> Dialogue[Move]:
    on_map = _on_map(state, cast)
    card: Card = yield from on_map.slip_card(state.unspent)
    return (yield from on_map.slip(card))


def dexterity(state: SoloState, cast: Cast, rule: str) -> Dialogue[Move]:
    return _on_map(state, cast).dexterity(rule)


def wisdom(state: SoloState, cast: Cast, rule: str) -> Dialogue[Move]:
    return _on_map(state, cast).wisdom(rule)


def _on_map(state: SoloState, cast: Cast) -> OnMap:
    def draw(square: Layout, lit: Collection[Card]) -> Board:
        return board(evolve(state, square=square), cast, lit)

    return OnMap(cast.on(state.square), draw, state.square.index(state.cutpurse))
