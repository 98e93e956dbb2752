"""The Slip Phase: the dice, the Sigil, an ability and the three slips."""

from companion.engine.errors import Illegal, require
from companion.engine.frozen import evolve
from companion.engine.moves import Move
from companion.games.eldris import moves
from companion.games.eldris.components.cards import Trait, without
from companion.games.eldris.rules import square
from companion.games.eldris.rules.dealt import clues, dealing
from companion.games.eldris.rules.dealt.checks import before_slips, check_top, during
from companion.games.eldris.rules.square import check_reroll
from companion.games.eldris.state.dealt import DealtState, Phase

_EXAMPLES = {"dex": "A B", "wis": "A B", "int": "NEW OLD", "cha": "CARD", "con": "CARD"}


def roll(state: DealtState, move: moves.RollDice) -> DealtState:
    during(state, Phase.ROLL)
    return evolve(state, throw=state.throw.roll(move.faces))


def sigil(state: DealtState, move: moves.Sigil) -> DealtState:
    before_slips(state)
    throw = state.throw.reroll(move.faces, state.sigil)
    return evolve(state, throw=throw, rerolled=True).with_sigil(active=False)


def reset(state: DealtState, move: moves.Reset) -> DealtState:
    before_slips(state)
    throw = state.throw.reset(state.sigil)
    return evolve(state, throw=throw, doubles=move).with_sigil(active=True)


def _use(state: DealtState, trait: Trait, seen_as: Move | None = None) -> DealtState:
    before_slips(state)
    return evolve(state, throw=state.throw.use(trait), doubles=seen_as or moves.Ability(trait))


def strength(state: DealtState, move: moves.Ability) -> DealtState:
    during(state, Phase.SLIP, Phase.NICK)
    if (trait := move.trait) != "str":
        raise Illegal(f"Say what it does: ability {trait} {_EXAMPLES[trait]}")
    state.throw.use(trait)  # Only to refuse: the throw is public, so it must not change.
    require(not state.strength, "That is no longer open this turn")
    return evolve(state, strength=True)


def dexterity(state: DealtState, move: moves.Dexterity) -> DealtState:
    return evolve(_use(state, "dex", move), square=square.dexterity(state.square, move))


def wisdom(state: DealtState, move: moves.Wisdom) -> DealtState:
    return evolve(_use(state, "wis", move), square=square.wisdom(state.square, move))


def constitution(state: DealtState, move: moves.Constitution) -> DealtState:
    state = dealing.lead_with(_use(state, "con"), move.target)
    return clues.new_guise(state, state.seat) if state.hand.others else state


def charisma(state: DealtState, move: moves.Charisma) -> DealtState:
    state = _use(state, "cha")
    check_top(state, move.card)
    state = dealing.glimpsed(state, move.card)
    return evolve(state, top=move.card, peeked=state.peeked | {state.seat})


def draw(state: DealtState, move: moves.Draw) -> DealtState:
    return evolve(dealing.take_top(_use(state, "int"), move.card), drawn=move.card)


def intelligence(state: DealtState, move: moves.Intelligence) -> DealtState:
    if not state.drawn:
        state = draw(state, moves.Draw(move.new))
    require(move.new == state.drawn, "That is not the card that was drawn")
    targets = (*state.targets(state.seat), move.new)
    require(move.old in targets, "The card that goes back has to be a Target, or the new one")
    state = dealing.with_targets(evolve(state, drawn=None), without(targets, move.old))
    return dealing.shuffle_back(state, move.old)


def slip(state: DealtState, move: moves.Slip) -> DealtState:
    during(state, Phase.SLIP)
    layout, die = square.slip(state.square, state.unspent, move)
    return evolve(state, square=layout, slips=(*state.slips, move), spent=(*state.spent, die))


# A player has to commit to these before chance shows the result.


def reroll(state: DealtState, move: moves.Reroll) -> DealtState:
    sigil(state, moves.Sigil(state.throw.faces))  # Refuses whenever the result would be.
    check_reroll(move)
    return evolve(state, declared=move)


def look(state: DealtState, move: moves.Look) -> DealtState:
    _use(state, move.trait)
    require(state.deck, "The deck is empty")
    return evolve(state, declared=move)
