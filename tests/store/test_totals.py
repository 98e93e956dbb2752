"""The totals and the ladder are stored, so that asking for them reads no games."""

from dataclasses import replace

import pytest

from companion.engine.errors import Refusal
from companion.engine.record import read_record
from companion.games import GAMES
from companion.store.backup import back_up
from companion.store.checkup import check
from companion.store.database import NAME
from companion.store.history import careers
from companion.store.restore import restore
from companion.store.saves import Saves
from tests.store.pigs import CLIMB, PIGS, WIN, advance, run, rung, start


def test_no_question_and_no_ending_takes_more_work_with_more_games(data):
    def instructions(more):
        with Saves(data, PIGS) as saves:
            played = [rung(1, won=True), rung(2, won=False), start(WIN)]
            saves.database.write(lambda _: [saves.create(match) for match in played * more])
        with Saves(data, PIGS) as saves:
            counted, ann = [], saves.people.named("Ann").id
            with saves.database.reading() as db:
                db.set_progress_handler(lambda: counted.append(1), 1)
            save = saves.create(rung(1, won=True).undo())
            save = advance(saves, save, save.match.redo())
            advance(saves, save, save.match.play_lines(["correct Ann 12"]))
            assert saves.rung(CLIMB, ann) == 2 and saves.ladders(ann) and careers(saves)
            assert not saves.summaries(person=saves.people.named("Cy").id)
            assert not saves.summaries(over=False, person=ann)
            assert not saves.summaries(over=True, game="golf")
            return len(counted)

    with Saves(data, PIGS) as saves:
        saves.people.add("Cy")
    few = instructions(3)
    assert instructions(100) < 1.05 * few


def bests(tmp_path, *games):
    with Saves(tmp_path, GAMES) as saves:
        for lines in games:
            saves.create(read_record(f"game: pad\nplayers: Ann, Bo\n{lines}", GAMES).match)
        own = [career for career in careers(saves) if career.player == "Ann"]
        return [(career.lowest_wins, career.plays, career.best_score) for career in own]


def test_a_game_that_was_ended_early_is_a_play_but_gives_no_best_score(tmp_path):
    left = "wins: lowest\nscore Ann 3\nscore Bo 4\nstop"
    assert bests(tmp_path, left) == [(True, 1, None)]
    assert bests(tmp_path, "wins: lowest\nscore Ann 54\nscore Bo 60\nend") == [(True, 2, 54)]


def test_lowest_wins_and_highest_wins_never_share_a_best_score(tmp_path):
    games = ["score Ann 50\nend", "wins: lowest\nscore Ann 900\nend", "score Ann 20\nend"]
    assert bests(tmp_path, *games) == [(False, 2, 50), (True, 1, 900)]


def test_a_ladder_that_changes_its_length_is_climbed_again(data):
    with Saves(data, PIGS) as saves:
        ann = saves.create(rung(5, won=True)).people[0]
    for rungs, place in ((5, 5), (9, 6)):
        longer = replace(CLIMB, ladder=CLIMB.ladder[:1] * rungs)
        for writing in (False, True):
            with Saves(data, {"climb": longer}, writing=writing) as saves:
                assert saves.rung(longer, ann) == place


def test_a_claim_comes_apart_and_can_go_to_somebody_else(saves):
    saves.create(rung(1, won=True, name="Player 1"))
    ann, bo = (saves.people.add(name).id for name in ("Ann", "Bo"))

    def places():
        ((player, person),) = ((career.player, career.person) for career in careers(saves))
        assert saves.summaries()[0].people == saves.load(1).people == (person, None)
        return player, [saves.rung(CLIMB, who) for who in (None, ann, bo)]

    saves.claim(ann)
    assert places() == ("Ann", [1, 2, 1])
    with pytest.raises(Refusal, match="claimed already"):
        saves.claim(bo)
    saves.people.rename(bo, "Bob")
    saves.people.separate(saves.people.merged()[0].id)
    assert places() == ("Player 1", [2, 1, 1])
    saves.claim(bo)
    assert places() == ("Bob", [1, 1, 2])
    saves.people.undo()
    assert (places(), len(saves.people.everyone())) == (("Player 1", [2, 1, 1]), 2)


@pytest.mark.parametrize(
    "harm", ["UPDATE totals SET wins = 7", "UPDATE seats SET merit = 99", "DELETE FROM climbs"]
)
def test_doctor_adds_the_totals_up_again_and_restore_mends_them(data, tmp_path, harm):
    with Saves(data, PIGS) as saves:
        saves.create(rung(1, won=True))
    back_up(data, PIGS, tmp_path / "games.zip")
    run(data / NAME, harm)
    assert ["totals" in fault for fault in check(data, PIGS)] == [True]
    restore(tmp_path / "games.zip", data, PIGS)
    assert check(data, PIGS) == []
