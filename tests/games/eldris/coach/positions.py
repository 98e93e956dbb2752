"""Positions for the coach: the recorded ones, and new ones from seeded random play."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

from pytest import approx

from companion.engine.luck import Luck
from companion.engine.match import Match
from companion.engine.moves import Adjust
from companion.engine.playable import CHANCE
from companion.engine.playout import play_out
from companion.engine.record import Record, read_record
from companion.engine.setup import Setup
from companion.games import GAMES
from companion.games.eldris import GAME, moves
from companion.games.eldris.bots.coach_search import best_plan
from companion.games.eldris.components import TRAITS
from companion.games.eldris.state import SoloPhase
from tests.games.eldris.coach import brute_force

HINTS = Path(__file__).parents[3] / "records" / "eldris-hints"
EXPECTED = json.loads((HINTS / "expected.json").read_text(encoding="utf-8"))


def recorded(name):
    return read_record((HINTS / name).read_text(encoding="utf-8"), GAMES).match


def simulated(seed, coached):
    player = GAME.simulation().players["best" if coached else "random"]
    return play_out(Match.start(GAME, Setup(("Ann",))), {0: player}, Luck(seed))


def any_next(match, luck, chance):
    """Chance's move, or the random player's."""
    rules, state = match.rules, match.state
    if rules.actor(state) is CHANCE:
        return rules.chance_move(state, luck)
    return GAME.simulation().players["random"](rules.observe(state, 0), chance)[0]


def throw(kind, chance):
    """Dice of a kind: "plain", "triples", or the Trait that is doubled."""
    if kind == "plain":
        return tuple(chance.sample(list(TRAITS), 3))
    if kind == "triples":
        return (chance.choice(list(TRAITS)),) * 3
    return (kind, chance.choice([trait for trait in TRAITS if trait != kind]), kind)


def position(seed, kind, *, house_rules=False, round_=None):
    """A game played at random up to some round's roll, often with its haul changed."""
    luck, chance = Luck(f"{seed} {kind}"), Random(f"{seed} {kind}")
    rules = GAME.rules_for(1) if house_rules else []
    terms = {rule.key: chance.choice(list(rule.choices)) for rule in rules}
    match, round_ = Match.start(GAME, Setup(("Ann",), terms=terms)), round_ or chance.randint(1, 4)
    while (state := match.state).phase is not SoloPhase.ROLL or state.ledger.round < round_:
        match = match.play(any_next(match, luck, chance))
    if change := chance.choice([0, 0, -2, -1, 1, 2, 4, 9]):
        match = match.play(Adjust(0, change))
    return match.play(moves.RollDice(throw(kind, chance)))


def expected_by_the_engine(match, made):
    """Play the moves, unmask in every possible way, and average the change in the player's lead."""
    player, rivals = match.ledger.scores
    lead = player + 2 * len(match.state.wagers) - rivals
    for move in made:
        match = match.play(move)
    ends = [match.play(moves.Unmask(cards)).ledger.scores for cards in match.state.possible_threats]
    return sum(player - rivals - lead for player, rivals in ends) / len(ends) / 2


def partway(match, chance):
    """The same round after a few more moves at random, and before the unmasking."""
    luck = Luck("partway")
    for _ in range(chance.randint(2, 5)):
        if (move := any_next(match, luck, chance)) != moves.Stand():
            match = match.play(move)
        if match.state.declared:
            match = match.play(any_next(match, luck, chance))
    return match


def agree(match):
    """The coach has the brute force's value, and the engine pays that for the coach's moves."""
    plan, record = best_plan(match.state), Record(match).text()
    assert plan.value == approx(brute_force.best_value(match.state)), record
    assert plan.value == approx(expected_by_the_engine(match, plan.moves)), record


def agree_with_itself(state):
    """A quick check on what the openings share: their merging, and the plan in hand."""
    squares = {state.square, *brute_force.after_dexterity(state.square)}
    alone = (best_plan(replace(state, square=each), abilities=False).value for each in squares)
    assert best_plan(state).value == max(alone), state
