"""The data folder, and careful reading and writing of the small files in it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from companion.engine.errors import Malformed, Refusal


def default_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("tabletop-companion", appauthor=False)


def make_folder(folder: Path) -> Path:
    try:
        missing = [path for path in (folder, *folder.parents) if not path.exists()]
        folder.mkdir(parents=True, exist_ok=True)
        for made in missing:  # Or a power cut could take the folder, and all that was saved in it.
            sync_folder(made.parent)
    except FileExistsError:
        raise Refusal(f"{folder} is a file, not a folder") from None
    except OSError as error:
        raise Refusal(f"Cannot make the folder {folder}: {error.strerror}") from None
    return folder


def files_in(folder: Path, pattern: str) -> list[Path]:
    """Unlike `glob`, this does not take a folder that it cannot read for an empty one."""
    try:
        return sorted(path for path in folder.iterdir() if path.match(pattern))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise Refusal(f"Cannot read the folder {folder}: {error.strerror}") from None


def read_file(path: Path, limit: int) -> bytes:
    """A file's bytes. One that is longer than `limit` is refused without being read whole."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}") from None
    if len(data) > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise Malformed(f"{path.name} is over the limit of {size}")
    return data


def write_file(path: Path, data: bytes) -> None:
    """Replace a file so that a power cut leaves the old one or the new, never a part."""
    make_folder(path.parent)
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        sync_folder(path.parent)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise Refusal(f"{path.name} not saved: {error.strerror}") from None


def unused_name(path: Path, why: str) -> Path:
    """unused_name(Path("den.toml"), "broken") == Path("den.toml.broken-1")"""
    names = (path.with_name(f"{path.name}.{why}-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def keep_aside(path: Path, why: str) -> Path:
    """Move a file out of the way, untouched."""
    aside = unused_name(path, why)
    try:
        path.rename(aside)
        sync_folder(path.parent)
    except OSError as error:
        raise Refusal(f"Cannot set {path.name} aside: {error.strerror}") from None
    return aside


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Wait for any other process that holds this folder. Windows cannot lock a folder."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def sync_folder(folder: Path) -> None:
    """Make new and renamed entries durable. Windows has no such call, and needs none."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
