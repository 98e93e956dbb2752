"""The score pad on the buttons."""

import pytest

from companion.devices.keys import Key
from companion.store.history import careers
from companion.testing import Rig

PLAYERS = ["Ann", "Bo", "Cy", "Di"]


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path, players=PLAYERS) as rig:
        yield rig


def choose(rig, *path):
    for wanted in path:
        rig.choose(wanted)


def score(rig, seat, points):
    rig.at("pad.whose").choose(f"seat-{seat}")
    rig.number(points)


def test_four_play_hearts_by_rounds_through_an_undo_and_a_restart(rig):
    choose(rig, "tools", "pad", "sheet", "Hearts", "start")
    before = rig.presses
    score(rig, 2, 1)
    assert rig.presses - before == 3
    for seat, points in ((1, 13), (3, 12), (4, 0)):
        score(rig, seat, points)
    assert rig.sees("R2 Hearts") and rig.sees("Ann: 13")
    rig.back()
    assert rig.sees("Di scores 0") and rig.match.ledger.round == 1
    rig.choose("round")
    score(rig, 1, 87)
    rig.restart()
    score(rig, 2, -4)
    assert not rig.match.ledger.over
    rig.choose("finish")
    rig.read_on()
    assert rig.sees("Bo wins!") and rig.match.ledger.scores == (100, -3, 12, 0)
    rig.choose("home")
    assert rig.labels[0] == "Rematch Hearts"


@pytest.mark.parametrize(("points", "most"), [(7, 4), (1250, 12), (-300, 6), (999_999, 60)])
def test_a_large_score_is_entered_by_digits(rig, points, most):
    rig.new_game("pad", 4)
    before = rig.presses
    score(rig, 1, points)
    assert rig.match.ledger.scores[0] == points and rig.presses - before - 1 <= most


def test_an_ok_too_many_does_not_end_the_game(rig):
    rig.new_game("pad", 2)
    score(rig, 1, 1)
    score(rig, 2, 2)
    rig.ok()
    rig.ok()
    assert (rig.key, rig.match.length) == ("pad.whose", 3)


def test_a_sheet_is_filled_in_order_or_by_any_row(rig):
    rig.table.sheets.keep({"title": "Birds", "rows": ["Eggs", "Food"]})
    choose(rig, "new", "pad", "players", "2 players", "Ann", "Bo", "sheet", "Birds", "start")
    choose(rig, "seat-2", "Food")
    rig.number(4)
    for points, question in ((1, "Ann: Eggs?"), (2, "Bo: Eggs?"), (3, "Ann: Food?")):
        rig.ok()
        assert rig.sees(question)
        rig.number(points)
    rig.choose("finish")
    assert rig.match.outcome()["winners"] == ["Bo"]


def test_teams_and_an_ending_are_set_up_and_remembered(rig):
    choose(rig, "new", "pad", "teams", "2 teams", "1", "2", "2", "1", "ends", "rounds")
    rig.number(1)
    rig.choose("start")
    for seat, points in enumerate((9, 5, 5, 0), 1):
        score(rig, seat, points)
    assert rig.sees("Team 2") and rig.match.outcome()["winners"] == ["Bo", "Cy"]
    rig.menu("home")
    choose(rig, "new", "pad")
    assert {"Teams: yes", "Ends: round 1"} <= set(rig.labels)


def test_a_co_operative_game_is_won_or_lost_by_all(rig):
    choose(rig, "new", "pad", "wins", "together", "start")
    rig.menu("finish", "won")
    assert rig.match.outcome()["winners"] == PLAYERS


def join(rig, name):
    rig.menu("join", name)
    rig.ok()


def test_a_newcomer_is_a_person_like_any_other(rig):
    rig.new_game("pad", 2)
    score(rig, 1, 8)
    score(rig, 2, 5)
    join(rig, "Cy")
    rig.restart()
    assert rig.match.outcome()["scores"] == {"Ann": 8, "Bo": 5, "Cy": 5}
    people = rig.table.saves.people
    people.rename(people.named("Cy").id, "Cyril")
    rig.table.refresh()
    score(rig, 3, 9)
    rig.menu("leave", "seat-1")
    rig.menu("finish")
    won = {career.player: career.wins for career in careers(rig.table.saves)}
    assert won == {"Ann": 0, "Bo": 0, "Cyril": 1}
    rig.read_on()
    rig.choose("rematch")
    assert rig.keys == ["seat-1", "seat-2", "seat-3"]


@pytest.mark.parametrize("instead", [None, "Di"])
def test_an_undone_join_can_be_redone_and_otherwise_leaves_no_trace(rig, instead):
    rig.new_game("pad", 2)
    join(rig, "Cy")
    rig.back()
    rig.menu("redo")
    rig.back()
    if instead:
        join(rig, instead)
    score(rig, 1, 1)
    rig.menu("finish")
    rig.restart()
    assert [c.player for c in careers(rig.table.saves)] == ["Ann", "Bo", *filter(None, [instead])]


def test_a_phones_cell_leaves_the_number_on_the_device_as_it_was(rig):
    rig.new_game("pad", 4)
    rig.choose("seat-1")
    rig.press(Key.RIGHT)
    rig.table.fill("1.0", 2, 7)
    rig.ok()
    assert rig.match.ledger.scores == (5, 0, 7, 0)


def test_a_sheets_tag_starts_it_or_resumes_it(rig):
    def tap():
        rig.readers.tapped("04a1b2c3")
        rig.settle()

    tap()
    tap()
    choose(rig, "pad", "Golf")
    tap()
    score(rig, 1, 3)
    rig.menu("home")
    choose(rig, "new", "pad", "sheet", "plain", "start")
    tap()
    assert (rig.match.title, rig.match.length) == ("Golf", 1)
