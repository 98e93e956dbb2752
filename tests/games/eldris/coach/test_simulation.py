from companion.engine.record import Record, read_record
from companion.games import GAMES
from companion.games.eldris import moves
from tests.games.eldris.coach.positions import simulated


def lead(match):
    player, rivals = match.ledger.scores
    return player - rivals


def test_a_seed_gives_one_whole_game_whose_record_replays():
    for coached in (True, False):
        match = simulated("seed", coached)
        text = Record(match).text()
        assert match.ledger.over and text.count("\nunmask ") == 4
        assert read_record(text, GAMES).match.outcome() == match.outcome()
        assert Record(simulated("seed", coached)).text() == text


def test_random_play_makes_every_kind_of_move():
    made = {type(s.move) for n in range(60) for s in simulated(str(n), False).steps()}
    assert made >= {moves.Sigil, moves.Reset, moves.Wager, moves.Ability}
    assert made >= {moves.Dexterity, moves.Wisdom, moves.Intelligence, moves.Charisma}


def test_the_coach_beats_random_play_on_the_same_deals_and_uses_the_sigil():
    games = [(simulated(seed, True), simulated(seed, False)) for seed in "abcd"]
    assert all(ours.steps()[0].move == theirs.steps()[0].move for ours, theirs in games)
    assert all(lead(ours) > lead(theirs) for ours, theirs in games)
    assert any(isinstance(s.move, moves.Sigil) for ours, _ in games for s in ours.steps())
