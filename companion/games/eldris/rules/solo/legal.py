"""What the player may do now. The dialogues and the bots both choose from these."""

from collections.abc import Sequence

from companion.engine.moves import Move
from companion.games.eldris import moves
from companion.games.eldris.components.cards import CARDS, Card, Trait
from companion.games.eldris.rules import square
from companion.games.eldris.state.solo import SoloState

_RESET, _STAND = moves.Reset(), moves.Stand()
_STRENGTH, _IDLE = moves.Ability("str"), moves.Ability("con")
_LOOKS = {"int": moves.Look("int"), "cha": moves.Look("cha")}
_WAGERS = {card: moves.Wager(card) for card in CARDS}


def legal_moves(state: SoloState) -> list[Move]:
    """In a full game. Where chance has the last word, the move is the decision alone."""
    if state.drawn:
        return [moves.Intelligence(state.drawn, old) for old in (state.drawn, *state.targets)]
    found: list[Move] = []
    if unspent := state.unspent:
        found += square.slips(state.square, unspent)
    else:
        found.append(_STAND)
        if state.wagers_left:
            found += [_WAGERS[card] for card in open_to_wager(state, state.marked)]
    if not state.slipped:
        if state.throw.may_reroll(state.sigil):
            found += square.REROLL_MOVES
        elif state.may_reset:
            found.append(_RESET)
    for trait in usable_abilities(state):
        found += _uses(state, trait)
    return found


def usable_abilities(state: SoloState) -> Sequence[Trait]:
    """Those that the dice offer, and that it is not too late or the deck too empty for."""
    if not (offered := state.throw.abilities):
        return ()
    if state.slipped or state.wagers:
        return ("str",) if "str" in offered else ()
    return [trait for trait in offered if trait not in _LOOKS or state.deck_size]


def open_to_wager(state: SoloState, suspects: Sequence[Card]) -> list[Card]:
    """Those of them who are within reach and have no Wager yet."""
    near = state.within_wager
    return [card for card in suspects if card in near and card not in state.wagers]


def _uses(state: SoloState, trait: Trait) -> Sequence[Move]:
    match trait:
        case "str":
            return [_STRENGTH]
        case "dex":
            return square.DEXTERITY_MOVES
        case "wis":
            return square.wisdom_moves(state.square)
        case "con" if state.house.constitution_swaps:
            return [_IDLE, *map(moves.Constitution, state.targets)]
        case "con":
            return [_IDLE]
    return [_LOOKS[trait]]
