"""The secrets of a dealt game: what the whole table can deduce, and what each seat may know."""

from collections.abc import Collection
from functools import cache
from random import Random

from companion.engine.frozen import evolve
from companion.engine.moves import HIDDEN
from companion.engine.rules import Secret, Step
from companion.engine.views import Viewer
from companion.games.eldris import moves
from companion.games.eldris.components import CARDS, Card, Layout, neighbours
from companion.games.eldris.state import ANYONE, DealtState, Hand, Trail, Turn

# What the whole table can deduce about each Cutpurse.


def within_reach(square: Layout, card: Card | None, *, diagonals: bool) -> list[Card]:
    near = neighbours(square, card)
    return near + neighbours(square, card, diagonally=True) if diagonals else near


def public_suspects(state: DealtState) -> dict[int, frozenset[Card]]:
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


def narrow_suspects(state: DealtState, turn: Turn) -> DealtState:
    """Narrow the suspects by how a turn ended."""
    if isinstance(nick := turn.nick, moves.Pass):
        return state
    trail = state.trails[turn.seat]
    if not turn.shown:
        near = within_reach(turn.square, nick.card, diagonals=turn.diagonals)
        return state.with_trail(turn.seat, evolve(trail, suspects=trail.suspects & set(near)))
    assert isinstance(nick, moves.Accuse)
    state = rule_out(rule_out(state, turn.shown), nick.card, among=[nick.seat])
    shown = evolve(trail, suspects=frozenset([turn.shown]), shown=(*trail.shown, trail.guise))
    return state.with_trail(turn.seat, shown)


def rule_out(state: DealtState, card: Card, among: Collection[int] | None = None) -> DealtState:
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


# Who may know what, and how to fill in what a seat cannot see.


def secret(step: Step[DealtState], now: DealtState) -> Secret | None:
    seat = step.before.seat
    shown = step.after.trails[seat].guise in now.trails[seat].shown
    match step.move:
        case moves.Deal(dealt_to) if not _shadow_shown(now, dealt_to):
            return Secret((dealt_to,), ("cards",))
        case moves.Cutpurse() if not shown:
            return Secret((seat,), ("card",))
        case moves.Constitution() if not shown:
            return Secret((seat,), ("target",))
        case moves.Charisma():
            return Secret((seat,), ("card",))
        case moves.Target() | moves.Draw() if not now.shadows:
            return Secret((seat,), ("card",))
        case moves.Intelligence() if not now.shadows:
            return Secret((seat,), ("new", "old"))
        case moves.Ability():
            return Secret((seat,), whole=True)
    return None


def _shadow_shown(now: DealtState, seat: int) -> bool:
    """Then both cards of the deal have been face up."""
    trail = now.trails[seat]
    return now.shadows and bool(now.thieves[seat].revealed) and trail.guise in trail.shown


def conceal(state: DealtState, viewer: Viewer) -> DealtState:
    hands = (
        hand if seat == viewer else _face_down(bool(hand.cutpurse), len(hand.others))
        for seat, hand in enumerate(state.hands)
    )
    own_turn = viewer == state.ledger.turn
    return evolve(
        state,
        hands=tuple(hands),
        deck=(HIDDEN,) * len(state.deck),
        top=state.top and (state.top if viewer in state.peeked else HIDDEN),
        drawn=state.drawn and (state.drawn if own_turn or state.shadows else HIDDEN),
        strength=state.strength and own_turn,
    )


@cache
def _face_down(chosen: bool, others: int) -> Hand:
    return Hand(HIDDEN if chosen else None, (HIDDEN,) * others)


def determinise(seen: DealtState, rng: Random) -> DealtState:
    """Each Cutpurse is one of the table's suspects, and the other cards fall at random."""
    placed = {card for hand in seen.hands for card in hand.cards}
    placed |= {*seen.dark, *seen.display, seen.top or HIDDEN, seen.drawn or HIDDEN}
    free = [card for card in CARDS if card not in placed]
    rng.shuffle(free)
    unknown = {
        s: cards for s, cards in public_suspects(seen).items() if seen.hands[s].cutpurse == HIDDEN
    }
    cutpurses = _one_each(unknown, free)
    assert cutpurses is not None
    free = [card for card in free if card not in cutpurses.values()]
    rng.shuffle(free)

    def face_up(card: Card) -> Card:
        return free.pop() if card == HIDDEN else card

    hands = tuple(
        Hand(cutpurses.get(s, hand.cutpurse), tuple(map(face_up, hand.others)), hand.glimpses)
        for s, hand in enumerate(seen.hands)
    )
    drawn, top = (card and face_up(card) for card in (seen.drawn, seen.top))
    deck = tuple(card for card in CARDS if card in free or card == top)
    return evolve(seen, hands=hands, drawn=drawn, top=top, deck=deck)


def _one_each(among: dict[int, frozenset[Card]], free: list[Card]) -> dict[int, Card] | None:
    """A different card for each seat, the earliest in `free` that leave the others one."""
    if not among:
        return {}
    seat = min(among, key=lambda seat: len(among[seat]))
    for card in filter(among[seat].__contains__, free):
        left = {other: cards - {card} for other, cards in among.items() if other != seat}
        if (rest := _one_each(left, free)) is not None:
            return {seat: card, **rest}
    return None
