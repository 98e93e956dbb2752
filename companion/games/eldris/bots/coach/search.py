"""The best ability, slips and Wagers of a round, exactly."""

from collections.abc import Collection, Sequence
from itertools import permutations
from operator import itemgetter
from typing import NamedTuple

from companion.engine.moves import Move
from companion.games.eldris import moves
from companion.games.eldris.bots.coach.openings import Use, move_for, openings
from companion.games.eldris.bots.coach.routes import Routes, RouteTables, route_tables
from companion.games.eldris.bots.coach.sieve import Sieve
from companion.games.eldris.bots.coach.stakes import Stakes, Suspects
from companion.games.eldris.components.cards import KIN, Trait
from companion.games.eldris.components.dice import Throw
from companion.games.eldris.components.square import Spot
from companion.games.eldris.state.solo import SoloState

Faces = tuple[Trait, ...]

_SPOTS_OF = {trait: itemgetter(*kin) for trait, kin in KIN.items()}


class Plan(NamedTuple):
    moves: tuple[Move, ...]
    """Up to, but without, the unmasking."""
    value: float
    """How many dollars the player gains on the Rivals this round, on average."""


class _Best(NamedTuple):
    worth: int = -(10**6)
    routes: Routes = 0
    wagers: Suspects = 0
    ability: Trait | None = None
    uses: Sequence[Use] = ()


def best_plan(state: SoloState, *, abilities: bool = True) -> Plan:
    """From any point between the roll and the unmasking. An ability is used only if it gains."""
    offered = [t for t in state.throw.abilities if abilities and (t == "str" or not state.slipped)]
    dice, stakes = state.unspent, Stakes(state)
    best, tables = _search(state, stakes, {dice: offered})[dice], route_tables(len(dice))
    for cells, where in best.uses:
        square = tuple(sorted(where, key=where.__getitem__))
        if (slips := tables.slips(square, dice, best.routes)) is not None:
            ability = [move_for(state, best.ability, cells)] if best.ability else []
            wagers = map(moves.Wager, stakes.cards(best.wagers))
            return Plan((*ability, *slips, *wagers), stakes.dollars(best.worth))
    raise AssertionError("The search chose a route that the dice do not allow")


def values(state: SoloState, throws: Collection[Faces]) -> dict[Faces, float]:
    """What the best plan would be worth with each of these throws in place of the real one."""
    stakes = Stakes(state)
    found = _search(state, stakes, {faces: Throw(faces).abilities for faces in throws})
    return {faces: stakes.dollars(best.worth) for faces, best in found.items()}


def _search(
    state: SoloState, stakes: Stakes, offers: dict[Faces, Sequence[Trait]]
) -> dict[Faces, _Best]:
    """The dice only say which routes are allowed, so all the throws share an opening's sieve."""
    tables, best = route_tables(len(state.unspent)), dict.fromkeys(offers, _Best())
    orders = {dice: set(permutations(dice)) for dice in offers}
    movers = _Movers(tables)
    # The small abilities come first: what they find lets the sieve drop more of Dexterity.
    for ability in (None, "str", "con", "wis", "dex"):
        if not (throws := [dice for dice in offers if ability in (None, *offers[dice])]):
            continue
        traits = sorted({trait for dice in throws for trait in dice})
        for opening, uses in openings(state, ability).items():
            layouts = movers.after(uses, traits)
            allowed = [_allowed(layouts, orders[dice]) for dice in throws]
            sieve = Sieve(tables, stakes, opening, tables.every if allowed[1:] else allowed[0])
            for dice, routes in zip(throws, allowed, strict=True):
                if better := sieve.beat(best[dice].worth, routes):
                    best[dice] = _Best(*better, ability, uses)
    return best


class _Movers(dict[tuple[Spot, ...], list[Routes]]):
    """For the cards from four cells, the routes on which each slip moves one of them."""

    def __init__(self, tables: RouteTables) -> None:
        self._moved = tables.moved

    def __missing__(self, spots: tuple[Spot, ...]) -> list[Routes]:
        slips = zip(*map(self._moved.__getitem__, spots), strict=True)
        return self.setdefault(spots, [a | b | c | d for a, b, c, d in slips])

    def after(self, uses: list[Use], traits: list[Trait]) -> list[dict[Trait, list[Routes]]]:
        """The same by Trait, for each different way that the uses leave these Traits' cards."""
        ways = {tuple([_SPOTS_OF[trait](where) for trait in traits]) for _, where in uses}
        return [dict(zip(traits, map(self.__getitem__, way), strict=True)) for way in ways]


def _allowed(layouts: list[dict[Trait, list[Routes]]], orders: set[Faces]) -> Routes:
    """The routes on which each slip moves a card that matches a die of its own."""
    allowed = 0
    for movers in layouts:
        for order in orders:
            routes = movers[order[0]][0] if order else 1
            for slip in range(1, len(order)):
                routes &= movers[order[slip]][slip]
            allowed = allowed | routes if allowed else routes
    return allowed
