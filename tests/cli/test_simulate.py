import json
from statistics import fmean

import pytest
from click.testing import CliRunner

from companion.cli import _simulate, main
from companion.engine.luck import Luck
from companion.engine.playout import play_out, seated_bots
from companion.games.crits.moves import End
from companion.games.crits.rules.rounds import challenge_pay


def simulate(words):
    return CliRunner().invoke(main, ["simulate", *words.split()], catch_exceptions=False)


def test_crits_reports_the_mean_pay_on_one_line_and_progress_on_stderr():
    result = simulate("crits --games 3 --seed 7 --drakor sly --json")
    (line,) = result.stdout.splitlines()
    report, plan = json.loads(line), _simulate.Plan("crits", 3, "7", "best", {"drakor": "sly"})
    steps = [step for number in range(3) for step in _simulate.play(plan, number).steps()]
    mean = fmean(challenge_pay(step.before, 0) for step in steps if step.move == End())
    keys = "game games seed player drakor challenge_pay challenge_pay_interval moves"
    assert list(report) == keys.split() and report["drakor"] == "sly"
    assert report["challenge_pay"] == pytest.approx(mean, abs=1e-4)
    low, high = report["challenge_pay_interval"]
    assert low < mean < high
    assert "3/3" in result.stderr


def test_eldris_reports_the_win_rate_and_the_ranks():
    report = json.loads(simulate("eldris --games 4 --seed 1 --player random --json").stdout)
    low, high = report["win_rate_interval"]
    assert 0 <= low <= report["win_rate"] <= high <= 1
    assert sum(report["ranks"].values()) == 4
    assert "Win rate" in simulate("eldris --games 1").stdout


def test_bots_take_it_in_turn_to_start_and_each_gets_its_own_wins():
    report = json.loads(simulate("eldris --seats easy,Normal,easy --games 6 --json").stdout)
    contest, wins = _simulate.Contest("eldris", 6, "0", ("easy", "normal", "easy")), 0
    for number in range(6):
        match = _simulate.seated(contest, number)
        assert match.setup.bots[(1 + number) % 3] == "normal"
        (winner,) = play_out(match, seated_bots(match), Luck(f"0/{number}")).ledger.winners
        wins += match.setup.bots[winner] == "normal"
    _, normal, _ = seats = report["seats"]
    assert (normal["level"], normal["win_rate"]) == ("normal", round(wins / 6, 4))
    assert normal["win_rate_interval"] == _simulate.rate_interval(wins, 6)
    assert sum(seat["win_rate"] for seat in seats) == pytest.approx(1, abs=1e-3)
    assert "Bot 2, easy: wins" in simulate("eldris --seats easy,easy --games 1").stdout


def test_the_number_of_cores_changes_nothing():
    plan = _simulate.Plan("crits", 22, "cores", "random", {"drakor": "book"})
    one, two = (_simulate.report(plan, list(_simulate.trials(plan, n))) for n in (1, 2))
    assert one == two


def test_the_intervals_are_the_textbook_ones():
    assert _simulate.rate_interval(81, 263) == [0.2553, 0.3662]
    assert _simulate.rate_interval(0, 20) == [0, 0.1611]
    assert _simulate.mean_interval([1, 3]) == [0.04, 3.96]
    assert "95%" not in simulate("crits --games 1").stdout


@pytest.mark.parametrize(
    "words",
    [
        "den",
        "crits --games 0",
        "crits --drakor mean",
        "eldris --drakor sly",
        "eldris --seats hard",
        "eldris --seats hard,best",
        "eldris --seats easy,easy --player random",
        "eldris --seats " + "easy," * 7,
    ],
)
def test_a_bad_request_is_refused(words):
    result = simulate(words)
    assert result.exit_code == 2 and not result.stdout
