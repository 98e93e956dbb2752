"""The Nick Phase: a theft, a Reveal or a pass, and then the end of the turn."""

from companion.engine.errors import require
from companion.engine.frozen import evolve
from companion.games.eldris import moves
from companion.games.eldris.components.cards import Card, without
from companion.games.eldris.components.dice import Throw
from companion.games.eldris.components.square import place_of
from companion.games.eldris.rules.dealt import clues, dealing
from companion.games.eldris.rules.dealt.checks import during
from companion.games.eldris.rules.group import (
    ledger_after_turn,
    pay_reveal,
    pay_theft,
)
from companion.games.eldris.state.dealt import DealtState, Nick, Phase, Turn

_NO_THROW = Throw()


def reach(state: DealtState) -> list[Card]:
    return clues.within_reach(state.square, state.hand.cutpurse, diagonals=state.strength)


def accusable(state: DealtState) -> list[int]:
    return [seat for seat, hand in enumerate(state.hands) if hand.cutpurse and seat != state.seat]


def steal(state: DealtState, move: moves.StealFrom) -> DealtState:
    during(state, Phase.NICK)
    seat, card, targets = state.seat, move.card, state.targets(state.seat)
    # One reason for both, or a refusal would say which secret was guessed.
    require(card in targets and card in reach(state), "Steal from a Target next to your Cutpurse")
    state = dealing.with_targets(_logged(state, move), without(targets, card))
    state = pay_theft(evolve(state, dark=state.dark | {card}), place_of(state.square.index(card)))
    return _end_turn(state, owed=seat if state.deck and not state.shadows else None)


def accuse(state: DealtState, move: moves.Accuse) -> DealtState:
    during(state, Phase.NICK)
    require(move.seat != state.seat, "A player cannot Reveal their own Cutpurse")
    require(move.seat in accusable(state), "That player has no Cutpurse")
    require(move.card not in state.dark, "That character has left the Square")
    require(move.card in reach(state), "Reveal a character next to your Cutpurse")
    if state.hands[move.seat].cutpurse != move.card:
        return _end_turn(_logged(state, move, shown=state.hand.cutpurse))
    state = pay_reveal(evolve(_logged(state, move), dark=state.dark | {move.card}), move.seat)
    hand = evolve(state.hands[move.seat], cutpurse=None)
    if state.shadows and hand.others:
        hand = evolve(hand, cutpurse=hand.others[0], others=())
        state = clues.new_guise(state, move.seat)
    return _end_turn(state.with_hand(move.seat, hand), owed=move.seat if hand.others else None)


def pass_(state: DealtState, move: moves.Pass) -> DealtState:
    during(state, Phase.NICK)
    return _end_turn(_logged(state, move))


def _logged(state: DealtState, nick: Nick, shown: Card | None = None) -> DealtState:
    dice = state.throw.faces, state.rerolled, state.doubles
    table = state.slips, state.square, state.display
    turn = Turn(state.seat, *dice, *table, "str" in state.throw.abilities, nick, shown)
    return evolve(clues.after(state, turn), turns=(*state.turns, turn))


def _end_turn(state: DealtState, owed: int | None = None) -> DealtState:
    ledger = ledger_after_turn(state)
    owed = None if ledger.over else owed
    state = evolve(state, ledger=ledger, owed=owed, throw=_NO_THROW, slips=(), spent=())
    return evolve(state, rerolled=False, doubles=None, strength=False)
