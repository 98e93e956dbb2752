"""The companion's Townsfolk deck and dice: pure functions of the game's luck and what was seen.

The cards not yet seen are put in the order of the current shuffle, which they keep as others
leave. So playing a round again after an undo meets the same cards, and a game imported from a
record draws on from whatever its record leaves possible.

Intelligence starts a new shuffle. So does dealing a Foes' Stack, which nobody can tell from a real
deck, and which keeps later draws independent of the way that the Threats were picked.
"""

from collections.abc import Iterable
from functools import lru_cache

from companion.engine.luck import Luck
from companion.engine.moves import Move
from companion.games.eldris import moves
from companion.games.eldris.components.cards import Card, trait_of
from companion.games.eldris.components.dice import SLIP_DICE, rerolled
from companion.games.eldris.rules.square import deal_square, roll_faces
from companion.games.eldris.state.solo import DISPLAY, THREATS, Phase, SoloState


class _Shuffle(dict[Card, int]):
    """How deep each card lies. A shuffle serves several draws, so each card is hashed only once."""

    def __init__(self, luck: Luck, number: int) -> None:
        self._luck, self._number = luck, number

    def __missing__(self, card: Card) -> int:
        depth = self[card] = self._luck.number("deck", self._number, card)
        return depth


_shuffle = lru_cache(maxsize=4)(_Shuffle)


def _in_order(cards: Iterable[Card], luck: Luck, shuffle: int) -> list[Card]:
    return sorted(cards, key=_shuffle(luck, shuffle).__getitem__)


def threats(state: SoloState, luck: Luck) -> tuple[Card, ...]:
    """The hidden Threats: of all that are possible, those that lay highest when they were dealt."""
    if not state.stack:
        return ()
    return next(state.stack.ways(_in_order(state.marked, luck, state.stack.shuffle)))


def deck(state: SoloState, luck: Luck) -> list[Card]:
    """From the top down."""
    cards = _in_order(state.unseen, luck, state.shuffles)
    for card in threats(state, luck):
        cards.remove(card)
    if state.top:
        cards.sort(key=lambda card: card != state.top)
    return cards


def top_card(state: SoloState, luck: Luck) -> Card:
    return state.top or deck(state, luck)[0]


def deal_foes(state: SoloState, luck: Luck) -> moves.Foes:
    rival, *hidden = deck(state, luck)[: 1 + THREATS]
    return moves.Foes(rival, tuple(map(trait_of, hidden)))


def chance_move(state: SoloState, luck: Luck) -> Move:
    """What the dice or the deck do next in a full game. They match a person's with that luck."""
    if state.declared:
        return _result(state, luck)
    match state.phase:
        case Phase.TARGETS:
            return moves.Target(top_card(state, luck))
        case Phase.FOES:
            return deal_foes(state, luck)
        case Phase.ROLL:
            return moves.RollDice(roll_faces(luck, SLIP_DICE, "slip", state.ledger.round))
        case Phase.SQUARE:
            return deal_square(luck)
    # The three cards on offer are in no state, so no bot can pick its Cutpurse: chance does.
    return moves.Cutpurse(deck(state, luck)[luck.number("cutpurse") % DISPLAY])


def _result(state: SoloState, luck: Luck) -> Move:
    match state.declared:
        case moves.Stand():
            return moves.Unmask(threats(state, luck))
        case moves.Reroll(dice):
            new = roll_faces(luck, len(dice), "sigil", state.ledger.round)
            return moves.Sigil(rerolled(state.throw.faces, dice, new))
        case moves.Look("cha"):
            return moves.Charisma(top_card(state, luck))
    return moves.Draw(top_card(state, luck))
