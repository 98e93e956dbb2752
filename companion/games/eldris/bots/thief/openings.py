"""The ways to begin a turn: with an ability, a reset, or neither."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from companion.engine.frozen import evolve
from companion.engine.moves import Move
from companion.games.eldris import moves
from companion.games.eldris.components.cards import CARDS, KIN, Card, Trait, trait_of, without
from companion.games.eldris.components.square import ORTHOGONAL, Layout
from companion.games.eldris.rules import square as moving
from companion.games.eldris.rules.dealt import clues, legal
from companion.games.eldris.state.dealt import DealtState

# What each is worth beyond what a search can see, in half-coins.
SIGIL = 0.45
_LOOKS = {"int": 0.7, "cha": 0.1}


@dataclass(frozen=True)
class Opening:
    square: Layout
    cutpurse: Card
    targets: tuple[Card, ...]
    cover: frozenset[Card]
    """The other cards that the table takes for suspects of this Cutpurse."""
    move: Move | None = None
    ability: Trait | None = None
    """The doubles that it needs."""
    diagonals: bool = False
    bonus: float = 0


def as_it_stands(state: DealtState) -> Opening:
    cutpurse = state.hand.cutpurse
    assert cutpurse
    cover = clues.suspects(state)[state.seat] - {cutpurse}
    diagonals = "str" in state.throw.abilities
    return Opening(state.square, cutpurse, state.targets(state.seat), cover, diagonals=diagonals)


def in_guise(state: DealtState, card: Card) -> Opening:
    """With this card of the hand freshly chosen as the Cutpurse."""
    targets = state.display if state.shadows else without(state.hand.cards, card)
    return Opening(state.square, card, targets, frozenset(CARDS).difference(state.dark, [card]))


def openings(state: DealtState, known: Collection[Trait], watched: Sequence[Card]) -> list[Opening]:
    """With the `known` abilities. Besides its own cards, only the `watched` are worth moving."""
    plain = as_it_stands(state)
    if drawn := state.drawn:
        targets = (drawn, *plain.targets)
        return [
            evolve(plain, targets=without(targets, old), move=moves.Intelligence(drawn, old))
            for old in targets
        ]
    usable = [trait for trait in legal.usable_abilities(state) if trait in known]
    # These leave the Square as it is, so only the best of them is worth a search.
    quiet: list[tuple[float, Move]] = [(SIGIL, moves.Reset())] if legal.may_reset(state) else []
    quiet += [(_LOOKS[trait], legal.uses(state, trait)[0]) for trait in usable if trait in _LOOKS]
    found = [plain] if plain.diagonals or not quiet else []
    if quiet:
        bonus, move = max(quiet, key=lambda option: option[0])
        found.append(evolve(plain, move=move, diagonals=False, bonus=bonus))
    cards = [plain.cutpurse, *plain.targets, *watched]
    for trait in usable:
        found += changes(state, trait, cards)
    return found


def changes(state: DealtState, ability: Trait, cards: Sequence[Card] = ()) -> Iterator[Opening]:
    """The uses of an ability that change the Cutpurse, or move one of these cards."""
    plain, square = evolve(as_it_stands(state), ability=ability, diagonals=False), state.square
    if ability == "con" and state.hand.others:
        for card in state.hand.cards:
            yield evolve(in_guise(state, card), move=moves.Constitution(card), ability=ability)
    for card in cards if ability == "wis" else ():
        for kin in without(KIN[trait_of(card)], card):
            swap = moves.Wisdom(square.index(card), square.index(kin))
            yield evolve(plain, square=moving.wisdom(square, swap), move=swap)
    for start in map(square.index, cards if ability == "dex" else ()):
        walks = {
            to if then is None else then: moves.Dexterity(start, to, then)
            for to in ORTHOGONAL[start]
            for then in (None, *ORTHOGONAL[to])
            if then != start
        }
        for walk in walks.values():
            yield evolve(plain, square=moving.dexterity(square, walk), move=walk)
