import pytest

from companion.engine.record import BadLine
from companion.store.importing import Arrival
from companion.store.saves import Saves
from tests.engine.pig import Throw
from tests.store.pigs import PIGS, advance, line_of_play, start, take

RECORD = "game: pig\nplayers: Zoë, O'Neil\n\nroll 2\nhold\nadjust Zoë +1\n"


def test_the_same_game_typed_another_way_is_not_taken_twice(saves):
    assert take(saves, RECORD) == [Arrival.ADDED]
    exported = saves.latest().record().text()
    retyped = (
        RECORD.upper().replace(" ", "\t ").replace("'", "\u2019"),
        "# Again\ngoal: 30\ntrack: full\n" + RECORD.replace("ë", "e\u0308"),
        exported,
        exported.replace("id:", "# id:"),
    )
    for text in retyped:
        assert take(saves, text, "utf-16") == [Arrival.KNOWN]
    assert len(saves.summaries()) == 1


def test_a_game_that_was_played_here_is_known_by_its_moves(saves):
    saves.create(start(["roll 2", "hold", "adjust Zoë +1"], players=("Zoë", "O'Neil")))
    assert take(saves, RECORD) == [Arrival.KNOWN]
    assert take(saves, RECORD.replace("roll 2", "roll 3")) == [Arrival.ADDED]
    assert take(saves, "goal: 100\n" + RECORD) == [Arrival.ADDED]


@pytest.mark.parametrize("notes", [("id: a", "id: b"), ("date: 2026-01-01", "date: 2026-01-02")])
def test_two_plays_may_have_the_same_moves(saves, notes):
    both = "".join(RECORD.replace("\n\n", f"\n{note}\n") for note in notes)
    assert take(saves, both) == [Arrival.ADDED] * 2
    assert take(saves, both) == [Arrival.KNOWN] * 2


def test_a_file_is_taken_whole_or_not_at_all(saves):
    with pytest.raises(BadLine, match="line 13"):
        take(saves, RECORD + RECORD + "roll 7")
    assert saves.summaries() == []


def test_an_export_keeps_its_text_and_gets_luck_of_its_own(saves, tmp_path):
    save = saves.create(start(["roll 2"], players=("=A1+2", 'Bo "B", #2')))
    marks = {"date": "2026-12-25 20:45:00", "minutes": 0, "coached": True, "assisted": True}
    text = advance(saves, save, save.match, **marks).record().text()
    with Saves(tmp_path / "other", PIGS) as other:
        take(other, text)
        assert other.latest().record().text() == text
        assert other.latest().luck != save.luck


def test_an_earlier_a_later_and_a_different_export_of_a_game_that_is_here(saves):
    save = saves.create(start().play(Throw(2), automatic=True))
    early = save.record().text()
    assert take(saves, early + "roll 3\n") == [Arrival.FURTHER]
    assert line_of_play(saves.latest().match)[0] == [("roll 2", True), ("roll 3", False)]
    assert saves.latest().luck == save.luck
    assert take(saves, early) == [Arrival.KNOWN]

    assert take(saves, early + "roll 4\n") == [Arrival.LATER]
    for again in ("roll 4\n", "roll 3\n"):
        assert take(saves, early + again) == [Arrival.KNOWN]
    assert [saves.load(play.id).match.state.pot for play in saves.summaries()] == [6]
    assert saves.load_version(1).match.state.pot == 5


@pytest.mark.parametrize("differing", ["adjust Zoë -{}", "date: 2{:03}-01-01"])
def test_the_work_of_an_import_does_not_grow_with_the_similar_games_here(saves, differing):
    def instructions(numbers):
        counted = []
        with saves.database.reading() as db:
            db.set_progress_handler(lambda: counted.append(1), 1)
        take(saves, "".join(RECORD.replace("\n\n", f"\n{differing.format(n)}\n") for n in numbers))
        return len(counted)

    instructions([1])
    few = instructions([2])
    instructions(range(3, 60))
    assert instructions([60]) < 1.1 * few
