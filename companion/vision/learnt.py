"""Views of dice that the players had to enter or correct, in the data folder's `dice/seen/`.

Each is stored as a taught face is, and named NUMBER-DIE-FACE-GAME-STEP.png for the move that it
came from, so that an undo can find it even after a restart.
"""

import re
from collections import Counter
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from companion.engine.errors import Refusal
from companion.store.folder import files_in
from companion.vision.taught import TaughtFace, load_face, save_face

MOST = 120  # views in all
MOST_OF_A_FACE = 4
_NAME = re.compile(r"(?P<number>\d+)-(?P<face>\w+-\w+)-(?P<game>[0-9a-f]{12})-(?P<step>\d+)\.png")


def _stored(data: Path) -> list[tuple[Path, re.Match[str]]]:
    """The newest first. They are numbered, as a Pi does not know the time."""
    paths = files_in(data / "dice" / "seen", "*.png")
    named = [(path, name) for path in paths if (name := _NAME.fullmatch(path.name))]
    return sorted(named, key=lambda view: -int(view[1]["number"]))


def _mark(game: str) -> str:
    """An imported game's id is anybody's text, so it is not used as a file's name."""
    return sha256(game.encode()).hexdigest()[:12]


def _delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot delete {path.name}: {error.strerror}") from None


def load_views(data: Path) -> list[TaughtFace]:
    """A damaged one is passed over in silence: it is learnt again when it is needed."""
    views = []
    for path, _ in _stored(data)[:MOST]:
        try:
            views.append(replace(load_face(path), in_play=True))
        except Refusal:
            continue
    return views


def keep_view(data: Path, view: TaughtFace, game: str, step: int) -> None:
    """Past either limit, the oldest gives way."""
    number = max((int(name["number"]) for _, name in _stored(data)), default=0) + 1
    file = f"{number}-{view.die.name}-{view.face}-{_mark(game)}-{step}.png"
    save_face(data, replace(view, path=data / "dice" / "seen" / file))
    kept = Counter[str]()
    for path, name in _stored(data):
        if kept.total() < MOST and kept[name["face"]] < MOST_OF_A_FACE:
            kept[name["face"]] += 1
        else:
            _delete(path)


def forget_views(data: Path, game: str, after: int) -> None:
    """Those that came from a game's later steps, which have been undone."""
    for path, name in _stored(data):
        if name["game"] == _mark(game) and int(name["step"]) > after:
            _delete(path)
