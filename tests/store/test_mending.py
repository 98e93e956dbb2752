"""A changed digit is noticed, and put right from the moves or from a backup."""

import pytest

from companion.store.backup import back_up
from companion.store.checkup import check
from companion.store.database import NAME
from companion.store.history import careers
from companion.store.restore import restore
from companion.store.saves import Saves
from tests.store.pigs import PIGS, WIN, advance, run, start


def everything(data):
    with Saves(data, PIGS, writing=False) as saves:
        plays = saves.summaries()
        games = [saves.load(play.id) for play in plays]
        remembered = saves.people.listed(), saves.preference("setup.pig")
        return plays, [(game.record().text(), game.luck) for game in games], remembered


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE moves SET line = 'roll 5' WHERE number = 2",
        "UPDATE moves SET checksum = 1 WHERE number = 2",
        "DELETE FROM moves WHERE game = 1 AND number = 2",
        "UPDATE games SET standing = replace(standing, '30', '90')",
        "UPDATE games SET header = replace(header, '30', '100')",
        "UPDATE games SET seed = '1' || seed",
        "UPDATE games SET uid = '1' || uid WHERE id = 1",
        "UPDATE games SET coached = 1",
        "UPDATE games SET game = 'pog' WHERE id = 1",
        "UPDATE games SET revision = '[' WHERE id = 1",
        "UPDATE games SET people = '- -'",
        "UPDATE games SET checksum = 1 WHERE id = 1",
        "UPDATE people SET name = 'Anm' WHERE name = 'Ann'",
        "UPDATE preferences SET value = replace(value, '2', '3')",
    ],
)
def test_doctor_notices_and_restore_mends_in_place(data, tmp_path, harm):
    with Saves(data, PIGS) as saves:
        saves.people.add("Ann")
        saves.prefer("setup.pig", {"seats": 2})
        saves.create(start(WIN))
        save = saves.create(start(["roll 2", "roll 3"]))
        back_up(data, PIGS, tmp_path / "games.zip")
        if "games SET" not in harm:
            advance(saves, save, save.match.play_lines(["roll 4"]))
    sound = everything(data)
    run(data / NAME, harm)
    assert check(data, PIGS)
    assert "damaged" in back_up(data, PIGS, tmp_path / "later.zip")[0]
    restore(tmp_path / "games.zip", data, PIGS)
    assert (check(data, PIGS), everything(data)) == ([], sound)


def test_a_changed_standing_is_no_best_score_and_the_writer_mends_it(data):
    with Saves(data, PIGS) as saves:
        saves.create(start(WIN))
    run(data / NAME, "UPDATE games SET standing = replace(standing, '30', '90')")
    with Saves(data, PIGS) as saves:
        assert saves.load(1).match.ledger.scores == (30, 0)
        assert careers(saves)[0].best_score == saves.summaries()[0].scores["Ann"] == 30
    assert check(data, PIGS) == []


def test_a_damaged_preference_falls_back_until_it_is_stored_again(saves, data):
    saves.prefer("setup.pig", {"seats": 2})
    run(data / NAME, "UPDATE preferences SET checksum = checksum + 1")
    assert saves.preference("setup.pig", {}) == {}
    saves.prefer("setup.pig", {"seats": 2})
    assert saves.preference("setup.pig", {}) == {"seats": 2}
