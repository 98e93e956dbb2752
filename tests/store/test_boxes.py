import tracemalloc
from pathlib import Path

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.engine.errors import Malformed, Refusal
from companion.games import GAMES
from companion.store.box_file import edit_box, read_box
from companion.store.boxes import Boxes, Tag
from companion.store.checkup import check
from companion.store.toml import parse_toml, toml_text
from tests.store.pigs import BOXED, PIGS

MINE = '# Bought in 2019\nowner = "Zoë"\n\n[pot]\nleast = 2  # house rule\n'
VALUES = {"owner": "Zoë", "pot.least": 2}
THREE = Tag("04a1b2c3", "pig", {"face": "3"})
quickly = settings(max_examples=80, deadline=None, derandomize=True, database=None)


@pytest.fixture
def boxes(data):
    return Boxes(data, PIGS)


@pytest.fixture
def file(data):
    (data / "boxes").mkdir(parents=True)
    return data / "boxes" / "pig.toml"


def test_with_no_file_the_box_is_empty_and_nothing_is_made(boxes, data):
    boxes.update("pig", {"owner": None})
    assert (boxes.box("pig"), boxes.tags(), boxes.notices, data.exists()) == ({}, [], [], False)
    assert "pot.least = 0 to 99" in boxes.download("pig")


@pytest.mark.parametrize(
    "saved",
    [
        MINE.encode(),
        MINE.encode("utf-16"),
        MINE.replace("least = 2", 'most = ""\nleast = "2"').encode(),
        MINE.replace("\n", "\r\n").encode("cp1252"),
        MINE.replace('"Zoë"', "\u201cZoe\u0308\u201d").encode("utf-8-sig"),
        MINE.replace("[pot]\nleast", "[Pot]\nLEAST").rstrip().encode(),
        MINE.replace("[pot]\nleast", "pot.least").encode(),
        MINE.replace("[pot]\nleast", '"pot.least"').encode(),
        MINE.replace("[pot]\nleast = 2", "pot = { least = 2 }").encode(),
    ],
)
def test_a_file_is_read_and_changed_however_it_was_written(boxes, file, saved):
    file.write_bytes(saved)
    assert boxes.box("pig") == VALUES
    changes = {"pot.least": 3, "pot.most": 9, "sty.back.name": 'The "Ritz"'}
    boxes.update("pig", {**changes, "owner": None})
    boxes.teach(THREE)
    assert (boxes.box("pig"), boxes.tags()) == (changes, [THREE])


def test_a_file_of_mixed_encodings_is_kept_when_it_is_first_changed(boxes, file):
    file.write_bytes(mixed := "# From José\n".encode() + MINE.encode("cp1252"))
    boxes.teach(THREE)
    boxes.update("pig", {"pot.least": 3})
    assert [kept.read_bytes() for kept in file.parent.glob("*.before-utf8-*")] == [mixed]
    assert "# Bought in 2019" in file.read_text() and "# house rule" in file.read_text()


def test_an_edit_is_picked_up_at_once(boxes, file):
    file.write_text(MINE, "utf-8")
    assert boxes.box("pig") is boxes.box("pig")
    file.write_text(MINE.replace("least = 2", "least = 4"), "utf-8")
    assert boxes.box("pig")["pot.least"] == 4
    file.unlink()
    assert boxes.box("pig") == {}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[pot\n", "line 1"),
        ("pot.lest = 1", "did you mean pot.least"),
        (
            "\n[Pot]\nleast = 100",
            "pot.least must be a whole number from 0 to 99, not 100 (at line 3)",
        ),
        ("pot.least = true", "whole number"),
        ("pot = { least = 5, most = 4 }", "above the most"),
        ("pot.least = 1\nPOT.least = 2", "twice"),
        ("owner = 3", "text in quotes"),
        ("format = 2\nnew = 1", "newer release"),
        ("tags = 1", "tags must be a table"),
        ("[tags]\n04a1 = { face = 7 }", "no Face of this game (at line 2)"),
        ("[tags]\n04a1 = { suit = 'x' }", "needs face or game"),
        ("[tags]\n04a1 = { game = 'poke' }", "box file of poke"),
        ("#" * 70_000, "64 KiB"),
        ("a" + ".a" * 1500 + " = 1", "too deep"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_file_is_named_and_never_overwritten(boxes, file, data, text, cause):
    file.write_text(text)
    assert boxes.box("pig") == {}
    (notice,) = boxes.notices
    assert "pig.toml" in notice and cause in notice
    assert cause in check(data, PIGS)[0]
    for change in (lambda: boxes.update("pig", {"owner": "Bo"}), lambda: boxes.teach(THREE)):
        with pytest.raises(Refusal, match="Not saved"):
            change()
    assert file.read_text() == text

    boxes.upload("pig", MINE.encode())
    assert (boxes.box("pig"), boxes.notices) == (VALUES, [])
    assert file.with_name("pig.toml.broken-1").read_text() == text


def test_a_folder_that_cannot_be_read_is_one_fault(boxes, file, data, monkeypatch):
    exists = Path.exists

    def barred(path):  # File modes do not stop root, who runs the tests in CI.
        if path.parent == file.parent:
            raise PermissionError(13, "Permission denied")
        return exists(path)

    monkeypatch.setattr(Path, "exists", barred)
    (fault,) = check(data, PIGS)
    assert f"{file.parent}: Permission denied. Check who owns it" in fault
    assert len(boxes.notices) == 1


@pytest.mark.parametrize("values", [{"pot.most": 1}, {"pot.least": "2"}, {"tags.a": "b"}])
def test_a_bad_value_changes_nothing(boxes, file, values):
    file.write_text(MINE, "utf-8")
    with pytest.raises(Refusal):
        boxes.update("pig", {"owner": "Bo", **values})
    assert file.read_text("utf-8") == MINE


def test_an_upload_replaces_the_values_and_keeps_this_tables_tags(boxes):
    boxes.update("pig", {"pot.most": 50})
    boxes.teach(THREE)
    boxes.teach(Tag("0455", None, {"player": "Ann"}))
    with pytest.raises(Refusal, match="not a value"):
        boxes.upload("pig", b"majorities.noble = 5")
    boxes.upload("pig", f"{MINE}[tags]\n0455 = {{ face = 1 }}".encode("utf-16"))
    assert boxes.box("pig") == VALUES
    assert boxes.tags() == [Tag("0455", "pig", {"face": "1"}), THREE]
    assert boxes.download("pig").startswith(MINE)


@pytest.mark.parametrize(
    ("upload", "reason"),
    [
        (b"", "no values"),
        (b"# Your copy of Pig in a Poke\nformat = 1\n", "no values"),
        (b'owner = ""', "no values"),
        (b"[tags]\n04a1 = { face = 1 }", "no values"),
        (b"[tags]\n04a1 = { game = 'poke' }", "another game, Pig in a Poke"),
    ],
)
def test_an_upload_that_would_erase_every_value_is_refused(boxes, file, upload, reason):
    file.write_text(MINE, "utf-8")
    with pytest.raises(Refusal, match=reason):
        boxes.upload("pig", upload)
    assert (list(file.parent.iterdir()), boxes.box("pig")) == ([file], VALUES)


def test_the_file_that_an_upload_replaces_is_kept_beside_it(boxes, file):
    file.write_bytes(MINE.encode("utf-16"))
    for _ in range(2):
        boxes.upload("pig", b"pot.most = 9\n")
    (kept,) = file.parent.glob("pig.toml.*")
    assert (kept.name, kept.read_bytes()) == ("pig.toml.before-upload-1", MINE.encode("utf-16"))


def tag_lines(uids, facts="{ face = 1 }"):
    return "".join(f"{uid} = {facts}\n" for uid in uids)


@pytest.mark.parametrize(
    "layout",
    [
        "",
        "[Tags]\nff = { face = 2 }\n[pot]\nmost = 9",
        "tags = { ff = { face = 2 } }",
        "tags.ff.face = 2\npot.most = 9\ntags.fe = { face = 2 }",
        "[tags.ff]\nface = 2\n[pot]\nmost = 9\n[tags.fe]\nface = 2",
    ],
)
def test_an_upload_keeps_and_moves_any_number_of_tags_in_one_pass(boxes, file, layout, monkeypatch):
    mine = [f"a{number}" for number in range(30)]
    file.write_text("[tags]\n" + tag_lines(mine))
    players = tag_lines(["ff", "fe"], "{ player = 'Bo' }")
    file.with_name("table.toml").write_text("[tags]\n" + players)
    parses, parse = [], tomlkit.parse
    monkeypatch.setattr(tomlkit, "parse", lambda text: parses.append(text) or parse(text))
    boxes.upload("pig", f"owner = 'Bo'\n{layout}".encode())
    assert sorted(tag.uid for tag in boxes.tags()) == sorted([*mine, "ff", "fe"])
    assert len(parses) <= 2


@pytest.mark.parametrize("part", [".a", ' . "a"', ".'#'"])
@pytest.mark.parametrize("form", ["a{} = 1", "[a{}]", 'x = {{ y = """a"b""", a{} = "" }}'])
def test_a_long_key_is_refused_before_it_takes_memory(part, form):
    parse_toml(b"a = 1", "pig.toml")  # Its imports are not what is measured.
    tracemalloc.start()
    with pytest.raises(Malformed, match="8 deep"):
        parse_toml(form.format(part * 3000).encode(), "pig.toml")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def test_keys_may_be_eight_deep_and_text_may_hold_any_dots():
    dots = "a" + ".a" * 20
    assert parse_toml(f"a.b.c.d.e.f.g.h = '{dots}' # {dots}".encode(), "pig.toml")
    with pytest.raises(Malformed, match="8 deep"):
        parse_toml(b"[a.b.c.d]\ne.f.g.h = { i = 1 }", "pig.toml")


def test_a_refused_value_is_named_as_the_screens_name_it(data):
    boxes = Boxes(data, GAMES)
    for game in GAMES.values():
        for field in game.box_fields:
            with pytest.raises(Refusal) as refusal:
                boxes.update(game.key, {field.key: "x" * 30})
            assert field.label in str(refusal.value) and field.key not in str(refusal.value)
    keys = {f.label: f.key for f in GAMES["cadwallon"].box_fields if f.group == "Adventure 2"}
    with pytest.raises(Refusal, match=r"^Alarm round \(Adventure 2\) comes after the last"):
        boxes.update("cadwallon", {keys["Rounds"]: 3, keys["Alarm round"]: 4})


def test_a_tag_taught_again_leaves_its_old_file(boxes, file, data):
    file.write_text('[Tags."04:A1:B2:C3"]\nFace = 3\n')
    assert boxes.tag("04A1B2C3") == THREE
    for game, facts in ((None, {"player": "Mary Jo"}), ("poke", {"game": "poke"})):
        boxes.teach(Tag(THREE.uid, game, facts))
        assert Boxes(data, PIGS).tags() == [Tag(THREE.uid, game, facts)]
    boxes.forget(THREE.uid)
    assert boxes.tag(THREE.uid) is None


def test_a_box_is_named_by_its_game_and_never_by_a_path(boxes):
    with pytest.raises(Refusal, match="no box called"):
        boxes.upload("../settings", b"")


KEYS = ["format", "tags", "pot", "least", "pot.most", "owner", "04a1", "face", "game", '""', "POT"]
ITEMS = ["1", "-1", "1.5", "nan", '"3"', '""', "[]", "[{}]", "{}", "{face=1}", "{a={}}", "00:00:00"]
LINES = st.one_of(
    st.builds("{} = {}".format, st.sampled_from(KEYS), st.sampled_from(ITEMS)),
    st.builds(str.format, st.sampled_from(["[{}]", "[[{}]]", "[tags.{}]"]), st.sampled_from(KEYS)),
)


@quickly
@given(st.binary(max_size=40) | st.lists(LINES, max_size=4).map(lambda x: "\n".join(x).encode()))
def test_any_file_is_read_and_can_be_changed_or_else_is_refused_by_name(saved):
    try:
        before = read_box(saved, "pig.toml", BOXED)
    except Malformed as refusal:
        assert "pig.toml" in str(refusal)
        return
    text = edit_box(toml_text(saved), {"pot.most": 7, "tags.ff": {"face": "2"}})
    after = read_box(text.encode(), "pig.toml", BOXED)
    assert after.values == {**before.values, "pot.most": 7}
    assert after.tags == {**before.tags, "ff": {"face": "2"}}


NAMES = st.sampled_from(["A", "Zoë", '"', "\\n", "\u201cB\u201d", "O\u2019Neil #2", "a - b", None])
CHANGES = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(["owner", "sty.front.name", "sty.back.name"], NAMES),
        **dict.fromkeys(["pot.least", "pot.most"], st.sampled_from([5, None])),
    },
)
LAYOUTS = [
    "",
    "pot.most = 5\nsty.back.name = 'A'\npot.least = 5\n",
    "sty = { back = { name = 'A' } }\n[tags]\n",
    "[sty.back]\nname = 'A'\n[pot]\nmost = 5\n[sty.front]\nname = 'A'",
    "[sty]\nback.name = 'A'\n",
]


@quickly
@given(st.sampled_from(LAYOUTS), st.lists(CHANGES, max_size=3))
def test_any_changes_to_any_layout_read_back(text, rounds):
    expected = dict(read_box(text.encode(), "pig.toml", BOXED).values)
    for changes in rounds:
        text = edit_box(text, changes)
        expected = {key: value for key, value in (expected | changes).items() if value}
        assert read_box(text.encode(), "pig.toml", BOXED).values == expected
