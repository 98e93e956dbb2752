"""Who a bot thinks each other Cutpurse is, from what its own seat has seen."""

from functools import lru_cache

from companion.games.eldris import moves
from companion.games.eldris.bots.coach.routes import route_tables
from companion.games.eldris.bots.thief.dice import Movers
from companion.games.eldris.components.cards import CARDS, Card
from companion.games.eldris.components.dice import SLIP_DICE
from companion.games.eldris.components.square import LOOT, place_of
from companion.games.eldris.rules.dealt import clues
from companion.games.eldris.state.dealt import DealtState, Turn

Belief = dict[Card, float]
"""The chance that each card is the Cutpurse, the likeliest first."""
Beliefs = dict[int, Belief]

_LOOKS_AT = (60, 2000)
"""How many routes a player is supposed to compare: a few, or nearly all."""
_BLUFF = 0.06
"""Slips may be a decoy, so they leave a suspect at least this share of the best one's weight."""
_PICKED_UP = 2.0
"""What it says for a card that it was moved by an ability, or on a turn that ended in a pass."""
_KEPT = 0.35
"""The chance that Constitution kept the same Cutpurse."""


def last_theft(state: DealtState, seat: int) -> Beliefs:
    """All that came before a player's latest theft or Reveal is forgotten."""
    beliefs, gone = {}, {*state.dark, *state.display, *state.hands[seat].cards}
    for rival in clues.suspects(state).keys() - {seat}:
        cards = list(CARDS)
        for turn in state.turns[state.trails[rival].since :]:
            if isinstance(nick := turn.nick, moves.Pass):
                continue
            if turn.seat == rival:
                near = clues.within_reach(turn.square, nick.card, diagonals=turn.diagonals)
                cards = [turn.shown] if turn.shown else near
            elif isinstance(nick, moves.Accuse) and nick.seat == rival:
                cards = [card for card in cards if card != nick.card]
        beliefs[rival] = _shares({card: 1 for card in cards if card not in gone})
    return beliefs


def deduced(state: DealtState, seat: int) -> Beliefs:
    """Every card that is still possible is as likely as another."""
    return {r: _shares(dict.fromkeys(cards, 1)) for r, cards in _possible(state, seat).items()}


def weighed(state: DealtState, seat: int) -> Beliefs:
    """A suspect is likelier the better it explains the slips."""
    beliefs = {}
    for rival, cards in _possible(state, seat).items():
        former = state.trails[rival].former
        kept = _KEPT / (1 - _KEPT) * len(cards) / len(former)
        weights = {card: 1 + kept * (card in former) for card in cards}
        for turn in _turns_in_guise(state, rival) if len(cards) > 1 else ():
            fit = _fit(turn)
            weights = {card: weight * fit[card] for card, weight in weights.items()}
        beliefs[rival] = _shares(weights)
    return beliefs


def _possible(state: DealtState, seat: int) -> dict[int, list[Card]]:
    hand, found = state.hands[seat], {}
    for rival, cards in clues.suspects(state).items():
        if rival != seat:
            in_deck = (g.card for g in hand.glimpses if g.turns >= state.trails[rival].since)
            found[rival] = sorted(cards.difference(hand.cards, in_deck, [state.drawn]))
    return found


def _turns_in_guise(state: DealtState, seat: int) -> list[Turn]:
    return [turn for turn in state.turns[state.trails[seat].since :] if turn.seat == seat]


def _shares(weights: dict[Card, float]) -> Belief:
    total = sum(weights.values())
    return {card: weights[card] / total for card in sorted(weights, key=lambda c: -weights[c])}


@lru_cache(maxsize=64)
def _fit(turn: Turn) -> dict[Card, float]:
    """How likely this turn's slips were, if each card is the Cutpurse."""
    moved, passed = turn.moved, isinstance(turn.nick, moves.Pass)
    fit = dict.fromkeys(CARDS, 1.0) | _by_routes(turn)
    for card in set(moved if passed else moved[:-SLIP_DICE]):
        fit[card] *= _PICKED_UP
    floor = _BLUFF * max(fit.values())
    return {card: max(floor, weight) for card, weight in fit.items()}


def _by_routes(turn: Turn) -> dict[Card, float]:
    """A thief who needed just these slips explains them better than one for whom most would have
    done, and far better than one who passed over a richer theft."""
    tables, square, nick = route_tables(SLIP_DICE), turn.swaps()[-SLIP_DICE][0], turn.nick
    allowed = Movers(tables, square).allowed(turn.faces)
    if isinstance(nick, moves.Pass):
        suspects, victims, loot = list(CARDS if turn.display else ()), turn.display, 0
    else:
        suspects = clues.within_reach(turn.square, nick.card, diagonals=turn.diagonals)
        victims, loot = turn.display or (nick.card,), LOOT[place_of(turn.square.index(nick.card))]

    def meets(suspect: Card, victim: Card) -> int:
        one, other = square.index(suspect), square.index(victim)
        return tables.beside[one][other] | (tables.across[one][other] if turn.diagonals else 0)

    fit, total = {}, allowed.bit_count()
    for suspect in suspects:
        richer, as_good = 0, 0 if loot else allowed
        if isinstance(nick, moves.Accuse):
            as_good = meets(suspect, nick.card)
        else:
            for victim in victims:
                for worth, routes in tables.loot[square.index(victim)]:
                    richer |= routes & meets(suspect, victim) if worth > loot else 0
                    as_good |= routes & meets(suspect, victim) if worth == loot else 0
        better = (richer & allowed).bit_count() / total
        equal = max(1, (as_good & allowed & ~richer).bit_count()) / total
        picks = ((1 - better) ** n - max(0, 1 - better - equal) ** n for n in _LOOKS_AT)
        fit[suspect] = sum(picks) / equal / len(_LOOKS_AT)
    return fit
