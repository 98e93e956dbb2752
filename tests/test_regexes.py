"""Debian 12's Python, 3.11.2, mismatches a possessive or atomic group, so the source has none."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_pattern_has_a_possessive_or_atomic_group():
    files = [*ROOT.glob("companion/**/*.py"), *ROOT.glob("systemd/*.py")]
    group = re.compile(r"\)[*+?]\+|\(\?>")
    assert [file.name for file in files if group.search(file.read_text("utf-8"))] == []
