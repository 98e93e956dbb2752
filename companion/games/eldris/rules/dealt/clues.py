"""What the whole table can deduce about each Cutpurse."""

from collections.abc import Collection

from companion.engine.frozen import evolve
from companion.games.eldris.components.cards import Card
from companion.games.eldris.components.square import Layout, neighbours
from companion.games.eldris.moves import Accuse, Pass
from companion.games.eldris.state.dealt import ANYONE, DealtState, Trail, Turn


def within_reach(square: Layout, card: Card | None, *, diagonals: bool) -> list[Card]:
    near = neighbours(square, card)
    return near + neighbours(square, card, diagonally=True) if diagonals else near


def suspects(state: DealtState) -> dict[int, frozenset[Card]]:
    """Who each Cutpurse could be, for the seats that have one."""
    found = {
        seat: trail.suspects.difference(state.dark, state.display)
        for seat, trail in enumerate(state.trails)
        if state.hands[seat].cutpurse
    }
    # A card that is surely one player's is nobody else's, which may settle another in turn.
    settled: set[int] = set()
    while known := [s for s, cards in found.items() if len(cards) == 1 and s not in settled]:
        settled.add(seat := known[0])
        found = {s: cards if s == seat else cards - found[seat] for s, cards in found.items()}
    return found


def after(state: DealtState, turn: Turn) -> DealtState:
    """Narrow the suspects by how a turn ended."""
    if isinstance(nick := turn.nick, Pass):
        return state
    trail = state.trails[turn.seat]
    if not turn.shown:
        near = within_reach(turn.square, nick.card, diagonals=turn.diagonals)
        return state.with_trail(turn.seat, evolve(trail, suspects=trail.suspects & set(near)))
    assert isinstance(nick, Accuse)
    state = cleared(cleared(state, turn.shown), nick.card, among=[nick.seat])
    shown = evolve(trail, suspects=frozenset([turn.shown]), shown=(*trail.shown, trail.guise))
    return state.with_trail(turn.seat, shown)


def cleared(state: DealtState, card: Card, among: Collection[int] | None = None) -> DealtState:
    """This card is not the Cutpurse of these seats, or of anyone."""
    trails = (
        evolve(trail, suspects=trail.suspects - {card}) if among is None or seat in among else trail
        for seat, trail in enumerate(state.trails)
    )
    return evolve(state, trails=tuple(trails))


def new_guise(state: DealtState, seat: int) -> DealtState:
    """The Cutpurse was chosen afresh, so it could be anyone again."""
    trail = state.trails[seat]
    anyone, since = ANYONE - set(state.display), len(state.turns)
    former = trail.suspects if state.throw.claimed and seat == state.seat else ANYONE
    return state.with_trail(seat, Trail(anyone, since, former, trail.guise + 1, trail.shown))
