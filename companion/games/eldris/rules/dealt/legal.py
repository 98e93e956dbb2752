"""What the seat that acts may do now. The dialogues and the bots both choose from these."""

from collections.abc import Sequence

from companion.engine.moves import Move
from companion.games.eldris import moves
from companion.games.eldris.components.cards import Trait
from companion.games.eldris.rules import square
from companion.games.eldris.rules.dealt.nick_phase import accusable, reach
from companion.games.eldris.state.dealt import DealtState, Nick, Phase

STRENGTH = moves.Ability("str")


def legal_moves(state: DealtState) -> list[Move]:
    """Where chance has the last word, the move is the decision alone."""
    phase = state.phase
    if phase is Phase.CUTPURSE:
        return list(map(moves.Cutpurse, state.hand.others))
    if state.drawn:
        cards = (state.drawn, *state.targets(state.seat))
        return [moves.Intelligence(state.drawn, old) for old in cards]
    found: list[Move] = [
        *(nicks(state) if phase is Phase.NICK else square.slips(state.square, state.unspent))
    ]
    if may_reroll(state):
        found += square.REROLL_MOVES
    elif may_reset(state):
        found.append(moves.Reset())
    for trait in usable_abilities(state):
        found += uses(state, trait)
    return found


def nicks(state: DealtState) -> list[Nick]:
    near = [card for card in reach(state) if card not in state.dark]
    return [
        *(moves.StealFrom(card) for card in near if card in state.targets(state.seat)),
        *(moves.Accuse(seat, card) for seat in accusable(state) for card in near),
        moves.Pass(),
    ]


def may_reroll(state: DealtState) -> bool:
    return not (state.slips or state.strength) and state.throw.may_reroll(state.sigil)


def may_reset(state: DealtState) -> bool:
    return not (state.slips or state.strength) and state.throw.may_reset(state.sigil)


def usable_abilities(state: DealtState) -> Sequence[Trait]:
    """Those that the dice offer, and that it is not too late or the deck too empty for."""
    if state.strength or not (offered := state.throw.abilities):
        return ()
    if state.slips:
        return ("str",) if "str" in offered else ()
    return [trait for trait in offered if state.deck or trait not in ("int", "cha")]


def uses(state: DealtState, trait: Trait) -> Sequence[Move]:
    match trait:
        case "str":
            return [STRENGTH]
        case "dex":
            return square.DEXTERITY_MOVES
        case "wis":
            return square.wisdom_moves(state.square)
        case "con":
            return list(map(moves.Constitution, state.hand.cards))
    return [moves.Look("int" if trait == "int" else "cha")]
