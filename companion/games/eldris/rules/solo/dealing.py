"""The opening of a round, and every card that leaves the Townsfolk deck or goes back."""

from companion.engine.errors import Illegal, require
from companion.engine.frozen import evolve
from companion.games.eldris import moves
from companion.games.eldris.components.cards import (
    CARDS,
    TRAITS,
    Card,
    trait_of,
    without,
)
from companion.games.eldris.rules.solo.checks import check_unseen, during, that
from companion.games.eldris.rules.square import lay_out
from companion.games.eldris.state.solo import THREATS, Phase, SoloState, Stack


def square(state: SoloState, move: moves.Square) -> SoloState:
    require(state.phase is Phase.SQUARE, "The Square is already laid out")
    return evolve(state, square=lay_out(move.cards))


def unnamed(state: SoloState, move: moves.Unnamed) -> SoloState:
    during(state, Phase.CUTPURSE)
    require(state.house.cardboard, "A Square is entered by Trait only with the cardboard deck")
    return evolve(state, unnamed=state.unnamed.union(move.cards))


def cutpurse(state: SoloState, move: moves.Cutpurse) -> SoloState:
    during(state, Phase.CUTPURSE)
    unseen = without(state.unseen, move.card)
    return evolve(state, cutpurse=move.card, unseen=unseen, rejoined=False)


def target(state: SoloState, move: moves.Target) -> SoloState:
    during(state, Phase.TARGETS)
    check_top(state, move.card)
    targets, unseen = (*state.targets, move.card), without(state.unseen, move.card)
    return evolve(state, targets=targets, unseen=unseen, top=None, rejoined=False)


def foes(state: SoloState, move: moves.Foes) -> SoloState:
    rival, traits = move.rival, move.traits
    during(state, Phase.FOES)
    check_unseen(state, rival, "cannot be in the deck")
    if state.deck_size > THREATS:
        require(len(traits) == THREATS, "Give the Traits of both Threats")
    else:
        require(len(traits) == 1, "The deck has only two cards, so there is one Threat")
    beneath = None if state.top == rival else state.top
    if beneath and trait_of(beneath) not in traits:
        raise Illegal(f"The {TRAITS[trait_of(beneath)]} card that Charisma showed is in this Stack")
    unseen = without(state.unseen, rival)
    left = list(map(trait_of, unseen))
    for trait in traits:
        if left.count(trait) < traits.count(trait):
            raise Illegal(f"The deck has too few {TRAITS[trait]} cards left")
    return evolve(
        state,
        rivals=(*state.rivals, rival),
        unseen=unseen,
        stack=Stack(traits, state.shuffles, certain=beneath),
        shuffles=state.shuffles + 1,
        top=None,
        rejoined=False,
    )


def check_top(state: SoloState, card: Card) -> None:
    """Refuse a card that cannot be the next one off the deck."""
    require(state.deck_size, "The deck is empty")
    check_unseen(state, card, "cannot be in the deck")
    if state.top and state.top != card:
        raise Illegal("Charisma showed another card on top of the deck")
    if state.stack and not state.top and state.is_surely_a_threat(card):
        raise Illegal(f"{that(card)} has to be one of the Threats")


def clear(state: SoloState, card: Card) -> SoloState:
    """A card that was seen in the deck is not in this round's Stack."""
    if not state.stack:
        return state
    return evolve(state, stack=evolve(state.stack, cleared=state.stack.cleared | {card}))


def shuffle_back(state: SoloState, card: Card) -> SoloState:
    unseen = tuple(sorted((*state.unseen, card), key=CARDS.index))
    return clear(evolve(state, unseen=unseen, drawn=None), card)
