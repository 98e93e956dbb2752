import cv2
import numpy as np
import pytest

from companion.engine.dice import D4, D6, D8, D10, D12, D20, SLIP
from companion.engine.errors import Refusal
from companion.vision.reader import Reader
from companion.vision.render.tray import draw_tray, taught_set
from companion.vision.taught import load_faces
from tests.vision.pictures import alone, in_a_row, seen

SIX = [(D6, face) for face in (3, 1, 6, 2, 5, 4)]


@pytest.fixture(scope="module")
def faces():
    return taught_set()


@pytest.fixture(scope="module")
def reader(faces):
    return Reader(faces)


@pytest.mark.parametrize("felt", [(70, 95, 40), (15, 15, 15), (190, 195, 200)])
def test_pips_need_no_teaching(felt):
    assert seen(Reader(), in_a_row(SIX, felt=felt)) == SIX


@pytest.mark.parametrize("zoom", [0.45, 2.5])
def test_dice_are_found_at_any_size(zoom):
    picture = cv2.resize(in_a_row(SIX, 1), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    assert seen(Reader(), picture) == SIX


def test_a_close_crop_is_one_die():
    picture = draw_tray([(D6, 5)], places=[(37, 37)], area=(74, 74))
    assert seen(Reader(), picture) == [(D6, 5)]


def test_touching_dice_are_told_apart(reader):
    dice = [(D6, 6), (D6, 4), (D20, 16), (D12, 9), (SLIP, "wis")]
    assert seen(reader, in_a_row(dice, 2, gap=63)) == dice


def test_drakors_six_dice(reader):
    dice = [(D4, 2), (D6, 3), (D8, 6), (D10, 9), (D12, 11), (D20, 18)]
    assert seen(reader, in_a_row(dice, 3)) == dice


@pytest.mark.parametrize("die", [D20, SLIP], ids=["d20", "slip"])
def test_every_face_is_read_turned_and_from_the_side(reader, die):
    dice = [(die, face) for face in die.faces]
    for start in range(0, len(dice), 7):
        row = dice[start : start + 7]
        assert seen(reader, in_a_row(row, start, felt=(40, 40, 120))) == row


@pytest.mark.parametrize("area", [(1, 1), (500, 3), (320, 240)])
def test_an_empty_tray_has_no_dice(reader, area):
    assert seen(reader, draw_tray([], area=area)) == []


def test_noise_has_no_values(reader):
    noise = np.random.default_rng(0).integers(0, 256, (200, 200, 3), np.uint8)
    assert [face for _, face in seen(reader, noise) if face] == []


def test_untaught_dice_are_not_read_as_pips():
    dice = [(D6, 1), (D8, 8), (D12, 1), (D20, 20)]
    assert seen(Reader(), in_a_row(dice, pips=False)) == [(die, None) for die, _ in dice]


def test_an_untaught_face_is_not_taken_for_its_likeness(faces):
    dice = [(D20, 18), (D12, 6), (D10, 3), (SLIP, "str")]
    reader = Reader(taught for taught in faces if (taught.die, taught.face) not in dice)
    assert seen(reader, in_a_row(dice)) == [(die, None) for die, _ in dice]


def test_a_blurred_die_is_not_guessed(reader):
    blurred = cv2.GaussianBlur(alone(D20, 16), (0, 0), 3.5)
    assert [face for _, face in seen(reader, blurred) if face] == []


def test_one_photo_teaches_a_face_for_good(tmp_path):
    for face in (6, 9):
        Reader().teach(tmp_path, D10, face, alone(D10, face, face))
    dice = [(D10, 9), (D10, 6), (D6, 6)]
    dim = cv2.convertScaleAbs(in_a_row(dice, 5, size=46, felt=(150, 170, 190)), alpha=0.7)
    assert seen(Reader(load_faces(tmp_path)[0]), dim) == dice


def test_a_lesson_names_the_face_that_it_cannot_be_told_from(tmp_path):
    reader = Reader()
    assert reader.teach(tmp_path, SLIP, "dex", alone(SLIP, "dex")) is None
    assert reader.teach(tmp_path, SLIP, "con", alone(SLIP, "dex", 1)).face == "dex"
    assert seen(reader, alone(SLIP, "dex", 2)) == [(SLIP, None)]


def test_a_lesson_never_destroys_another(tmp_path):
    reader, blue, stored = Reader(), alone(D8, 3), {}
    for picture in (blue, cv2.convertScaleAbs(blue, beta=40), blue[..., ::-1].copy(), blue):
        path = reader.lesson(tmp_path, D8, 3, picture)[0].path
        stored[path] = path.read_bytes()
    assert len(stored) == 4
    assert {face.path: face.path.read_bytes() for face in load_faces(tmp_path)[0]} == stored


@pytest.mark.parametrize(("dice", "reason"), [([], "No die"), ([(D8, 1), (D8, 2)], "2 dice")])
def test_teaching_needs_exactly_one_die(tmp_path, dice, reason):
    with pytest.raises(Refusal, match=reason):
        Reader().teach(tmp_path, D8, 1, draw_tray(dice, area=(260, 200)))
    assert not list(tmp_path.iterdir())


def test_an_untaught_face_does_not_borrow_the_numeral_of_another_die(tmp_path):
    def painted(face, colour):
        return (alone(D6, face, pips=False) * np.array(colour)).astype(np.uint8)

    reader, red, blue = Reader(), (0.15, 0.15, 1), (1, 0.5, 0.1)
    reader.teach(tmp_path, D4, 4, painted(4, blue))  # A barrel d4 is much like a cube.
    reader.teach(tmp_path, D6, 2, painted(2, red))
    assert seen(reader, painted(4, blue)) == [(D4, 4)]
    assert [face for _, face in seen(reader, painted(4, red))] == [None]
