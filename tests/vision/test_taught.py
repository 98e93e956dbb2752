from pathlib import Path
from shutil import copytree

from companion.engine.dice import D8, D20, SLIP
from companion.vision import taught
from companion.vision.photo import open_photo
from companion.vision.reader import Reader
from companion.vision.taught import forget_views, load_faces, load_views
from tests.vision.pictures import alone, seen

FROZEN = Path(__file__).parents[1] / "frozen"


def test_faces_taught_by_the_first_release_are_still_read():
    faces, complaints = load_faces(FROZEN)
    assert not complaints
    picture = open_photo(FROZEN / "dice" / "roll.jpg")
    assert seen(Reader(faces), picture) == [(D20, 17), (SLIP, "dex")]


def test_views_learnt_by_the_second_release_are_still_read_and_forgotten(tmp_path):
    copytree(FROZEN / "dice" / "seen", tmp_path / "dice" / "seen")
    assert seen(Reader(load_views(tmp_path)), alone(SLIP, "wis", 3)) == [(SLIP, "wis")]
    forget_views(tmp_path, "frozen", after=1)
    assert len(load_views(tmp_path)) == 1


def test_newer_and_damaged_files_are_named_and_left_alone(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(taught, "FORMAT", 2)
        Reader().lesson(tmp_path, D8, 1, alone(D8, 1))
    (tmp_path / "dice" / "d8-1-2.png").write_bytes(b"\x89PNG")
    before = {path: path.read_bytes() for path in (tmp_path / "dice").iterdir()}

    Reader(load_faces(tmp_path)[0]).lesson(tmp_path, D8, 1, alone(D8, 1))

    faces, (newer, damaged) = load_faces(tmp_path)
    assert [(face.die, face.face) for face in faces] == [(D8, 1)]
    assert "d8-1-1.png was taught by a newer release" in newer
    assert "d8-1-2.png is damaged" in damaged
    assert {path: path.read_bytes() for path in before} == before
