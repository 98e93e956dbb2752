import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.engine.record import read_record
from companion.games import GAMES

RECORDS = Path(__file__).parents[1] / "records"


@pytest.fixture
def advance(tmp_path):
    def run(text, *flags):
        file = tmp_path / "play.game"
        file.write_text(text, "utf-8")
        result = CliRunner().invoke(main, ["advance", str(file), *flags], catch_exceptions=False)
        assert file.read_text("utf-8") == text
        return result

    return run


def test_a_record_with_no_bot_and_nothing_due_gets_no_moves(advance):
    for name in ("den/midway-1", "crits-table/whole-0", "eldris-table/midway-1"):
        result = advance((RECORDS / f"{name}.game").read_text("utf-8"), "--json")
        assert (result.exit_code, json.loads(result.stdout)["moves"]) == (0, [])


def test_a_refused_record_gets_its_line_and_error(advance):
    result = advance("game: eldris\nplayers: Ann, Bo\n\nfly away\n", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["line"], "moves" in report) == (1, 4, False)
    assert "fly is not a move" in report["error"]


def test_bots_that_need_a_table_are_refused(advance):
    result = advance("game: eldris\nplayers: Ann, Bo\nbots: Bo=hard\n")
    assert result.exit_code == 1 and "cannot play alone" in result.stdout


DEALT = "game: eldris\nplayers: Ann, Bo, Cy\ndealer: companion\nbots: {}\nid: {}\n\n"


def lines_after(advance, text, seed="1"):
    return json.loads(advance(text, "--seed", seed, "--json").stdout)["moves"]


def test_it_deals_and_plays_the_bots_until_a_person_has_to_choose_or_roll(advance):
    text = DEALT.format("Ann=hard, Cy=easy", "a")
    lines = lines_after(advance, text)
    assert [line.split()[0] for line in lines[:6]] == ["square", *["deal"] * 3, "cutpurse", "roll"]
    match = read_record(text + "\n".join(lines), GAMES).match
    assert (match.state.seat, len(match.state.turns)) == (1, 1)
    lines.append(f"cutpurse {match.state.hand.others[0]}")
    assert lines_after(advance, text + "\n".join(lines)) == []


def test_the_seed_and_the_id_decide_the_luck(advance):
    a, b = (DEALT.format("Ann=easy", name) for name in "ab")
    assert lines_after(advance, a) == lines_after(advance, a)
    assert lines_after(advance, a) not in (lines_after(advance, b), lines_after(advance, a, "2"))


def test_bots_alone_play_to_the_end_in_ordinary_lines_from_any_turn(advance):
    text = DEALT.format("Ann=hard, Bo=normal, Cy=easy", "a")
    lines = lines_after(advance, text)
    verbs = {line.split()[0] for line in lines}
    assert "sigil" in verbs and not verbs & {"reroll", "look", "draw"}
    assert read_record(text + "\n".join(lines), GAMES).match.ledger.over
    turn = [at for at, line in enumerate(lines) if line.startswith("roll")][4]
    assert lines_after(advance, text + "\n".join(lines[:turn])) == lines[turn:]
