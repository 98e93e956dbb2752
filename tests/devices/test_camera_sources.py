import os
from contextlib import closing
from itertools import count
from queue import SimpleQueue

import cv2
import pytest

from companion.devices.camera import Camera, worker
from companion.devices.camera.worker import WARM_UP, source_named
from companion.engine.dice import D6
from companion.engine.errors import Refusal
from tests.vision.pictures import alone


def until_lost(source, reason):
    frames = []
    with pytest.raises(Refusal, match=reason):
        frames.extend(source.frames())
    return frames


@pytest.fixture
def rpicam(tmp_path, monkeypatch):
    def write(script):
        (tmp_path / "rpicam-vid").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "rpicam-vid").chmod(0o755)

    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return write


@pytest.mark.parametrize(
    ("complaint", "reason"),
    [
        ("ERROR: *** no cameras available ***", "Camera not found: check its ribbon"),
        ("ERROR: *** failed to acquire camera /base/soc/imx708@1a ***", "in use by another"),
        ("ERROR: Device timeout detected, attempting a restart!!!", "Camera timed out"),
        ("ERROR: *** failed to allocate buffers ***", "^Camera: failed to allocate buffers$"),
    ],
)
def test_the_pi_camera_gives_its_programs_reason(rpicam, complaint, reason):
    rpicam(f"yes INFO | head -n 30000 >&2; echo '{complaint}' >&2; exit 255")
    assert until_lost(source_named("pi"), reason) == []


def test_a_fixed_focus_reaches_the_program_in_dioptres(rpicam, tmp_path):
    rpicam(f'echo "$@" > "{tmp_path}/options"')
    news = SimpleQueue()
    with closing(Camera("pi", tmp_path, print, news.put, focus_cm=16)) as camera:
        camera.start()
        assert news.get(timeout=120) == "Camera gives no pictures"
    assert (tmp_path / "options").read_text().endswith("manual --lens-position 6.25\n")


def test_a_pi_camera_that_keeps_failing_is_tried_ever_more_rarely(rpicam, tmp_path, monkeypatch):
    rpicam("exit 255")
    pauses = []

    def sleep(seconds):
        pauses.append(seconds)
        if len(pauses) == 9:
            raise SystemExit

    monkeypatch.setattr(worker, "sleep", sleep)
    monkeypatch.setattr(worker, "monotonic", lambda: 0)
    with pytest.raises(SystemExit):
        worker.Worker(tmp_path, []).keep_watching(source_named("pi"))
    assert pauses == [0.5, 1, 2, 4, 8, 16, 32, 60, 60]


def test_the_pi_camera_streams_through_its_program(tmp_path, rpicam):
    picture = alone(D6, 4)
    jpeg = cv2.imencode(".jpg", picture)[1].tobytes()
    (tmp_path / "film").write_bytes(b"noise" + jpeg * (WARM_UP + 2) + jpeg[:500])
    rpicam(f'dd status=none bs=999 if="{tmp_path}/film"')
    frames = until_lost(source_named("pi"), "gives no pictures")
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
    monkeypatch.setattr(worker, "monotonic", lambda: next(ticks) / 30)
    assert until_lost(source_named("0"), "unplugged") == list(range(1 + 3 * WARM_UP, 91, 3))
    assert capture.released


def test_only_a_device_is_opened(tmp_path):
    (tmp_path / "film.avi").touch()
    for name in ("film.avi", "video9"):
        assert until_lost(source_named(str(tmp_path / name)), "unplugged") == []
