"""One screen's scenes on their way from the table's thread to the server's."""

from collections.abc import Callable
from dataclasses import dataclass, field

from companion.engine.views import Viewer
from companion.table.scene import Scene
from companion.table.screen import Screen
from companion.ui.web.replies import Json


@dataclass(frozen=True)
class Moment:
    """A scene, and how many things have come before it, so that the same words twice are news."""

    scene: Scene
    scenes: int = 0
    questions: int = 0
    notices: int = 0
    told: dict[Viewer, Json] = field(default_factory=dict)
    """The scene as JSON. Putting it into words is left to the server's thread."""

    @property
    def speech(self) -> Json:
        """A page says the `text` of a new `question`, and the `notice` of any other new `scene`."""
        notice = self.scene.notice.spoken if self.scene.notice else ""
        text = " ".join(filter(None, (notice, self.scene.spoken_with_lesson)))
        return {"question": self.questions, "scene": self.scenes, "text": text, "notice": notice}


class Feed:
    """Make it on the table's thread. `now` may be read from any."""

    def __init__(self, screen: Screen, changed: Callable[[], None]) -> None:
        self.screen, self._changed, self.now = screen, changed, Moment(screen.scene)
        screen.listeners.append(self._follow)

    def _follow(self, scene: Scene) -> None:
        last = self.now
        asked, noticed = (
            scene.opened != last.scene.opened,
            scene.notice not in (None, last.scene.notice),
        )
        self.now = Moment(
            scene, last.scenes + (asked or noticed), last.questions + asked, last.notices + noticed
        )
        self._changed()
