import random
from pathlib import Path

import pytest

from companion.engine.record import read_record
from companion.games import GAMES
from companion.store.boxes import Boxes
from companion.store.saves import Saves
from tests.store.power_cut import cuts, record

GAME = Path(__file__).parents[1] / "records" / "crits-solo" / "whole-0.game"
MOVES = [step.move for step in read_record(GAME.read_text("utf-8"), GAMES).match.steps()]

# With a short log, so that the cuts also fall in checkpoints and in a log that is used again.
PLAY = """
from companion.cli import main
from companion.store import database
database._LOG_PAGES = 50
main(["play", "--data", "new/data"])
"""
NORMAL = "from companion.store import database; database.SYNCHRONOUS = 1"

TEACH = """
from pathlib import Path
from companion.games import GAMES
from companion.store.boxes import Boxes
for bonus in (1, 2, 3):
    Boxes(Path("new/data"), GAMES).update("den", {"majorities.noble": bonus})
    print("ok", flush=True)
"""


def moves_kept(data, writing=True):
    with Saves(data, GAMES, writing=writing) as saves:
        save = saves.latest()
        assert saves.notices == []
    moves = [step.move for step in save.match.steps()] if save else []
    assert moves == MOVES[: len(moves)]
    return len(moves)


@pytest.fixture(scope="module")
def game(recorder, tmp_path_factory):
    root = tmp_path_factory.mktemp("game") / "disk"
    return list(record(recorder, root, PLAY, GAME.read_bytes())), root


def test_a_cut_after_any_move_loses_nothing(game):
    kept = [(moves_kept(data), told) for data, told in cuts(*game, after="P")]
    assert kept == [(count, count) for count in range(1, len(MOVES) + 1)]


def test_a_cut_at_any_write_or_sync_loses_nothing_that_was_acknowledged(game):
    # Readers recover the log as a writer does, without its hundreds of real syncs.
    every_cut = cuts(*game, "WTSD", random.Random(1))
    ahead = [moves_kept(data, writing=told in (0, len(MOVES))) - told for data, told in every_cut]
    print(f"{len(ahead)} cuts")
    assert len(ahead) > 4 * len(MOVES)
    assert set(ahead) == {0, 1}


def test_the_same_cuts_lose_moves_when_synchronous_is_normal(recorder, tmp_path):
    operations = record(recorder, tmp_path / "disk", NORMAL + PLAY, GAME.read_bytes())
    every_cut = cuts(operations, tmp_path / "disk", "P")
    lost = [moves_kept(data, writing=False) < told for data, told in every_cut]
    print(f"{sum(lost)} of {len(lost)} cuts lose a move")
    assert len(lost) == len(MOVES)
    assert sum(lost) > len(MOVES) / 2


def test_a_box_file_is_the_old_one_or_the_new(recorder, tmp_path):
    operations, seen = record(recorder, tmp_path / "disk", TEACH), set()
    for data, told in cuts(operations, tmp_path / "disk", "WTSDP", random.Random(1)):
        boxes = Boxes(data, GAMES)
        seen.add(bonus := boxes.box("den").get("majorities.noble", 0))
        assert boxes.notices == []
        assert bonus in (told, told + 1)
    assert seen == {0, 1, 2, 3}
