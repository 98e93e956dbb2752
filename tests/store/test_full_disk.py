"""What still works when nothing can be written, and what a stop leaves behind."""

import shutil

import pytest

from companion.engine.errors import Refusal
from companion.store.backup import back_up
from companion.store.database import NAME
from companion.store.saves import Saves
from tests.store.pigs import PIGS, WIN, no_file_may_pass, start


@pytest.fixture(params=["stopped", "killed"])
def played(request, saves, data):
    """A folder with one game, which after a kill is only in the log."""
    saves.create(start(WIN))
    if request.param == "stopped":
        saves.close()
    return shutil.copytree(data, data.with_name("card"), ignore=shutil.ignore_patterns("*-shm"))


def test_a_reader_needs_no_room(played):
    with no_file_may_pass(0), Saves(played, PIGS, writing=False) as saves:
        assert (saves.latest().match.length, saves.notices) == (len(WIN), [])


def test_a_writer_opens_says_that_it_cannot_save_and_saves_once_there_is_room(played):
    with no_file_may_pass(0):
        saves = Saves(played, PIGS)
        assert saves.latest().match.length == len(WIN)
        with pytest.raises(Refusal, match="Not saved: the disk is full"):
            saves.create(start())
    with saves:
        assert ["nothing can be saved" in notice for notice in saves.notices] == [True]
        saves.create(start())
    with Saves(played, PIGS) as saves:
        assert len(saves.summaries()) == 2


def test_a_backup_needs_no_temporary_folder(played, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "no room here"))
    assert "Games: 1" in back_up(played, PIGS, tmp_path / "stick" / "games.zip")[-1]
    assert [path.name for path in (tmp_path / "stick").iterdir()] == ["games.zip"]


def test_a_clean_stop_leaves_one_whole_file_even_beside_a_reader(saves, data, tmp_path):
    saves.create(start(WIN))
    with Saves(data, PIGS, writing=False) as reader:
        assert reader.latest()
        saves.close()
        shutil.copy(data / NAME, tmp_path)
    with Saves(tmp_path, PIGS) as copy:
        assert copy.latest().match.length == len(WIN)
    Saves(tmp_path, PIGS, writing=False).close()
    assert [path.name for path in tmp_path.glob(f"{NAME}*")] == [NAME]
