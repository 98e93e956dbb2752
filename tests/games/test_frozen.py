"""Games that the first release stored open whole in every later one. Never regenerate them."""

import json
import shutil
from pathlib import Path

import pytest

from companion.engine.record import read_record
from companion.games import GAMES
from companion.store.saves import Saves
from companion.testing.random_play import RandomPlay

FROZEN = Path(__file__).parents[1] / "frozen"


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("results", sorted(FROZEN.glob("records/*.json")), ids=lambda p: p.stem)
def test_frozen_records_keep_their_results(results):
    for name, result in json.loads(read(results)).items():
        assert read_record(read(results.with_name(name)), GAMES).match.outcome() == result


def test_frozen_saves_keep_their_moves_results_and_luck_and_play_on(tmp_path):
    shutil.copy(FROZEN / "saves" / "1.sqlite3", tmp_path / "tabletop-saves.sqlite3")
    expected = json.loads(read(FROZEN / "saves" / "1.json"))
    with Saves(tmp_path, GAMES) as saves:
        found = [saves.load(summary.id) for summary in saves.each_summary()]
        assert saves.notices == []
    for save, wanted in zip(found, expected, strict=True):
        match = save.match
        assert [match.codec.write(step.move) for step in match.steps()] == wanted["moves"]
        assert (len(match.undone), save.luck.seed) == (wanted["undone"], wanted["seed"])
        assert match.outcome() == wanted["outcome"]
        assert RandomPlay(0).finish(match).ledger.over
    kinds = {(s.match.game.key, s.match.setup.track, s.match.ledger.over) for s in found}
    assert len(kinds) == 4 * 2 * 2
