"""The OLED on scenes that no game makes today, and the checks that the gallery relies on."""

from itertools import product

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.devices.keys import DIRECTIONS, Key, Press
from companion.engine.dice import DICE
from companion.engine.prompts import Choice, Choose, Number, Roll, tell
from companion.engine.views import Code, Page, Text
from companion.table.scene import Scene
from companion.ui.oled.canvas import Canvas
from companion.ui.oled.font import SMALL
from companion.ui.oled.layout import Layout
from companion.ui.oled.shortening import nicknames

LINES = tuple(Text(f"Line {number}") for number in range(30))


def screen_of(prompt):
    faces = (None,) * len(getattr(prompt, "dice", ()))
    return Layout(Scene(0, "Status", prompt, faces=faces, can_roll=bool(faces)))


def words(screen):
    canvas = screen.draw()
    assert list(canvas.faults()) == []
    return [written.text for written in canvas.written]


@pytest.mark.parametrize(
    ("places", "fault"),
    [([(110, 0)], "clipped"), ([(0, 57)], "clipped"), ([(0, 0), (19, 7)], "overlapping")],
)
def test_the_canvas_notices_clipped_and_overlapping_text(places, fault):
    canvas = Canvas()
    for x, y in places:
        canvas.text(x, y, "word", SMALL)
    assert [found.split(":")[0] for found in canvas.faults()] == [fault]


def test_a_long_page_scrolls_to_every_line():
    screen, seen = screen_of(tell(Page("Log", LINES))), set()
    for _ in range(12):
        seen.update(words(screen))
        screen.press(Press(Key.DOWN))
    assert seen >= {line.text for line in LINES}


def test_answers_that_leave_no_room_wait_behind_a_page_of_their_own():
    screen = screen_of(Choose("Which?", [Choice(c, c) for c in "abcd"], show=LINES))
    assert screen.crowded and "Line 0" in words(screen)
    assert screen.press(Press(Key.OK)) is None
    assert "▼ d" in words(screen) and screen.press(Press(Key.DOWN)) == 3


@pytest.mark.parametrize(("count", "width"), list(product([5, 7, 24, 65], [1, 4, 24, 40])))
def test_the_cursor_reaches_every_choice_and_is_always_on_the_screen(count, width):
    labels = [str(number).ljust(width, "w") for number in range(count)]
    screen = screen_of(Choose("Pick", [Choice(label, label) for label in labels]))
    cursor, reached = screen.widget, [0]
    for at in reached:
        reached += {cursor.moved(at, key) for key in DIRECTIONS} - set(reached)
        cursor.at = at
        assert labels[at] in "".join(words(screen))
    assert sorted(reached) == list(range(count))


@pytest.mark.parametrize("die", DICE.values(), ids=DICE)
def test_any_face_of_a_die_is_at_most_four_moves_away(die):
    cursor = screen_of(Roll("Roll", (die,), ("p",))).widget
    reached = {cursor.at}
    for _ in range(4):
        reached |= {cursor.moved(at, key) for at in reached for key in DIRECTIONS}
    assert reached >= set(range(len(die.faces)))


def test_a_masked_number_looks_the_same_whatever_it_is():
    screen = screen_of(Number("Ducats?", 0, 99, masked=True))
    before = screen.draw().image
    for key in (Key.RIGHT, Key.RIGHT, Key.UP):
        screen.press(Press(key))
    assert screen.draw().image == before and screen.press(Press(Key.OK)) == 11


def test_a_qr_code_scans():
    link = "http://192.168.100.200:8080/pair#123456"
    picture = screen_of(tell(Page("Pair", (Code(link),)))).draw().image.convert("L")
    large = cv2.resize(
        np.asarray(picture)[:, 64:], None, fx=6, fy=6, interpolation=cv2.INTER_NEAREST
    )
    assert cv2.QRCodeDetector().detectAndDecode(np.pad(large, 30, constant_values=255))[0] == link


def test_nicknames_are_short_drawable_and_all_different():
    players = ["Mary Jo Smith", "Mary Jo Adams", "Alexandria", "Alexandrine", "美咲", "Zoë"]
    assert nicknames(players) == {
        "Mary Jo Smith": "Mary S",
        "Mary Jo Adams": "Mary A",
        "Alexandria": "Alexandr",
        "Alexandrine": "Alexan 4",
        "美咲": "Seat 5",
    }


@pytest.mark.parametrize(
    ("name", "shown"), [("美咲", "#7f8e54b2"), ("Nguyễn", "Nguyen"), ("Al 🎲", "Al #1f3b2")]
)
def test_a_name_without_a_seat_is_spelt_in_questions_and_pages(name, shown):
    asked = Number(f"{name} starts on?", 0, 9)
    told = tell(Page("Players", (Text(f"{name} won"),)))
    for prompt in (asked, told):
        assert shown in " ".join(words(screen_of(prompt)))


def test_the_gallery_command_writes_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "companion.testing.gallery.PATIENCE", 0
    )  # test_gallery.py has the full tour.
    result = CliRunner().invoke(main, ["gallery", str(tmp_path), "--game", "den"])
    assert result.exit_code == 0 and result.stderr == ""
    assert result.stdout.split() == sorted(map(str, tmp_path.glob("den-*.png"))) != []


def test_a_name_keeps_its_number_when_a_line_breaks():
    page = Page("Scores", (Text("Player 1:10, Player 2:4"),))
    assert "Player 2:4" in words(screen_of(tell(page)))
