from statistics import fmean

import pytest

from companion.engine.record import Record, read_record
from companion.games import GAMES
from companion.games.crits import moves, simulation
from companion.games.crits.pieces import Level, Suit
from tests.games.crits.games import HIS_ROLL, dialogue, game, play, talk

ROLL = [2, 5, 3, 4, 6, 17]


def his_lead(level, goal, suit):
    match = game(1, f"challenge {goal}", drakor=level)
    return match.play(talk(dialogue(match), suit, ROLL)[0].outcome).state.plays[0].throw


def test_each_level_takes_its_own_die():
    assert his_lead("book", 1, "Barbarian") == (20, 17)
    assert his_lead("book", 1, "Wizard") == (6, 5)
    assert his_lead("gentle", 6, "Barbarian") == (4, 2)
    assert his_lead("sly", 6, "Barbarian") == (20, 17)
    assert his_lead("sly", 1, "Barbarian").value <= 4


def test_sly_wins_with_the_die_that_he_can_best_spare():
    match = game(1, f"challenge 6; drakor rogue {HIS_ROLL}; play rogue d4 1", drakor="sly")
    match = play(match, "play barbarian d6 2")
    move = talk(dialogue(match), [1, 1, 9, 1, 19])[0].outcome
    assert move.takes == moves.Takes(10)


def test_sly_costs_one_more_press_when_a_guided_player_leads():
    for level, answers in (("book", []), ("gentle", []), ("sly", ["4/6"])):
        lines = f"challenge 2; drakor rogue {HIS_ROLL}; won; led wizard"
        match = game(1, lines, "guide", drakor=level)
        assert talk(dialogue(match), *answers)[0].prompt.question == "Drakor's dice"


def test_the_record_decides_his_die_whatever_he_would_choose_now():
    lines = f"challenge 6; drakor barbarian {HIS_ROLL}"
    assert game(1, lines + " takes d8", drakor="sly").state.plays[0].throw == (8, 3)
    assert game(1, lines, drakor="gentle").state.plays[0].throw == (20, 17)


@pytest.mark.parametrize("skilled", [True, False])
def test_the_built_in_player_plays_a_real_hand(skilled):
    for seed in range(5):
        match = simulation.play(str(seed), Level.SLY, skilled=skilled)
        assert read_record(Record(match).text(), GAMES).match.state == match.state
        for number in (1, 2, 3):
            steps = [step for step in match.steps() if step.before.ledger.round == number]
            plays = [step for step in steps if isinstance(step.move, moves.Play)]
            cards = [step.move.suit for step in steps if isinstance(step.move, moves.Drakor)]
            void = set()
            for step in plays:
                mine = [step.move.card.suit, *(crit.suit for crit in step.move.crits)]
                assert not void & set(mine)
                if step.before.suit and mine[0] not in (step.before.suit, Suit.BARD):
                    void.add(step.before.suit)
                cards += mine
            assert cards.count(Suit.BARD) <= 1
            assert all(cards.count(suit) <= 5 for suit in Suit)


def pay(level, skilled=True):
    games = (simulation.play(f"test {seed}", level, skilled=skilled) for seed in range(40))
    return fmean(pay for match in games for pay in simulation.challenge_pays(match))


def test_skill_and_the_levels_move_the_challenge_pay():
    book = pay(Level.BOOK)
    assert book >= pay(Level.BOOK, skilled=False) + 1
    assert pay(Level.SLY) <= book - 1
    assert pay(Level.GENTLE) > book
