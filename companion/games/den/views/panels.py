"""The state of the table, for phones and the menu."""

from collections.abc import Sequence

from companion.engine.phrase import Phrase
from companion.engine.views import Page, Rows, Text, Viewer
from companion.games.den.components import (
    MOST_THIEVES,
    MOST_TREASURES,
    POWER_SPOTS,
    FenceType,
    Treasure,
    thief_supply,
    treasure_supply,
)
from companion.games.den.state import DenState
from companion.games.den.views import magistrate
from companion.games.den.views.phases import direction


def panels(state: DenState, viewer: Viewer, players: Sequence[str]) -> list[Page]:
    pages = []
    if state.playing and not state.ledger.over:
        pages += [_round(state, players), _spots(state)]
    if not state.ledger.over:
        pages += [magistrate.panel(it, players[it.seat]) for it in state.magistrates]
    if not state.guided:
        pages += _fences(state, viewer, players)
    return [*pages, limits(len(players))]


def _round(state: DenState, players: Sequence[str]) -> Page:
    holder = "?" if state.holder is None else players[state.holder]
    passed = [(players[seat], "passed") for seat in sorted(state.round.passed)]
    rows = (("Direction tile", holder), ("Play goes", direction(state)), *passed)
    return Page(f"Round {state.ledger.round}", (Rows(rows),), key="round")


def _spots(state: DenState) -> Page:
    """A guided game hears of the Witch, who scores, but not of the Power tiles."""
    taken = [treasure.title() for treasure in Treasure if treasure in state.round.witch]
    witch = Text(f"Witch has: {', '.join(taken) or 'nothing'}")
    if state.guided:
        return Page("Spots taken", (witch,), key="spots")
    powers = state.round.powers
    tiles = [Text(tile.label) for power in powers if (tile := power.power_tile)]
    count = Text(f"Power tiles: {len(powers)} of {POWER_SPOTS}")
    return Page("Spots taken", (witch, count, *tiles), key="spots")


def _fences(state: DenState, viewer: Viewer, players: Sequence[str]) -> list[Page]:
    pages = []
    if shown := [sale for sale in state.sales if sale.type and state.face_up(sale.round)]:
        rows = tuple((players[sale.seat], str(sale.type).title()) for sale in shown)
        pages.append(Page("Fences face up", (Rows(rows),), key="fences.face-up"))
    if viewer is not None:
        counts = [(kind.plural, state.fences(viewer, kind)) for kind in FenceType]
        own = tuple((kind, str(count)) for kind, count in counts if count)
        pages.append(
            Page("Your Fences", (Rows(own) if own else Text("None yet"),), key="fences.own")
        )
    return pages


def limits(players: int) -> Page:
    rows = (
        ("Your Treasures", Phrase(f"at most {MOST_TREASURES}", short=f"max {MOST_TREASURES}")),
        ("Your Thieves", Phrase(f"at most {MOST_THIEVES}", short=f"max {MOST_THIEVES}")),
        (
            "Supply: Treasures",
            Phrase(f"{treasure_supply(players)} of each", short=f"5 x {treasure_supply(players)}"),
        ),
        ("Supply: Thieves", str(thief_supply(players))),
    )
    return Page("Limits and supply", (Rows(rows),), key="limits")
