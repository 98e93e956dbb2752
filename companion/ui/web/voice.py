"""What a page says aloud. It is the same for every phone, since the whole table hears it."""

from companion.table.scene import Scene
from companion.table.writer import Table
from companion.ui.web.replies import Json


class Voice:
    """Make it on the table's thread. `cue` is safe from any."""

    def __init__(self, table: Table) -> None:
        self._latest = table.scene, 0, 0
        table.subscribe(self._follow)

    def _follow(self, scene: Scene) -> None:
        before, questions, scenes = self._latest
        self._latest = scene, questions + (scene.serial != before.serial), scenes + 1

    def cue(self) -> Json:
        """A page says the `text` of a new `question`, and the `notice` of any other new `scene`."""
        scene, questions, scenes = self._latest
        notice = scene.notice.spoken if scene.notice else ""
        text = " ".join(filter(None, (notice, scene.spoken_with_lesson)))
        return {"question": questions, "scene": scenes, "text": text, "notice": notice}
