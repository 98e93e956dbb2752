import os
from itertools import count

import cv2
import pytest

from companion.devices.camera import sources as camera_sources
from companion.devices.camera.sources import WARM_UP, source_named
from companion.engine.dice import D6
from companion.engine.errors import Refusal
from tests.vision.pictures import alone


def until_lost(source, reason):
    frames = []
    with pytest.raises(Refusal, match=reason):
        frames.extend(source.frames())
    return frames


def test_the_pi_camera_streams_through_its_program(tmp_path, monkeypatch):
    picture = alone(D6, 4)
    jpeg = cv2.imencode(".jpg", picture)[1].tobytes()
    (tmp_path / "film").write_bytes(b"noise" + jpeg * (WARM_UP + 2) + jpeg[:500])
    program = tmp_path / "rpicam-vid"
    program.write_text(f'#!/bin/sh\ndd bs=999 if="{tmp_path}/film"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    frames = until_lost(source_named("pi"), "unplugged")
    assert [abs(frame.astype(int) - picture).mean() < 3 for frame in frames] == [True, True]


def test_the_pi_camera_names_the_missing_package(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert until_lost(source_named("pi"), "rpicam-apps") == []


class Capture:
    """A webcam that insists on 30 frames a second, and is pulled out after three seconds."""

    grabbed, released = 0, False

    def isOpened(self):
        return True

    def set(self, setting, value):
        return False

    def grab(self):
        self.grabbed += 1
        return self.grabbed <= 90

    def retrieve(self):
        return True, self.grabbed

    def release(self):
        self.released = True


def test_a_webcam_is_warmed_up_thinned_and_released(monkeypatch):
    capture, ticks = Capture(), count()
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: capture)
    monkeypatch.setattr(camera_sources, "monotonic", lambda: next(ticks) / 30)
    assert until_lost(source_named("0"), "unplugged") == list(range(1 + 3 * WARM_UP, 91, 3))
    assert capture.released


def test_only_a_device_is_opened(tmp_path):
    (tmp_path / "film.avi").touch()
    for name in ("film.avi", "video9"):
        assert until_lost(source_named(str(tmp_path / name)), "unplugged") == []
