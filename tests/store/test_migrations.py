"""A saves file of release 1.0.0 is read as it is, and upgraded whole or not at all."""

import json
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.engine.record import Record
from companion.games import GAMES
from companion.store.backup import back_up
from companion.store.checkup import check
from companion.store.database import NAME
from companion.store.importing import Arrival, import_records
from companion.store.migrations import VERSION
from companion.store.restore import restore
from companion.store.saves import Saves
from companion.store.sharing import bgstats_link
from tests.store.pigs import no_file_may_pass, play_in, run
from tests.store.power_cut import cuts, record

RELEASED = Path(__file__).parents[1] / "frozen" / "saves" / "1.sqlite3"
GAMES_IN_IT = len(json.loads(RELEASED.with_suffix(".json").read_text("utf-8")))

UPGRADE = f"""
from pathlib import Path
from companion.store.folder import write_file
from companion.store.saves import Saves
write_file(Path("new/data/{NAME}"), Path({str(RELEASED)!r}).read_bytes())
print("ok", flush=True)
Saves(Path("new/data"), {{}}).close()
print("ok", flush=True)
"""


@pytest.fixture
def file(data):
    data.mkdir(parents=True)
    (data / NAME).write_bytes(RELEASED.read_bytes())
    return data / NAME


def dump(file):
    with closing(sqlite3.connect(file)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def test_reading_changes_nothing_and_writing_upgrades_and_keeps_a_copy(data, file):
    before = dump(file)
    with Saves(data, GAMES, writing=False) as saves:
        read = saves.summaries(limit=99)
    assert check(data, GAMES) == []
    back_up(data, GAMES, data.with_name("games.zip"))
    assert (list(data.iterdir()), file.read_bytes()) == ([file], RELEASED.read_bytes())

    for _ in range(2):
        with Saves(data, GAMES) as saves:
            assert (saves.summaries(limit=99), saves.notices) == (read, [])
    (copy,) = data.glob("*before-upgrade*")
    assert (len(read), dump(copy), dump(file)[0]) == (GAMES_IN_IT, before, VERSION)
    assert check(data, GAMES) == []
    assert f"{GAMES_IN_IT} already here" in restore(data.with_name("games.zip"), data, GAMES)[-1]


def test_a_reader_sees_what_a_running_older_release_has_only_logged(data, file):
    with closing(sqlite3.connect(file, isolation_level=None)) as older:
        older.execute("UPDATE games SET minutes = 77")
        with Saves(data, GAMES, writing=False) as saves:
            assert saves.latest().minutes == 77
        older.execute("INSERT INTO preferences VALUES ('still', '1')")
    assert dump(file)[0] == 1


def test_people_are_made_from_names_and_keep_their_bg_stats_id(data, file):
    run(file, """INSERT INTO preferences VALUES ('players', '["Di", "Player 2", "ANN"]')""")
    run(file, "INSERT INTO preferences VALUES ('real_dice', 'true')")
    with Saves(data, GAMES) as saves:
        assert [person.name for person in saves.people.listed()] == ["Di", "ANN"]
        assert saves.preference("real_dice") is True
        saves.people.rename(saves.people.first_named("Ann").id, "Anna")
        (sent,) = play_in(bgstats_link(saves.load(1)))["players"]
        assert (sent["name"], sent["sourcePlayerId"]) == ("Anna", "2d7ed522aeca")


def test_upgraded_games_are_known_by_their_moves_and_early_endings_are_marked(data, file):
    run(file, "DELETE FROM moves WHERE game = 4 AND number > 8")
    run(file, "REPLACE INTO moves VALUES (4, 9, 'stop', 0)")
    run(file, "UPDATE games SET length = 9, over = 1 WHERE id = 4")
    with Saves(data, GAMES) as saves:
        assert saves.summaries(before=5)[0].ended_early
        assert not saves.summaries(before=4)[0].ended_early
        records = [saves.load(id).record() for id in range(1, GAMES_IN_IT + 1)]
        unnamed = [type(record)(record.match) for record in records]
        assert set(import_records(saves, lambda: unnamed)) == {Arrival.KNOWN}


@pytest.mark.parametrize("room", [0, 40_000])
def test_with_no_room_the_upgrade_waits_and_the_games_still_open(data, file, room):
    with no_file_may_pass(room):
        saves = Saves(data, GAMES)
        assert len(saves.summaries(limit=99)) == GAMES_IN_IT
    with saves:
        assert "disk is full" in saves.notices[0]
        assert file.read_bytes() == RELEASED.read_bytes()
        saves.people.add("Di")
    assert dump(file)[0] == VERSION


def test_a_damaged_older_file_gives_up_what_can_be_read(data, file):
    file.write_bytes(RELEASED.read_bytes()[:-4096] + bytes(4096))
    assert check(data, GAMES)
    with Saves(data, GAMES) as saves:
        assert "rescued" in saves.notices[0]
        assert sum(bool(saves.load_if_sound(p.id)) for p in saves.each_summary()) > GAMES_IN_IT / 2


def test_a_power_cut_leaves_the_old_file_or_the_new_one_with_its_copy(recorder, tmp_path, file):
    old, root, versions = dump(file), tmp_path / "disk", []
    Saves(file.parent, {}).close()
    new = dump(file)
    for data, told in cuts(record(recorder, root, UPGRADE), root, "WTSDP", random.Random(1)):
        if told:
            found, copies = dump(data / NAME), list(map(dump, data.glob("*before-upgrade-?")))
            assert (found, copies) == (new, [old]) or (told == 1 and found == old)
            assert copies in ([], [old])
            versions.append(found[0])
    print(f"{len(versions)} cuts, of which {versions.count(1)} left the old file")
    assert min(versions.count(1), versions.count(VERSION)) > 10


def test_a_released_game_is_not_imported_again_for_lack_of_newer_house_rules(data, file):
    with Saves(data, GAMES) as saves:
        records = [Record(saves.load(play.id).match) for play in saves.summaries(limit=99)]
        assert import_records(saves, lambda: records) == [Arrival.KNOWN] * GAMES_IN_IT
