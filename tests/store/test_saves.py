import os
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pytest

from companion.engine.dice import D6, SLIP
from companion.engine.errors import Illegal, Refusal
from companion.store.database import NAME
from companion.store.history import histogram
from companion.store.saves import Saves
from tests.engine.pig import Hold, Pig, Throw
from tests.store.pigs import BOXED, PIGS, POKE, WIN, advance, line_of_play, no_file_may_pass, start


def test_a_game_comes_back_with_its_seed_marks_and_redo_list(data):
    with Saves(data, PIGS) as saves:
        save = saves.create(start(["roll 2"], players=("Zoë", 'Bo "B", #2')))
        match = save.match.play(Hold()).play(Throw(3), automatic=True).undo()
        marks = {"coached": True, "assisted": True, "date": "2026-01-02 03:04:05", "minutes": 0}
        save = advance(saves, save, match, **marks)
    with Saves(data, PIGS) as saves:
        back = saves.latest()
    assert replace(back, match=match) == save
    assert back.match.setup == match.setup
    assert line_of_play(back.match) == [[("roll 2", False)], [("hold", False), ("roll 3", True)]]
    assert back.match.redo().state.pot == 3


def test_any_run_of_moves_undos_and_redos_is_stored_as_it_stands(saves):
    chance, save = random.Random(1), saves.create(start())
    actions = (
        lambda match: match.play(Throw(chance.randint(1, 6)), automatic=chance.random() < 0.3),
        lambda match: match.play_lines(["roll 6", "hold"]),
        lambda match: match.undo(),
        lambda match: match.undo().undo().play(Throw(2)).with_box({}),
        lambda match: match.redo(),
    )
    for _ in range(150):
        with suppress(Illegal):
            save = advance(saves, save, chance.choice(actions)(save.match))
        back = saves.load(save.id)
        assert line_of_play(back.match) == line_of_play(save.match)
        assert back.match.state == save.match.state
        save = back if chance.random() < 0.2 else save


def test_a_commit_from_a_stale_copy_still_stores_the_whole_game(saves):
    stale = saves.create(start(["roll 2", "roll 3"]))
    advance(saves, stale, stale.match.undo().undo().play(Throw(6)))
    new = advance(saves, stale, stale.match.play(Hold()))
    assert line_of_play(saves.latest().match) == line_of_play(new.match)


def test_the_work_of_a_move_grows_with_neither_the_game_nor_the_database(saves):
    def instructions(moves):
        save, counted = saves.create(start(["roll 1"] * moves)), []
        with saves.database.reading() as db:
            db.set_progress_handler(lambda: counted.append(1), 1)
        advance(saves, save, save.match.play(Throw(2)))
        saves.latest()
        return len(counted)

    saves.database.write(lambda _: [saves.create(start()) for _ in range(40)])
    instructions(2)
    few = instructions(2)
    saves.database.write(lambda _: [saves.create(start()) for _ in range(400)])
    assert instructions(2) == few

    save = saves.create(start(["roll 1"] * 500))
    with saves.database.reading() as db:
        before = db.total_changes
    advance(saves, save, save.match.play(Throw(2)))
    assert db.total_changes - before == 2


def test_seeds_are_random_and_stay_out_of_the_record(saves):
    first, second = saves.create(start()), saves.create(start())
    assert first.luck != second.luck
    assert first.luck.seed not in first.record().text() + repr(first) + repr(saves.summaries())
    assert saves.load(saves.create(start(), seed="7").id).luck.seed == "7"


def test_the_latest_game_is_the_one_last_played_whatever_its_date(saves):
    first, second = saves.create(start()), saves.create(start())
    advance(saves, second, second.match, date="2030-01-01")
    advance(saves, first, first.match.play_lines(WIN), date="1970-01-01")
    assert saves.latest().id == first.id
    assert saves.latest(over=False).id == second.id


def test_summaries_are_paged_newest_first(saves):
    ids = saves.database.write(lambda _: [saves.create(start(WIN * (n % 2))).id for n in range(70)])
    page = saves.summaries(limit=40)
    assert [play.id for play in page + saves.summaries(before=page[-1].counter)] == ids[::-1]
    assert [play.id for play in saves.summaries(over=True)] == ids[::-2]
    assert (page[0].status, page[0].winners) == ("Game over", ("Ann",))
    assert (page[1].status, page[1].scores) == ("R1 Ann", {"Ann": 0, "Bo": 0})


def test_hidden_scores_reach_the_summary_only_at_the_end(saves):
    save = saves.create(start(["roll 3", "hold"], POKE))
    assert (saves.summaries()[0].scores, saves.summaries()[0].shown) == (None, None)
    advance(saves, save, save.match.play_lines(["stop"]))
    assert saves.summaries()[0].shown == {"Ann": "$1.5", "Bo": "$0"}
    assert saves.latest().match.ledger.scores == (3, 0)


def test_a_finished_game_keeps_its_result_when_the_sums_change(saves, data):
    class Revised(Pig):
        def stop(self, state):
            return replace(state, ledger=state.ledger.pay(1, 9).finish([1]))

    kept = saves.create(start(["roll 3", "hold", "stop"])).match.outcome()
    with Saves(data, {"pig": replace(BOXED, rules=Revised)}, writing=False) as later:
        assert later.latest().match.outcome() == kept


def test_a_roll_is_counted_once_however_often_it_is_undone(saves):
    rolls = [("r1", D6, 4), ("slip", SLIP, "str"), ("slip", SLIP, "str")]
    save = saves.create(start())
    for _ in range(3):
        save = advance(saves, save, save.match.play(Throw(4)), rolls)
        save = advance(saves, save, save.match.undo())
    other = saves.create(start())
    advance(saves, other, other.match.play(Throw(4)), rolls[:1])
    assert histogram(saves)[D6] == {1: 0, 2: 0, 3: 0, 4: 2, 5: 0, 6: 0}
    assert histogram(saves)[SLIP]["str"] == 2

    saves.delete(save.id)
    assert {die: sum(faces.values()) for die, faces in histogram(saves).items()} == {D6: 1}
    with pytest.raises(Refusal, match="no saved game 1"):
        saves.load(save.id)


def test_an_unchanged_preference_writes_nothing(saves, data):
    assert saves.preference("players", []) == []
    saves.prefer("players", ["Zoë"])
    log = (data / f"{NAME}-wal").read_bytes()
    saves.prefer("players", ["Zoë"])
    assert (data / f"{NAME}-wal").read_bytes() == log
    saves.prefer("players", {"solo": None})
    assert saves.preference("players", []) == {"solo": None}


def test_another_thread_may_use_the_saves(saves):
    with ThreadPoolExecutor(3) as threads:
        made = list(threads.map(lambda _: saves.create(start()).id, range(6)))
    assert sorted(made) == [1, 2, 3, 4, 5, 6]


def test_a_second_writer_is_told_how_to_stop_the_first(saves, data):
    with pytest.raises(Refusal, match=f"already running.*kill {os.getpid()}.*systemctl stop"):
        Saves(data, PIGS)
    saves.close()
    with pytest.raises(Refusal, match="Not saved"):
        saves.create(start())
    Saves(data, PIGS).close()


def test_a_reader_follows_the_writer_and_cannot_write(saves, data):
    with Saves(data, PIGS, writing=False) as reader:
        assert reader.latest() is None
        save = saves.create(start(["roll 2"]))
        assert reader.latest().uid == save.uid
        with pytest.raises(Refusal, match="Not saved"):
            reader.delete(save.id)


def test_a_reader_creates_nothing(data):
    with Saves(data, PIGS, writing=False) as reader:
        assert (reader.summaries(), reader.preference("a", 1), histogram(reader)) == ([], 1, {})
    assert not data.exists()


@pytest.mark.parametrize("room", [0, 5000])
def test_a_full_disk_changes_nothing_and_play_goes_on_once_there_is_room(saves, data, room):
    save = saves.create(start(["roll 2"]))
    size = (data / f"{NAME}-wal").stat().st_size
    with (
        pytest.raises(Refusal, match=r"^Not saved: the disk is full"),
        no_file_may_pass(size + room),
    ):
        advance(saves, save, save.match.play(Throw(3)), [("r", D6, 3)], coached=True)
    assert saves.latest().record().text() == save.record().text()
    assert histogram(saves) == {}

    advance(saves, save, save.match.play(Hold()))
    saves.close()
    with Saves(data, PIGS) as again:
        assert again.latest().match.ledger.scores == (2, 0)


def test_a_full_disk_at_the_first_start_is_not_taken_for_damage(data):
    with no_file_may_pass(5000), Saves(data, PIGS) as saves:
        assert ["disk is full" in notice for notice in saves.notices] == [True]
    with Saves(data, PIGS) as saves:
        assert saves.notices == []
