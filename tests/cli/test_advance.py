import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main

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
