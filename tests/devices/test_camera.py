import subprocess
import sys
from contextlib import closing
from queue import SimpleQueue

import pytest

from companion.devices.camera import Camera
from companion.devices.camera.virtual import FilmedTray
from companion.engine.dice import D6, D20, SLIP, Reading
from companion.engine.errors import Refusal
from companion.vision.taught import load_faces

PATIENCE = 120


class Watched:
    """A started camera, and everything that it says, in order."""

    def __init__(self, source, data):
        self._heard = SimpleQueue()
        self.camera = Camera(source, data, lambda dice: self._heard.put(set(dice)), self._heard.put)
        self.camera.start()
        self.close = self.camera.close

    def next(self):
        return self._heard.get(timeout=PATIENCE)


def test_each_roll_is_heard_once_through_an_unplugging(tmp_path):
    first = {Reading(D6, 5), Reading(D20, 17), Reading(SLIP, "int")}
    with closing(FilmedTray()) as tray:
        tray.roll([Reading(D6, 1)])  # lying there at the start
        with closing(Watched(tray, tmp_path)) as watched:
            assert watched.next() == "Camera ready"
            assert watched.camera.connected
            tray.roll(first)
            tray.roll(first)
            tray.clear()
            assert [watched.next(), watched.next()] == [first, first]

            tray.unplug()
            assert watched.next() == "Camera unplugged"
            assert not watched.camera.connected
            with pytest.raises(Refusal, match="No camera"):
                watched.camera.teach(D20, 1).result(0)
            tray.roll([Reading(D6, 2)])
            tray.plug()
            assert watched.next() == "Camera ready"
            tray.roll([Reading(D6, 3)])
            assert watched.next() == {Reading(D6, 3)}
        assert not watched.camera.connected


def test_a_face_taught_from_the_tray_outlives_a_crash(tmp_path):
    with closing(FilmedTray(taught=False)) as tray, closing(Watched(tray, tmp_path)) as watched:
        assert watched.next() == "Camera ready"
        with pytest.raises(Refusal, match="No die in sight"):
            watched.camera.teach(SLIP, "wis").result(PATIENCE)
        tray.roll([Reading(SLIP, "wis")])
        assert watched.next() == {Reading(D6, None)}
        assert watched.camera.teach(SLIP, "wis").result(PATIENCE) == "Taught slip wis"
        assert len(load_faces(tmp_path)[0]) == 1

        watched.camera._worker.kill()
        assert [watched.next(), watched.next()] == ["Camera stopped", "Camera ready"]
        tray.roll([Reading(SLIP, "wis")])
        assert watched.next() == {Reading(SLIP, "wis")}

        load_faces(tmp_path)[0][0].path.unlink()
        tray.roll([Reading(SLIP, "wis")])
        assert watched.next() == {Reading(D6, None)}


def test_without_opencv_it_says_so(tmp_path, monkeypatch):
    (tmp_path / "cv2.py").write_text("raise ImportError('no OpenCV')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with closing(Watched(str(tmp_path / "video0"), tmp_path)) as watched:
        assert watched.next() == "Camera needs OpenCV"


def test_the_companions_own_process_loads_no_opencv():
    check = "import sys, companion.devices.camera; print({'cv2', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"
