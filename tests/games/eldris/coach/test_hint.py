"""companion hint"""

import json
from dataclasses import replace
from functools import reduce

import pytest
from click.testing import CliRunner
from pytest import approx

from companion.cli import main
from companion.engine import sight
from companion.engine.ledger import Track
from companion.engine.match import Match
from companion.engine.record import read_record
from companion.games import GAMES
from companion.testing.random_play import RandomPlay
from tests.games.eldris.coach.positions import EXPECTED, HINTS, expected_by_the_engine, recorded

NAME = "position-335.game"
TEXT = (HINTS / NAME).read_text(encoding="utf-8")
LINES = TEXT.count("\n")


def hint(*words):
    return CliRunner().invoke(main, ["hint", *map(str, words)], catch_exceptions=False)


def test_each_file_gets_its_value_and_record_lines_that_earn_it():
    result = hint(*(HINTS / name for name in EXPECTED), "--json")
    assert result.exit_code == 0
    for name, line in zip(EXPECTED, result.output.splitlines(), strict=True):
        report, match = json.loads(line), recorded(name)
        assert report["file"] == str(HINTS / name)
        assert report["value"] == approx(EXPECTED[name]["value"], abs=1e-6)
        made = map(match.codec.read, report["moves"])
        assert report["value"] == approx(expected_by_the_engine(match, made))


def test_in_words_it_can_be_appended_to_the_record():
    first, *lines = hint(HINTS / NAME).output.splitlines()
    assert first.startswith("# ") and "+$2.50" in first
    assert recorded(NAME).play_lines(lines).state.unspent == ()


@pytest.mark.parametrize(
    "lines",
    [
        "roll dex wis dex; slip c4 d4",
        "roll dex wis dex; ability dex a1 a2",
        "roll dex wis dex; sigil dex dex dex; reset",
        "roll int wis int; draw {top}",
        "roll cha wis cha; ability cha {top}",
    ],
)
def test_it_works_partway_through_a_round(tmp_path, lines):
    lines = lines.format(top=recorded(NAME).state.drawable[0]).replace("; ", "\n")
    text = TEXT.replace("roll dex wis dex", lines)
    (file := tmp_path / "a.game").write_text(text, encoding="utf-8")
    report, match = json.loads(hint(file, "--json").output), read_record(text, GAMES).match
    made = [match.codec.read(line) for line in report["moves"]]
    assert report["value"] == approx(expected_by_the_engine(match, made))
    assert match.play_lines(report["moves"]).state.unspent == ()


def test_it_works_wherever_the_devices_coach_is_offered():
    play, verbs = RandomPlay(0), set()
    for _ in range(4):
        match = play.finish(play.start(GAMES["eldris"], 1, Track.FULL))
        for step in match.steps():
            now = replace(match, last=step)
            if "coach" in [action.key for action in sight.actions(now, play.luck)]:
                plan = now.game.hint(sight.state(now, 0)).moves
                assert reduce(Match.play, plan, now).state.unspent == ()
                verbs.add(step.move.verb)
    assert {"roll", "sigil", "reset", "slip", "wager"} <= verbs


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (TEXT + "slip a1 f4\n", LINES + 1, "no unspent die"),
        (TEXT + "reroll 1\n\n# thinking\n", LINES + 1, "end with the dice"),
        (TEXT.replace("roll dex wis dex\n", ""), LINES - 1, "end with the dice"),
        (TEXT + "stop\n", LINES + 1, "game is over"),
        (TEXT + "track guide\n", LINES + 1, "needs the Square"),
        ("game: eldris\nplayers: Ann, Bo\n\nroll dex dex wis\n", 4, "solo Thieves of Eldris"),
        ("game: crits\nplayers: Ann\n", 2, "solo Thieves of Eldris"),
        ("", 1, "header"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_any_other_record_is_refused_and_the_next_file_still_read(tmp_path, text, line, words):
    (file := tmp_path / "a.game").write_text(text, encoding="utf-8")
    result = hint(file, HINTS / NAME, "--json")
    refusal, report = map(json.loads, result.output.splitlines())
    assert (refusal["file"], refusal["line"]) == (str(file), line) and words in refusal["error"]
    assert report["value"] == 2.5 and result.exit_code == 1
    assert hint(file).output == f"{file}:{line}: {refusal['error']}\n"


def test_a_missing_file_is_refused(tmp_path):
    result = hint(tmp_path / "gone.game", "--json")
    assert json.loads(result.output)["line"] == 1 and result.exit_code == 1
