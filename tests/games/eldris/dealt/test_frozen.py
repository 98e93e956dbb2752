"""Saves of dealt games as release 2.0.0 stores them. Never regenerate them."""

import json
import shutil
from pathlib import Path

from companion.games import GAMES
from companion.store.saves import Saves
from companion.testing.random_play import RandomPlay

FROZEN = Path(__file__).parents[3] / "frozen" / "saves"


def test_dealt_games_keep_their_bots_secrets_and_marks_and_play_on(tmp_path):
    shutil.copy(FROZEN / "eldris-dealt.sqlite3", tmp_path / "tabletop-saves.sqlite3")
    expected = json.loads((FROZEN / "eldris-dealt.json").read_text("utf-8"))
    with Saves(tmp_path, GAMES) as saves:
        found = [saves.load(summary.id) for summary in saves.each_summary()]
        assert saves.notices == []
    for save, wanted in zip(found, expected, strict=True):
        match = save.match
        assert wanted == {
            "moves": [match.codec.write(step.move) for step in match.steps()],
            "undone": len(match.undone),
            "assisted": save.assisted,
            "bots": {str(seat): level for seat, level in match.setup.bots.items()},
            "outcome": match.outcome(),
        }
        assert RandomPlay(0).finish(match).ledger.over
