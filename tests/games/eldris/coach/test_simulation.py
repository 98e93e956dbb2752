from companion.engine.record import Record, read_record
from companion.games import GAMES
from companion.games.eldris import moves, simulation


def lead(match):
    player, rivals = match.ledger.scores
    return player - rivals


def test_a_seed_gives_one_whole_game_whose_record_replays():
    for coached in (True, False):
        match = simulation.play("seed", coached)
        text = Record(match).text()
        assert match.ledger.over and text.count("\nunmask ") == 4
        assert read_record(text, GAMES).match.outcome() == match.outcome()
        assert Record(simulation.play("seed", coached)).text() == text


def test_random_play_makes_every_kind_of_move():
    made = {type(s.move) for n in range(60) for s in simulation.play(str(n), False).steps()}
    assert made >= {moves.Sigil, moves.Reset, moves.Wager, moves.Ability}
    assert made >= {moves.Dexterity, moves.Wisdom, moves.Intelligence, moves.Charisma}


def test_the_coach_beats_random_play_on_the_same_deals_and_uses_the_sigil():
    games = [(simulation.play(seed, True), simulation.play(seed, False)) for seed in "abcd"]
    assert all(ours.steps()[0].move == theirs.steps()[0].move for ours, theirs in games)
    assert all(lead(ours) > lead(theirs) for ours, theirs in games)
    assert any(isinstance(s.move, moves.Sigil) for ours, _ in games for s in ours.steps())
