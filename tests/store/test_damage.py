"""Damaged and newer saves are set aside untouched, and the rest open."""

import random

import pytest

from companion.engine.errors import Refusal
from companion.store.checkup import check
from companion.store.database import NAME
from companion.store.saves import Saves
from tests.engine.pig import Throw
from tests.store.pigs import PIGS, advance, run, start

PAGE = 4096


def fill(data, games=2, moves=3):
    with Saves(data, PIGS) as saves:
        match = start(["roll 2"] * moves)
        saves.database.write(lambda _: [saves.create(match) for _ in range(games)])
    return data / NAME


@pytest.mark.parametrize(
    ("harm", "why"),
    [
        ("UPDATE moves SET line = 'roll 9' WHERE game = 2", "damaged"),
        ("UPDATE moves SET line = x'ff00' WHERE game = 2", "damaged"),
        ("DELETE FROM moves WHERE game = 2 AND number = 2", "damaged"),
        ("DELETE FROM moves WHERE game = 2 AND number = 3", "damaged"),
        ("UPDATE games SET header = 'players' WHERE id = 2", "damaged"),
        ("UPDATE moves SET line = 'roll 3' WHERE game = 2 AND number = 2", "damaged"),
        ("UPDATE moves SET automatic = 1 WHERE game = 2 AND number = 2", "damaged"),
        ("UPDATE games SET length = 2 WHERE id = 2", "damaged"),
        ("UPDATE games SET seed = '7' WHERE id = 2", "damaged"),
        ("UPDATE games SET format = 2 WHERE id = 2", "from a newer release"),
        ("UPDATE games SET game = 'chess' WHERE id = 2", "damaged"),
    ],
)
def test_one_bad_save_leaves_the_rest_open(data, harm, why):
    file = fill(data)
    run(file, harm)
    its_rows = ("SELECT * FROM games WHERE id = 2", "SELECT * FROM moves WHERE game = 2")
    before = [run(file, query) for query in its_rows]
    with Saves(data, PIGS) as saves:
        sound = saves.latest()
        assert saves.notices == [f"Saved game 2 is {why}, and is set aside untouched"]
        assert [play.id for play in saves.summaries()] == [sound.id] == [1]
        with pytest.raises(Refusal, match=why):
            saves.load(2)
        advance(saves, sound, sound.match.play(Throw(3)))
    assert [run(file, query) for query in its_rows] == before
    assert [why in fault for fault in check(data, PIGS)] == [True]


@pytest.mark.parametrize(
    ("harm", "name"),
    [
        (lambda file: file.write_bytes(b"not a database at all" * 99), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:300]), "damaged"),
        (lambda file: run(file, "DROP TABLE games"), "damaged"),
        (lambda file: run(file, "PRAGMA user_version = 99"), "newer"),
    ],
)
def test_an_unusable_file_is_set_aside_and_play_starts_afresh(data, harm, name):
    harm(file := fill(data))
    before = file.read_bytes()
    (data / "notes.txt").write_text("mine")
    assert [name in fault for fault in check(data, PIGS)] == [True]
    assert file.read_bytes() == before

    with Saves(data, PIGS) as saves:
        assert [f"{NAME}.{name}-1" in notice for notice in saves.notices] == [True]
        assert saves.create(start()).id == saves.latest().id == 1
    assert (data / f"{NAME}.{name}-1").read_bytes() == before
    assert (data / "notes.txt").read_text() == "mine"
    assert check(data, PIGS) == []


def test_a_log_left_without_its_file_is_not_played_into_a_new_one(data):
    with Saves(data, PIGS) as saves:
        saves.create(start(["roll 2"]))
        log = (data / f"{NAME}-wal").read_bytes()
    (data / NAME).unlink()
    (data / f"{NAME}-wal").write_bytes(log)
    with Saves(data, PIGS) as saves:
        assert saves.latest() is None
    assert (data / f"{NAME}.damaged-1-wal").read_bytes() == log


def test_games_are_rescued_from_a_file_that_was_cut_short(data):
    file = fill(data, games=60, moves=20)
    file.write_bytes(file.read_bytes()[:-PAGE])
    with Saves(data, PIGS) as saves:
        assert "rescued" in saves.notices[0]
        assert sum(bool(saves.load_if_sound(play.id)) for play in saves.each_summary()) >= 45


def test_whichever_page_is_lost_a_game_can_be_played_and_kept(data, tmp_path):
    sound = fill(data, games=30, moves=20).read_bytes()
    for page in range(len(sound) // PAGE):
        (folder := tmp_path / str(page)).mkdir()
        noise = random.Random(page).randbytes(PAGE)
        (folder / NAME).write_bytes(sound[: page * PAGE] + noise + sound[(page + 1) * PAGE :])
        assert check(folder, PIGS)
        with Saves(folder, PIGS) as saves:
            if save := saves.latest():
                advance(saves, save, save.match.play(Throw(3)))
            saves.people.list_by_name([p.name for p in saves.people.listed()] or ["Ann"])
            new = saves.create(start(["roll 5"]))
            assert saves.latest().uid == new.uid
        with Saves(folder, PIGS) as saves:
            assert saves.latest().uid == new.uid
