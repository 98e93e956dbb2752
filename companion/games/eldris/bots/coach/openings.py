"""The ways to begin a round: with no ability, or with each use of one that changes the Nick."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from companion.engine.moves import Move
from companion.games.eldris import moves
from companion.games.eldris.components.cards import KIN, Card, Trait
from companion.games.eldris.components.square import ORTHOGONAL, Spot
from companion.games.eldris.state.solo import SoloState

Where = dict[Card, Spot]
Use = tuple[tuple[Spot, ...], Where]
"""The cells that an ability's line names, and where it leaves each card."""


class Opening(NamedTuple):
    """Where the cards that count stand before the slips."""

    cutpurse: Spot
    targets: frozenset[Spot]
    rivals: frozenset[Spot]
    suspects: tuple[Spot, ...]
    strength: bool


def openings(state: SoloState, ability: Trait | None) -> dict[Opening, list[Use]]:
    """Uses that differ only in the bystanders, or in which Rival is which, share an opening."""
    assert state.cutpurse
    found: dict[Opening, list[Use]] = {}
    suspects, strength = state.marked, state.strength or ability == "str"
    for use in _uses(state, ability):
        cells, spot = use[0], use[1].__getitem__
        cutpurse, targets = spot(state.cutpurse), frozenset(map(spot, state.targets))
        if ability == "con":
            cutpurse, targets = cells[0], targets ^ {cutpurse, cells[0]}
        rivals = frozenset(map(spot, state.rivals))
        opening = Opening(cutpurse, targets, rivals, tuple(map(spot, suspects)), strength)
        found.setdefault(opening, []).append(use)
    return found


def _uses(state: SoloState, ability: Trait | None) -> Iterator[Use]:
    square = state.square
    where = {card: spot for spot, card in enumerate(square)}
    if ability in (None, "str"):
        yield (), where
    elif ability == "con" and state.house.constitution_swaps:
        for target in state.targets:
            yield (where[target],), where
    elif ability == "wis":
        for kin in KIN.values():
            for one, other in combinations(kin, 2):
                yield (where[one], where[other]), {**where, one: where[other], other: where[one]}
    elif ability == "dex":
        steps = [(start, to) for start, around in enumerate(ORTHOGONAL) for to in around]
        for a, b in steps:
            if a < b:
                yield (a, b), {**where, square[a]: b, square[b]: a}
        for a, b in steps:
            for c in ORTHOGONAL[b]:
                if c != a:
                    yield (a, b, c), {**where, square[a]: c, square[b]: a, square[c]: b}


def move_for(state: SoloState, ability: Trait, cells: tuple[Spot, ...]) -> Move:
    if ability == "con":
        return moves.Constitution(state.square[cells[0]])
    if ability == "str":
        return moves.Ability(ability)
    return moves.Dexterity(*cells) if ability == "dex" else moves.Wisdom(*cells)
