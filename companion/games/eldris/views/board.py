"""The solo game's map of the Square."""

from collections.abc import Collection

from companion.engine.views import Board, Look
from companion.games.eldris.components.cards import Card
from companion.games.eldris.components.square import COINS, LOOT, place_of
from companion.games.eldris.state.solo import SoloState
from companion.games.eldris.views.cast import Cast


def tokens(state: SoloState) -> tuple[Card, ...]:
    """The Threat-marked characters, unless the player has chosen to work them out."""
    return state.marked if state.house.threats_listed else ()


def board(state: SoloState, cast: Cast, lit: Collection[Card | None] = ()) -> Board:
    looks: dict[Card | None, Look] = {
        **dict.fromkeys(tokens(state), Look.SUSPECT),
        **dict.fromkeys((*state.targets, state.drawn), Look.GOAL),
        **dict.fromkeys(state.rivals, Look.FOE),
        state.cutpurse: Look.HERO,
    }
    notes: dict[Card | None, str] = {
        state.top: "Top of deck",
        **{card: COINS.show(LOOT[place_of(state.square.index(card))]) for card in state.targets},
        **dict.fromkeys(state.wagers, "Wagered"),
    }
    return cast.on(state.square).map(looks, state.dark, lit, notes)
