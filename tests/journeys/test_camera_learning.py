"""A game with the real worker, which reads a rendered tray."""

from contextlib import closing

from companion.devices.camera import Camera
from companion.devices.camera.virtual import FilmedTray
from companion.engine.dice import D6, Reading
from companion.testing import Rig
from companion.testing.stand_ins import eventually
from companion.ui.camera import Tutor


def test_a_correction_is_learnt_and_an_undo_forgets_it(tmp_path):
    def views():
        return [path.name.split("-")[1:3] for path in tmp_path.glob("dice/seen/*.png")]

    with Rig(tmp_path, players=["Ann"]) as rig, closing(FilmedTray(taught=False)) as tray:
        camera = Camera(tray, tmp_path, rig.readers.rolled, rig.readers.news)
        Tutor(rig.table, rig.readers, camera)
        with closing(camera):
            camera.start()
            rig.new_game("crits", real_dice=True)
            rig.read_on()
            eventually(lambda: camera.connected, timeout=120)
            tray.roll([Reading(D6, 3)])
            eventually(lambda: (rig.settle(), rig.notice == "Read d6 3")[1], timeout=120)
            rig.back()
            rig.roll(5)
            eventually(views, timeout=120)
            assert views() == [["d6", "5"]]
            rig.back()
            eventually(lambda: not views(), timeout=120)
