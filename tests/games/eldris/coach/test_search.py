"""The coach against the recorded values, the brute force and the engine's own payouts."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from pytest import approx

from companion.games.eldris import moves
from companion.games.eldris.bots.coach import THROWS
from companion.games.eldris.bots.coach_search import best_plan, worth_by_throw
from companion.games.eldris.bots.routes import SWAPS, route_tables
from companion.games.eldris.components import DIAGONAL, LOOT, ORTHOGONAL, Throw, place_of, swapped
from tests.games.eldris.coach import brute_force
from tests.games.eldris.coach.positions import (
    EXPECTED,
    agree,
    agree_with_itself,
    expected_by_the_engine,
    partway,
    position,
    recorded,
)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_recorded_position_has_its_value_and_the_moves_earn_it(name):
    match = recorded(name)
    plan = best_plan(match.state)
    assert plan.value == approx(EXPECTED[name]["value"], abs=1e-6)
    assert plan.value == approx(expected_by_the_engine(match, plan.moves))


@pytest.mark.parametrize("name", ["position-201.game", "position-209.game", "position-255.game"])
def test_the_brute_force_has_the_recorded_values_too(name):
    assert brute_force.best_value(recorded(name).state) == approx(EXPECTED[name]["value"], abs=1e-6)


@pytest.mark.parametrize(
    ("kind", "count"), [("plain", 6), ("str", 14), ("con", 5), ("wis", 1), ("dex", 1)]
)
def test_new_positions_under_any_house_rules_agree_with_the_brute_force(kind, count):
    for seed in range(count):
        agree(position(seed, kind, house_rules=True))


def test_triples_agree_with_the_brute_force():
    agree(position(1, "triples", house_rules=True))


@pytest.mark.parametrize("seed", range(4))
def test_dexterity_is_worth_the_best_of_its_uses_each_searched_alone(seed):
    agree_with_itself(position(seed, "dex").state)


def test_so_does_the_middle_of_a_round():
    seen = set()
    for seed, kind in product(range(40), ("str", "int", "cha", "triples")):
        match = partway(position(seed, kind, house_rules=True), Random(seed))
        if (state := match.state).slipped or state.throw.claimed:
            agree(match)
            seen |= {len(state.unspent), "wager" * bool(state.wagers), "str" * state.strength}
    assert seen >= {0, 1, 2, 3, "wager", "str"}


def test_a_threat_that_charisma_made_certain_is_wagered_on():
    state = position(3, "plain", round_=1).state
    plans = [
        (card, best_plan(known), brute_force.best_value(known))
        for card in state.marked
        for known in [replace(state, stack=replace(state.stack, certain=card))]
    ]
    assert all(plan.value == approx(value) for _, plan, value in plans)
    assert any(moves.Wager(card) in plan.moves for card, plan, _ in plans)


def test_the_last_round_may_have_one_threat():
    for seed in range(5):
        state = position(seed, "str", round_=4).state
        state = replace(state, stack=replace(state.stack, traits=state.stack.traits[:1]))
        assert best_plan(state).value == approx(brute_force.best_value(state))


def test_an_ability_is_used_only_if_it_gains():
    used = set()
    for seed in range(20):
        state = position(seed, "str").state
        best, plain = best_plan(state), best_plan(state, abilities=False)
        used.add(moves.Ability("str") in best.moves)
        assert (moves.Ability("str") in best.moves) == (best.value > plain.value)
    assert used == {True, False}


def test_all_throws_at_once_have_the_values_that_each_has_alone():
    for seed in range(2):
        state = position(seed, "plain", house_rules=True).state
        alone = {faces: best_plan(replace(state, throw=Throw(faces))).value for faces in THROWS}
        assert worth_by_throw(state, THROWS) == alone


def after(swaps):
    square = tuple(range(24))
    for swap in swaps:
        square = swapped(square, *swap)
    return square


def test_the_routes_reach_every_square_that_three_swaps_can():
    tables = route_tables(3)
    listed = {after(tables.swaps(1 << bit)) for bit in range(tables.every.bit_length())}
    assert listed == {after(swaps) for swaps in product(SWAPS, repeat=3)}


def test_the_tables_say_where_a_route_leaves_the_cards():
    tables, chance = route_tables(3), Random(0)
    for bit in chance.sample(range(tables.every.bit_length()), 40):
        end = after(tables.swaps(1 << bit)).index
        for one, other in product(range(24), repeat=2):
            assert tables.beside[one][other] >> bit & 1 == (end(other) in ORTHOGONAL[end(one)])
            assert tables.across[one][other] >> bit & 1 == (end(other) in DIAGONAL[end(one)])
        for one in range(24):
            assert [n for n, on in tables.loot[one] if on >> bit & 1] == [LOOT[place_of(end(one))]]
