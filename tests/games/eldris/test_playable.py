"""What bots are offered in the solo game, and the decisions that they declare."""

from itertools import product
from random import Random

import pytest

from companion.engine.errors import Illegal, Refusal
from companion.engine.luck import Luck
from companion.engine.playable import CHANCE
from companion.games.eldris import moves
from companion.games.eldris.components import CARDS, ORTHOGONAL, REROLLS, TRAITS
from tests.games.eldris.coach.positions import any_next, position
from tests.games.eldris.tables import IDLE, TRIPLES, ask, dealt, play

PAIRS = list(product(range(len(CARDS)), repeat=2))
DECISIONS = [
    *(kind(*pair) for kind in (moves.Slip, moves.Wisdom, moves.Dexterity) for pair in PAIRS),
    *(moves.Dexterity(a, b, c) for a, b in PAIRS if b in ORTHOGONAL[a] for c in ORTHOGONAL[b]),
    *(kind(card) for kind in (moves.Wager, moves.Constitution) for card in CARDS),
    *map(moves.Ability, TRAITS),
    *map(moves.Reroll, REROLLS),
    *(moves.Peek("int"), moves.Peek("cha"), moves.Reset(), moves.Stand()),
]


def accepted(match, move):
    try:
        match.rules.apply(match.state, move)
    except Illegal:
        return False
    return True


@pytest.mark.parametrize("kind", ["plain", "triples", *TRAITS])
def test_the_moves_listed_are_exactly_those_that_the_rules_accept(kind):
    for seed in range(3):
        match, chance = position(seed, kind, house_rules=True), Random(seed)
        while match.state.throw.faces:
            state = match.state
            if match.rules.actor(state) is not CHANCE:
                put_back = [moves.Intelligence(state.drawn, old) for old in CARDS if state.drawn]
                allowed = [move for move in DECISIONS + put_back if accepted(match, move)]
                listed = match.rules.legal_moves(state)
                assert set(listed) == set(allowed) and len(listed) == len(allowed)
            out = {state.cutpurse, state.drawn, *state.targets, *state.rivals, *state.dark}
            assert state.unseen == tuple(card for card in CARDS if card not in out)
            match = match.play(any_next(match, Luck(kind), chance))


@pytest.mark.parametrize(
    ("before", "declared", "labels"),
    [
        ("roll str dex con", "reroll 1 3", ("Sigil", "Strength", "Constitution", "Reroll 2")),
        ("roll int int con", "look int", ("Intelligence",)),
        ("roll cha cha con", "look cha", ("Charisma",)),
        (f"{TRIPLES}; {IDLE}", "stand", ("Unmask",)),
    ],
)
def test_a_bot_meets_the_same_result_as_a_person_who_decides_the_same(before, declared, labels):
    match = play(dealt(), before)
    waiting = play(match, declared)
    assert match.codec.write(waiting.last.move) == declared
    assert match.rules.actor(waiting.state) is CHANCE
    for seed in "abcd":
        result = match.rules.chance_move(waiting.state, Luck(seed))
        assert result == ask(waiting, seed=seed).outcome
        assert ask(match, *labels, seed=seed).outcome in (result, waiting.last.move)
        assert waiting.play(result).state == match.play(result).state


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("roll str dex con; reroll", "one, two or three"),
        ("roll str dex con; reroll 1 1", "different dice"),
        ("roll str dex con; reroll 4", "4"),
        ("roll str dex con; reroll 1; sigil str wis con", "not rerolled"),
        ("roll str dex con; reroll 1; slip a1 b1", "a sigil line"),
        ("roll str dex con; sigil str dex con; reroll 1", "Sigil is spent"),
        ("roll str dex con; look int", "doubles"),
        (f"{TRIPLES}; look int; ability cha cha1", "Intelligence has to"),
        (f"{TRIPLES}; look cha; draw cha1", "Charisma has to"),
        (f"{TRIPLES}; look cha; track guide", "between rounds"),
        (f"{TRIPLES}; stand", "every die"),
        (f"{TRIPLES}; {IDLE}; stand; wager dex4", "have to be unmasked"),
    ],
)
def test_a_decision_cannot_be_taken_back_or_made_out_of_turn(lines, reason):
    *before, last = lines.split(";")
    match = play(dealt(), *before)
    with pytest.raises(Refusal, match=reason):
        play(match, last)


def test_a_rejoin_returns_a_drawn_card_to_the_deck_and_drops_a_decision():
    assert "cha1" in play(dealt(), TRIPLES, "draw cha1; rejoin 1 0").state.unseen
    assert play(dealt(), TRIPLES, "look int; rejoin 1 0; gone").state.declared is None
