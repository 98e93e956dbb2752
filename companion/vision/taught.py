"""Taught faces: one PNG each in the data folder's `dice/`, which describes itself.

The picture is kept, and no features, so that any later reader can learn from it again.
"""

import io
import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from companion.engine.dice import Die, Face, die_named
from companion.engine.errors import Malformed, Refusal
from companion.store.folder import files_in, read_file
from companion.vision.photo import Array, save_png

FORMAT = 1
KEY = "tabletop-companion"  # of the PNG's text chunk
SIDE = 192  # pixels of the picture
SIZE = 80  # pixels of the die in it


@dataclass(frozen=True, eq=False)
class TaughtFace:
    die: Die
    face: Face
    picture: Array  # the top face is in its middle
    path: Path | None = None
    in_play: bool = False  # it was learnt from an entry, and nobody has checked it


def load_faces(data: Path) -> tuple[list[TaughtFace], list[str]]:
    """The faces, and a complaint for each file that was left out. No file is changed."""
    if data.is_file():
        raise Refusal(f"{data} is a file, not a folder")
    faces, complaints = [], []
    for path in files_in(data / "dice", "[!.]*.png"):
        try:
            faces.append(load_face(path))
        except Refusal as refusal:
            complaints.append(str(refusal))
    return faces, complaints


def last_change(data: Path) -> int | None:
    """Differs after a face was taught, learnt or deleted."""
    total = None
    for folder in (data / "dice", data / "dice" / "seen"):
        with suppress(OSError):
            total = (total or 0) + folder.stat().st_mtime_ns
    return total


def load_face(path: Path) -> TaughtFace:
    stored = read_file(path, 1 << 20)
    try:
        image = Image.open(io.BytesIO(stored), formats=["PNG"])
        about = json.loads(image.info[KEY])
        if about["format"] > FORMAT:
            raise Refusal(f"{path.name} was taught by a newer release, and is not used")
        if image.size != (SIDE, SIDE):
            raise ValueError
        die = die_named(about["die"])
        picture = np.ascontiguousarray(np.asarray(image.convert("RGB"))[..., ::-1])
        return TaughtFace(die, die.face(about["face"]), picture, path)
    except Exception as error:  # Pillow's decoders raise many kinds
        if type(error) is Refusal:
            raise
        raise Malformed(f"{path.name} is damaged, and is not used: teach it again") from None


def save_face(data: Path, taught: TaughtFace) -> TaughtFace:
    """Write a face over the file that it names, or else to a new one."""
    names = (data / "dice" / f"{taught.die.name}-{taught.face}-{n}.png" for n in count(1))
    path = taught.path or next(name for name in names if not name.exists())
    about = PngInfo()
    about.add_text(
        KEY, json.dumps({"format": FORMAT, "die": taught.die.name, "face": str(taught.face)})
    )
    save_png(path, taught.picture, pnginfo=about)
    return TaughtFace(taught.die, taught.face, taught.picture, path)


# Views of dice that the players had to enter or correct, in the data folder's `dice/seen/`.
#
# Each is stored as a taught face is, and named NUMBER-DIE-FACE-GAME-STEP.png for the move that it
# came from, so that an undo can find it even after a restart.

MOST_VIEWS = 120  # views in all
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
    for path, _ in _stored(data)[:MOST_VIEWS]:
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
        if kept.total() < MOST_VIEWS and kept[name["face"]] < MOST_OF_A_FACE:
            kept[name["face"]] += 1
        else:
            _delete(path)


def forget_views(data: Path, game: str, after: int) -> None:
    """Those that came from a game's later steps, which have been undone."""
    for path, name in _stored(data):
        if name["game"] == _mark(game) and int(name["step"]) > after:
            _delete(path)
