from pathlib import Path

import pytest

from companion.engine.errors import Refusal
from companion.engine.sheet import Sheet, Wins
from companion.games import GAMES
from companion.store.backup import back_up
from companion.store.checkup import check
from companion.store.restore import restore
from companion.store.saves import Saves
from companion.store.sheets import Sheets

BIRDS = 'title = "Zoë\'s birds"\nrows = ["Birds", "Eggs"]\nwins = "lowest"\nbgg = 7\n'


def write(data, text, name="birds.toml", encoding="utf-8"):
    (data / "sheets").mkdir(parents=True, exist_ok=True)
    (data / "sheets" / name).write_bytes(text.encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_from_any_editor(tmp_path, encoding):
    write(tmp_path, BIRDS.replace("\n", "\r\n").replace('"lowest"', "“Lowest”"), encoding=encoding)
    assert Sheets(tmp_path).all() == [Sheet("Zoë's birds", ("Birds", "Eggs"), Wins.LOWEST, bgg=7)]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("rows = []", "needs a title"),
        ('title = " "', "needs a title"),
        ('title = "A"\nrow = []', "Did you mean rows"),
        ('title = "A"\nrows = "B"', "rows must be a list"),
        ('title = "A"\nrows = ["B", "b"]', "Two rows"),
        ('title = "A"\nwins = "most"', '"highest", "lowest" or "together"'),
        ('title = "A"\nbgg = "7"', "with no quotes"),
        ('title = "A"\nformat = 2', "newer release"),
        ('title = "ZOË\'S BIRDS"', "has the title of birds.toml"),
        ("title = ", "line 1|end of document"),
        ("#" * 70_000, "64 KiB"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_sheet_is_named_and_the_others_open(tmp_path, text, reason):
    write(tmp_path, BIRDS)
    write(tmp_path, text, "other.toml")
    (fault,) = check(tmp_path, GAMES)
    with pytest.raises(Refusal, match=reason):
        raise Refusal(fault)
    assert "other.toml" in fault and len(Sheets(tmp_path).all()) == 1


def test_a_title_is_never_a_path_and_never_takes_another_sheets_place(tmp_path):
    sheets = Sheets(tmp_path)
    for title in ("../../up", "明美", "明子", "Hearts"):
        sheets.keep({"title": title})
    with pytest.raises(Refusal, match="already a sheet called hearts"):
        sheets.keep({"title": "hearts"}, instead_of="明美")
    sheets.keep({"title": "Spades", "target": 500}, instead_of="hearts")
    sheets.keep({"title": "Hearts", "rounds": 3})
    sheets.remove("明子")
    assert {path.parent.name for path in tmp_path.rglob("*.toml*")} == {"sheets"}
    assert [sheet.title for sheet in sheets.all()] == ["../../up", "Hearts", "Spades", "明美"]
    assert [s.rounds for s in sheets.all(GAMES["pad"].sheets) if s.title == "Hearts"] == [3]


def test_a_removed_sheet_comes_back_but_takes_no_others_place(tmp_path):
    write(tmp_path, BIRDS)
    (birds,) = (sheets := Sheets(tmp_path)).all()
    sheets.remove(birds.title)
    (file,) = sheets.removed()
    sheets.keep({"title": birds.title})
    with pytest.raises(Refusal, match="already a sheet"):
        sheets.bring_back(file)
    with pytest.raises(Refusal, match="not among the removed"):
        sheets.bring_back("birds.toml")
    sheets.remove(birds.title)
    sheets.bring_back(file)
    assert sheets.all() == [birds] and list(sheets.removed().values()) == [Sheet(birds.title)]


def test_sheets_are_backed_up(tmp_path):
    write(data := tmp_path / "data", BIRDS)
    Saves(data, GAMES).close()
    back_up(data, GAMES, tmp_path / "backup.zip")
    restore(tmp_path / "backup.zip", tmp_path / "new", GAMES)
    assert Sheets(tmp_path / "new").all() == Sheets(data).all() != []


def test_the_frozen_sheet_opens():
    wanted = Sheet("Zoë's birds", ("Eggs", "Food, stored"), Wins.LOWEST, 50, 4, 7)
    assert wanted in Sheets(Path(__file__).parents[1] / "frozen").all()
