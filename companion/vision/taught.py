"""Taught faces: one PNG each in the data folder's `dice/`, which describes itself.

The picture is kept, and no features, so that any later reader can learn from it again.
"""

import io
import json
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from companion.engine.dice import Die, Face, die_named
from companion.engine.errors import Malformed, Refusal
from companion.store.folder import files_in, read_file
from companion.vision.arrays import Array
from companion.vision.photo import save_png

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
