"""What a prompt tells the reader, and what the reader learns from the dice that are entered."""

from dataclasses import replace

import numpy as np
import pytest

from companion.engine.dice import D4, D6, D8, D10, D20, SLIP, Reading
from companion.vision import taught
from companion.vision.find import Spot
from companion.vision.reader import Reader, view_of
from companion.vision.rolls import Practice
from companion.vision.taught import SIDE, TaughtFace, forget_views, keep_view, load_views
from companion.vision.verdict import Sighting, as_thrown
from tests.vision.pictures import alone, seen


def sighting(face, chances, hint=1.0):
    spot = Spot(0, 0, 50, hint, np.eye(13)[1])
    return Sighting(Reading(next(iter(chances)), face), spot, chances, dict.fromkeys(chances, face))


def fitted(sightings, *thrown):
    return [(s.reading.die, s.reading.face) for s in as_thrown(sightings, thrown)]


def test_a_die_is_known_by_what_the_others_leave():
    barrel, cube = sighting(3, {D6: 0.7, D4: 0.3}), sighting(5, {D6: 1})
    assert fitted([barrel, cube], D4, D6) == [(D4, 3), (D6, 5)]


def test_two_dice_that_could_be_each_other_are_asked_for():
    both = [sighting(face, {D8: 0.5, D10: 0.5}) for face in (2, 7)]
    assert [face for _, face in fitted(both, D8, D10)] == [None, None]


def test_a_phantom_is_dropped_but_a_wrong_die_is_reported():
    die, phantom = sighting(5, {D6: 1}), sighting(1, {D6: 1}, hint=0.45)
    assert fitted([phantom, die], D6) == [(D6, 5)]
    assert fitted([sighting(17, {D20: 1})], D6) == [(D20, 17)]
    assert len(fitted([die, sighting(2, {D6: 1})], D6)) == 2


def entered(die, shown, face, seed):
    picture = alone(die, shown, seed)
    return view_of(picture, Reader().read(picture)[0].spot, die, face)


def test_an_icon_is_read_once_it_has_been_entered_twice():
    views = [entered(SLIP, "wis", "wis", seed) for seed in (1, 2)]
    assert seen(Reader(views[:1]), alone(SLIP, "wis", 3)) == [(SLIP, None)]
    assert seen(Reader(views), alone(SLIP, "wis", 3)) == [(SLIP, "wis")]
    assert seen(Reader(views), alone(SLIP, "con", 3)) == [(SLIP, None)]


def test_a_wrong_entry_never_becomes_a_reading_and_the_next_one_mends_it():
    wrong, right = entered(D8, 4, 2, 1), entered(D8, 4, 4, 2)
    assert seen(Reader([wrong]), alone(D8, 4, 3)) == [(D8, None)]
    assert seen(Reader([wrong]), alone(D8, 2, 3)) == [(D8, 2)]
    assert seen(Reader([wrong, right]), alone(D8, 4, 3)) == [(D8, 4)]


@pytest.fixture
def view():
    return TaughtFace(D20, 1, np.zeros((SIDE, SIDE, 3), np.uint8))


def test_the_oldest_views_give_way(tmp_path, view, monkeypatch):
    monkeypatch.setattr(taught, "MOST_VIEWS", 6)
    for step, face in enumerate([2, 3, 4, 1, 1, 1, 1, 1]):
        keep_view(tmp_path, replace(view, face=face), "game", step)
    assert [view.face for view in load_views(tmp_path)] == [1, 1, 1, 1, 4, 3]
    assert len(list((tmp_path / "dice" / "seen").iterdir())) == 6


def test_an_undo_forgets_only_its_own_views(tmp_path, view):
    for face, (game, step) in enumerate([("a", 4), ("a", 5), ("../b", 5)], 1):
        keep_view(tmp_path, replace(view, face=face), game, step)
    forget_views(tmp_path, "a", after=4)
    assert [view.face for view in load_views(tmp_path)] == [3, 1]


@pytest.mark.parametrize(
    ("read", "faces", "learnt"),
    [
        ([[2, None]], [5, 2], [5]),
        ([[2], [6]], [2, 5], [5]),
        ([[2, 5]], [5, 2], []),
        ([[None, None]], [5, 2], []),
        ([[None]], [5, 2], []),
        ([[None, 1], [2, 5]], [5, 2], []),
    ],
    ids=["unsure", "corrected", "right", "two unsure", "one unseen", "thrown again"],
)
def test_a_die_is_learnt_only_if_it_is_clear_which_was_entered(read, faces, learnt):
    practice = Practice()
    for throw in read:
        practice.saw("roll", [D6, D6], None, [sighting(face, {D6: 1}) for face in throw])
    mistakes = practice.mistakes("roll", [Reading(D6, face) for face in faces])
    assert [reading.face for _, reading in mistakes] == learnt
