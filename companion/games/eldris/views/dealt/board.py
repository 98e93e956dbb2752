"""The Square, the hands and the standings, as one viewer knows them."""

from collections.abc import Collection, Sequence

from companion.engine.frozen import evolve
from companion.engine.moves import HIDDEN
from companion.engine.phrase import Phrase, joined
from companion.engine.views import Board, Look, Page, Part, Rows, Text, Viewer
from companion.games.eldris.components.cards import Card
from companion.games.eldris.components.square import COINS, LOOT, place_of
from companion.games.eldris.rules.dealt import clues
from companion.games.eldris.state.dealt import DealtState
from companion.games.eldris.views.cast import Cast
from companion.games.eldris.views.dice import dice_part

FEW = 8
"""The most suspects that a theft can leave. More mean that nothing much is known."""
_LEGEND = {Look.HERO: "Your Cutpurse", Look.GOAL: "Target", Look.SUSPECT: "Suspect"}


def board(
    state: DealtState,
    cast: Cast,
    players: Sequence[str],
    viewer: Viewer = None,
    lit: Collection[Card] = (),
    suspects_of: int | None = None,
) -> Board:
    """Unless some cards are `lit`, it picks out those that the others have just moved."""
    looks: dict[Card | None, Look] = {}
    movers = _movers(state, viewer) if not state.slips else {}
    notes: dict[Card | None, str] = {card: f"{players[s]} moved" for card, s in movers.items()}
    if suspects_of is not None and len(few := clues.suspects(state)[suspects_of]) <= FEW:
        looks |= dict.fromkeys(few, Look.SUSPECT)
    for card in state.display if viewer is None else state.targets(viewer):
        looks[card], notes[card] = Look.GOAL, COINS.show(LOOT[place_of(state.square.index(card))])
    if viewer is not None:
        hand = state.hands[viewer]
        looks[hand.cutpurse] = Look.HERO
        if state.shadows and hand.cutpurse:
            notes |= dict.fromkeys(hand.others, "Shadow")
    notes[state.top] = "Top of deck"
    drawn = cast.on(state.square).map(looks, state.dark, lit or movers, notes)
    return evolve(drawn, legend=_LEGEND)


def _movers(state: DealtState, viewer: Viewer) -> dict[Card, int]:
    """Who moved each card since this viewer's last turn. For the table, in the last turn."""
    movers: dict[Card, int] = {}
    for turn in reversed(state.turns[-1 if viewer is None else -len(state.hands) :]):
        if turn.seat == viewer:
            break
        movers = dict.fromkeys(turn.moved, turn.seat) | movers
    return movers


def status(state: DealtState, players: Sequence[str]) -> str:
    """The OLED sets the player's haul against the richest other's."""
    ledger, seat = state.ledger, state.seat
    haul = COINS.show(ledger.scores[seat])
    best = COINS.show(max(score for other, score in enumerate(ledger.scores) if other != seat))
    return Phrase(
        f"Round {ledger.round}: {players[seat]}'s turn",
        short=f"R{ledger.round} {players[seat]} {haul} v {best}",
    )


def hand(state: DealtState, cast: Cast, seat: int) -> Page | None:
    own, cast = state.hands[seat], cast.on(state.square)
    if not own.cards:
        return None
    rows = [("Cutpurse", cast.name(own.cutpurse))] if own.cutpurse else []
    role = "Card" if not own.cutpurse else "Shadow" if state.shadows else "Target"
    rows += [(role, cast.name(card)) for card in own.others]
    if state.top and state.top != HIDDEN:
        rows.append((Phrase("Top of the deck", short="Deck"), cast.name(state.top)))
    return Page("Your cards", (Rows(tuple(rows)),), key="hand")


def panels(state: DealtState, cast: Cast, players: Sequence[str], viewer: Viewer) -> list[Page]:
    pages = []
    if state.square:
        pages.append(Page("The Square", (board(state, cast, players, viewer),), key="square"))
    if viewer is not None and (own := hand(state, cast, viewer)):
        pages.append(own)
    if state.throw.faces:
        pages.append(Page("Slip Dice", (dice_part(state.throw.faces),), key="dice"))
    rows = tuple((name, _standing(state, seat)) for seat, name in enumerate(players))
    deck = Text(f"Cards in the deck: {state.deck_size}")
    return [*pages, Page("Thieves", (Rows(rows), deck), key="thieves")]


def _standing(state: DealtState, seat: int) -> str:
    if seat not in state.standing:
        return "out"
    thief = state.thieves[seat]
    sigil = "Sigil" if thief.sigil else Phrase("Sigil spent", short="spent")
    return joined("Shadow, ", sigil) if state.shadows and thief.revealed else sigil


def deductions(state: DealtState, cast: Cast, players: Sequence[str]) -> list[Page]:
    """A page for each thief who has been narrowed down, and one for all the others."""
    pages, unknown, cast = [], [], cast.on(state.square)
    for seat, cards in clues.suspects(state).items():
        if len(cards) > FEW:
            unknown.append(players[seat])
            continue
        title = f"{players[seat]} is" + (f" one of {len(cards)}" if len(cards) > 1 else "")
        names = Text(cast.line("{}", *filter(cards.__contains__, state.square), room=50))
        parts: tuple[Part, ...] = (names, board(state, cast, players, None, cards, seat))
        pages.append(Page(title, parts, key="suspects"))
    if unknown or not pages:
        text = f"{', '.join(unknown) or 'Any thief'} could still be almost anyone."
        pages.append(Page("No clues yet", (Text(text),), key="suspects.none"))
    return pages


def unmasked(state: DealtState, cast: Cast, players: Sequence[str]) -> Page:
    def cutpurse(seat: int) -> str:
        if card := state.hands[seat].cutpurse:
            return cast.on(state.square).name(card)
        return "Revealed" if state.thieves[seat].revealed else "not chosen"

    rows = tuple((name, cutpurse(seat)) for seat, name in enumerate(players))
    more = Text(Phrase("The menu has a review of every secret.", short="The menu has a review."))
    return Page("The Cutpurses were", (Rows(rows), more), key="result.cutpurses")
