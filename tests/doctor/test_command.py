import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.engine.record import read_record
from companion.store.database import NAME
from companion.store.save import Save
from companion.store.saves import Saves
from tests.engine.pig import PIG

GAMES = {"pig": PIG}


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.doctor.checkup.GAMES", GAMES)
    monkeypatch.setattr("companion.doctor.checkup.pi_model", lambda root: None)
    return tmp_path / "zoes-home"


def doctor(data, *options):
    result = CliRunner().invoke(
        main, ["doctor", "--data", str(data), *options], catch_exceptions=False
    )
    return result.exit_code, result.output


def save_games(data, count):
    with Saves(data, GAMES) as saves:
        for _ in range(count):
            record = read_record("game: pig\nplayers: Zoe, Yusuf\nroll 4\nhold\n", GAMES)
            saves.add(Save.of(record, "the-seed"))


def test_with_no_hardware_and_no_data_all_is_well_and_nothing_is_made(data):
    code, said = doctor(data)
    assert code == 0
    for part in ("settings", "permissions", "space", "saves", "display", "buttons", "readers"):
        assert f"ok     {part}" in said
    assert not data.exists()


def test_bad_settings_do_not_stop_the_other_checks(data):
    save_games(data, 2)
    (data / "settings.toml").write_text("[display]\nrotation = 180")
    code, said = doctor(data)
    assert code == 1
    assert "Did you mean rotate?" in said
    assert "The saved games open" in said


def test_a_damaged_game_is_found_and_left_as_it_is(data):
    save_games(data, 3)
    with closing(sqlite3.connect(data / NAME)) as db, db:
        db.execute("UPDATE moves SET line = 'roll 9' WHERE game = 2")
    before = (data / NAME).read_bytes()
    code, said = doctor(data)
    assert code == 1
    assert "Saved game 2 is damaged" in said
    assert said.count("FAULT") == 1
    assert "Fix: Restore a backup" in said
    assert (data / NAME).read_bytes() == before


def test_a_saves_file_of_rubbish_and_a_broken_box_file_are_faults(data):
    (data / "boxes").mkdir(parents=True)
    (data / "boxes/pig.toml").write_text("= 1")
    (data / NAME).write_bytes(b"rubbish" * 999)
    _, said = doctor(data)
    assert "FAULT  saves" in said
    assert "FAULT  boxes" in said
    assert "No saved games" not in said


def test_a_file_in_the_folders_place_is_a_fault(data):
    data.write_text("")
    code, said = doctor(data)
    assert code == 1
    assert "is not a folder" in said
    assert "check stopped" not in said


@pytest.mark.parametrize("closed", ["zoes-home", NAME])
def test_data_that_belongs_to_another_user_gets_a_chown(data, monkeypatch, closed):
    save_games(data, 1)
    monkeypatch.setattr(os, "access", lambda at, how: how == os.R_OK or closed != Path(at).name)
    code, said = doctor(data)
    assert (code, "sudo chown -R" in said) == (1, True)


@pytest.mark.parametrize(("mebibytes", "status"), [(1, "FAULT"), (50, "note "), (500, "ok   ")])
def test_free_space(data, monkeypatch, mebibytes, status):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=mebibytes << 20))
    assert f"{status}  space       {mebibytes} MiB free" in doctor(data)[1]


def test_a_check_that_crashes_is_one_fault(data, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: 1 / 0)
    code, said = doctor(data)
    assert code == 1
    assert "stopped at ZeroDivisionError" in said
    assert "ok     readers" in said


@pytest.mark.parametrize("settings", ['web.port = "hunter2"', 'dice.port = "{data}/usb-hunter2"'])
def test_the_report_holds_no_secret(data, settings):
    save_games(data, 1)
    (data / "settings.toml").write_text(settings.format(data=data))
    (data / "boxes").mkdir()
    (data / "boxes/pig.toml").write_text("hunter2 = 1")
    assert "hunter2" in doctor(data)[1]
    code, said = doctor(data, "--report")
    assert code == 1
    assert "luma.oled" in said
    assert "FAULT" in said
    for secret in ("hunter2", "zoe", "yusuf", "the-seed", str(data.parent)):
        assert secret not in said.lower()
