"""The player's part of a round: the dice, an ability, the slips, the Wagers and the unmasking."""

from companion.engine.errors import Illegal, require
from companion.engine.frozen import evolve
from companion.games.eldris import moves
from companion.games.eldris.components.cards import TRAITS, Trait, trait_of, without
from companion.games.eldris.rules import square
from companion.games.eldris.rules.solo import dealing, nick
from companion.games.eldris.rules.solo.checks import (
    after_slips,
    before_slips,
    check_marked,
    check_target,
    during,
    that,
)
from companion.games.eldris.state.solo import PLAYER, STAKE, Phase, SoloState

FOR_A_GROUP = "That line is for two to six players, not for the solo game"
_NO_SIGIL = "This game is played without a Sigil"
_EXAMPLES = {"dex": "a1 b1", "wis": "a1 f4", "int": "str1 dex2", "cha": "str1"}


def roll(state: SoloState, move: moves.RollDice) -> SoloState:
    require(not move.by, FOR_A_GROUP)
    during(state, Phase.ROLL, Phase.SLIP)
    return evolve(state, throw=state.throw.roll(move.faces))


def sigil(state: SoloState, move: moves.Sigil) -> SoloState:
    require(state.house.sigil, _NO_SIGIL)
    during(state, Phase.SLIP)
    return evolve(state, throw=state.throw.reroll(move.faces, state.sigil), sigil=False)


def reset(state: SoloState, move: moves.Reset) -> SoloState:
    require(state.house.sigil, _NO_SIGIL)
    before_slips(state)
    return evolve(state, throw=state.throw.reset(state.sigil), sigil=True)


def use(state: SoloState, trait: Trait) -> SoloState:
    """Spend the doubles on an ability."""
    if trait == "str":  # The one ability that can wait until the cards have moved.
        during(state, Phase.SLIP, Phase.WAGER)
    else:
        before_slips(state)
    return evolve(state, throw=state.throw.use(trait))


def ability(state: SoloState, move: moves.Ability) -> SoloState:
    trait = move.trait
    state = use(state, trait)
    moves_cards = trait in ("dex", "wis") and state.full
    if moves_cards or (trait in ("int", "cha") and state.follows_cards):
        raise Illegal(f"Say what it does, as in: ability {trait} {_EXAMPLES[trait]}")
    return evolve(state, strength=trait == "str")


def dexterity(state: SoloState, move: moves.Dexterity) -> SoloState:
    return evolve(use(state, "dex"), square=square.dexterity(state.square, move))


def wisdom(state: SoloState, move: moves.Wisdom) -> SoloState:
    return evolve(use(state, "wis"), square=square.wisdom(state.square, move))


def charisma(state: SoloState, move: moves.Charisma) -> SoloState:
    state = use(state, "cha")
    dealing.check_top(state, move.card)
    return evolve(dealing.clear(state, move.card), top=move.card)


def draw(state: SoloState, move: moves.Draw) -> SoloState:
    state, card = use(state, "int"), move.card
    dealing.check_top(state, card)
    unseen = without(state.unseen, card)
    return evolve(dealing.clear(state, card), drawn=card, unseen=unseen, top=None)


def intelligence(state: SoloState, move: moves.Intelligence) -> SoloState:
    if not state.drawn:
        state = draw(state, moves.Draw(move.new))
    if move.new != state.drawn:
        raise Illegal(f"{that(move.new)} is not the card that was drawn")
    display = (*state.targets, move.new)
    if move.old not in display:
        raise Illegal(f"{that(move.old)} is not in the Display")
    state = evolve(state, targets=without(display, move.old), shuffles=state.shuffles + 1)
    return dealing.shuffle_back(state, move.old)


def constitution(state: SoloState, move: moves.Constitution) -> SoloState:
    require(state.house.constitution_swaps, "In solo, Constitution has no effect")
    state = use(state, "con")
    check_target(state, move.target)
    assert state.cutpurse
    targets = tuple(state.cutpurse if card == move.target else card for card in state.targets)
    return evolve(state, cutpurse=move.target, targets=targets)


def slip(state: SoloState, move: moves.Slip) -> SoloState:
    during(state, Phase.SLIP)
    layout, die = square.slip(state.square, state.unspent, move)
    throw = evolve(state.throw, fresh=False) if state.throw.fresh else state.throw
    return evolve(state, square=layout, throw=throw, slipped=(*state.slipped, die))


def wager(state: SoloState, move: moves.Wager) -> SoloState:
    card = move.card
    after_slips(state)
    check_marked(state, card)
    if card not in state.within_wager:
        raise Illegal(f"{that(card)} is not next to your Cutpurse")
    if card in state.wagers:
        raise Illegal(f"{that(card)} already has a Wager")
    require(state.haul >= STAKE, "A Wager takes $1, which you do not have")
    require(state.wagers_left, "Your Cutpurse has no more neighbours to Wager on")
    return evolve(state, ledger=state.ledger.pay(PLAYER, -STAKE), wagers=(*state.wagers, card))


def unmask(state: SoloState, move: moves.Unmask) -> SoloState:
    threats = move.threats
    after_slips(state)
    assert state.stack
    for card in threats:
        check_marked(state, card)
    if tuple(map(trait_of, threats)) != state.stack.traits:
        wanted = ", then ".join(TRAITS[trait] for trait in state.stack.traits)
        raise Illegal(f"The Stack holds {wanted}")
    require(len(set(threats)) == len(threats), "The Threats are two different characters")
    if (certain := state.stack.certain) and certain not in threats:
        raise Illegal(f"The {TRAITS[trait_of(certain)]} card that Charisma showed is in this Stack")
    state = nick.unmask(state, threats)
    return nick.play_out(state) if state.full else state
