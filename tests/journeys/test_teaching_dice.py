"""Teaching the camera from the menu, with a stand-in for the camera."""

from base64 import b64decode
from concurrent.futures import Future
from functools import partial

import pytest

from companion.devices.camera import Taught
from companion.engine.dice import D4, Reading
from companion.engine.errors import Refusal
from companion.engine.views import Picture
from companion.table.table import Extra
from companion.testing import Rig
from companion.ui import camera
from companion.ui.web import wire

HALF_LIT = bytes([0] * 48 + [255] * 48) * 96


class Pupil:
    def __init__(self, rig):
        self.rig, self.asked = rig, []

    def teach(self, die, face):
        self.asked.append((die, face))
        self.lesson = Future()
        return self.lesson

    def stores(self, doubt=""):
        taught = Taught("Taught")
        taught.file = self.rig.data / f"{len(self.asked)}.png"
        taught.picture, taught.doubt = Picture(96, HALF_LIT, "A face"), doubt
        taught.file.touch()
        self.lesson.set_result(taught)
        self.rig.settle()
        return taught.file


@pytest.fixture
def pupil(tmp_path):
    with Rig(tmp_path, players=["Ann"]) as rig:
        pupil = Pupil(rig)
        rig.table.extras.append(Extra("Teach", partial(camera.teaching_menu, pupil.teach)))
        for choice in ("Device", "Teach", "d4", "learn"):
            rig.choose(choice)
        yield pupil


def test_the_menu_teaches_a_face_at_a_time(pupil):
    rig = pupil.rig
    rig.readers.rolled([Reading(D4, None)])  # Laying the die down is not a roll.
    first = pupil.stores()
    assert rig.notice == ""
    rig.choose("keep")
    rig.choose("learn")
    pupil.lesson.set_exception(Refusal("No die in the tray"))
    rig.settle()
    assert rig.notice == "No die in the tray"
    for choice in ("skip", "skip", "learn"):
        rig.choose(choice)
    last = pupil.stores()
    rig.choose("keep")
    assert pupil.asked == [(D4, 1), (D4, 2), (D4, 4)] and "last face" in rig.notice
    assert first.exists() and last.exists()


def test_what_was_stored_is_shown_and_can_be_refused(pupil):
    rig, file = pupil.rig, pupil.stores(doubt="d20 19")
    assert rig.sees("1?") and rig.sees("19") and not list(rig.console.canvas.faults())
    panel = rig.pi.panel.picture
    assert (bool(panel.getpixel((70, 30))), bool(panel.getpixel((120, 30)))) == (False, True)
    assert b64decode(wire.prompt(rig.screen.scene)["show"][0]["grey"]) == HALF_LIT

    rig.choose("forget")
    rig.choose("learn")
    assert not file.exists() and pupil.asked == [(D4, 1), (D4, 1)]


def test_a_lesson_that_nobody_waited_to_see_is_not_kept(pupil):
    pupil.rig.choose("skip")
    assert not pupil.stores().exists()
