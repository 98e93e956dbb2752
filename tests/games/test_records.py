"""The example records, each against its known result."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main

RECORDS = Path(__file__).parents[1] / "records"
FOLDERS = [
    "crits-solo",
    "crits-table",
    "eldris-solo",
    "eldris-table",
    "eldris-dealt",
    "den",
    "cadwallon",
]


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_example_gives_its_result(folder):
    expected = json.loads((RECORDS / folder / "expected.json").read_text(encoding="utf-8"))
    files = [str(RECORDS / folder / name) for name in expected]
    result = CliRunner().invoke(main, ["replay", *files, "--json"], catch_exceptions=False)
    reports = [json.loads(line) for line in result.stdout.splitlines()]
    for (name, wanted), report in zip(expected.items(), reports, strict=True):
        assert {key: report.get(key) for key in wanted} == wanted, (name, report)
    assert result.exit_code == 1
