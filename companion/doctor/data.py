"""The data folder: may we write there, is there room, and does all that it holds still open?"""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from companion.doctor.findings import Finding, fault, note, ok
from companion.engine.errors import Refusal
from companion.games import GAMES
from companion.store import checkup, database, folder
from companion.store.boxes import FOLDER

MIB = 1 << 20
FULL, LOW = 5 * MIB, 100 * MIB

_CHOWN = "Give the folder back to the user who plays: sudo chown -R USER: FOLDER"


def check_folder(data: Path) -> Iterator[Finding]:
    data = data.absolute()
    nearest = next(folder for folder in (data, *data.parents) if os.path.lexists(folder))
    if not os.path.isdir(nearest):  # noqa: PTH112 - Path.is_dir raises if it may not look
        why = "The data folder's place is taken by something that is not a folder"
        yield fault("permissions", why, "Name another with --data.", str(nearest))
        return
    if not os.access(nearest, os.R_OK | os.W_OK | os.X_OK):
        read_only = hasattr(os, "statvfs") and os.statvfs(nearest).f_flag & os.ST_RDONLY
        fix = "The disk is read-only. Turn off any overlay in raspi-config, or replace the card."
        why = "Cannot write in the data folder"
        yield fault("permissions", why, fix if read_only else _CHOWN, str(nearest))
    elif locked := [path.name for path in _our_files(data) if not os.access(path, os.W_OK)]:
        yield fault("permissions", "Cannot write to some of its files", _CHOWN, ", ".join(locked))
    elif nearest == data:
        yield ok("permissions", "The data folder is writable", str(data))
    else:
        yield ok("permissions", "The data folder will be made at the first start", str(data))
    yield _space(shutil.disk_usage(nearest).free)


def _our_files(data: Path) -> list[Path]:
    return [
        path for name in (f"{database.NAME}*", folder.LOCK_NAME, FOLDER) for path in data.glob(name)
    ]


def _space(free: int) -> Finding:
    fix = "Make room: sudo apt-get clean && sudo journalctl --vacuum-size=20M"
    summary = f"{free // MIB:,} MiB free"
    if free < FULL:
        return fault("space", f"{summary}, so moves may not be saved", fix)
    return note("space", summary, fix) if free < LOW else ok("space", summary)


def check_saves(data: Path) -> Iterator[Finding]:
    troubles = checkup.check(data, GAMES)
    for trouble in troubles:
        what, _, fix = trouble.rpartition(". ")  # the last sentence is the store's own advice
        if what.startswith("A sheet"):
            yield fault("sheets", "A score sheet does not open", fix, what)
        elif "box file" in what:
            yield fault("boxes", "A box file does not open", fix, what)
        elif "has a damaged" in what or "remembered" in what:
            yield fault("saves", "Part of the saves is damaged", fix, what)
        else:
            yield fault("saves", "A save does not open", fix, what)
    if not troubles:
        stored = (data / database.NAME).exists()
        yield ok("saves", "The saved games open" if stored else "No saved games yet")


def is_running(data: Path) -> bool:
    """Whether a companion is playing from this folder, and so holds the pins and the ports."""
    if not os.access(data / folder.LOCK_NAME, os.W_OK):
        return False
    try:
        folder.WriterLock(data).release()
    except Refusal:
        return True
    return False
