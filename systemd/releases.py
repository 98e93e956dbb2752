"""A release: a virtual environment in a folder of its own, and the files that it last ran with."""

import hashlib
import sys
from pathlib import Path

import plugins
from layout import CURRENT, FILES, HERE, HOME, PREVIOUS, SETTINGS
from target import Target, replace_file

from companion.store import migrations

SOURCE = HERE.parent


def build(target: Target, camera: bool, games: plugins.Plugins) -> str:
    """Build beside the running release, so that a failed download leaves that one playing."""
    copies = {
        place: file for game in games.items() for place, file in plugins.files_of(*game).items()
    }
    name = f"release-{_fingerprint(camera, copies)}"
    folder = f"{HOME}/{name}"
    if not target.path(f"{folder}/complete").exists():
        target.remove(folder)
        target.run("/usr/bin/python3", "-m", "venv", "--system-site-packages", target.path(folder))
        if copies:
            target.copy(copies, folder)
        packages = [target.path(f"{folder}/{plugins.place_of(*game)}") for game in games.items()]
        # Only the GPIO packages are to come from the system, not its older gpiozero or Pillow.
        pip = ("-m", "pip", "install", "--quiet", "--no-cache-dir", "--ignore-installed")
        project = f"{SOURCE}[camera]" if camera else SOURCE
        target.run(target.path(f"{folder}/bin/python"), *pip, *packages, project)
        target.run("sync", "--file-system", target.path(folder))
        target.write(f"{folder}/complete", f"{migrations.VERSION}\n")
    return name


def saves_format(target: Target, release: str) -> int:
    """The newest that it reads. Release 1.0.0 left the file empty."""
    return int(target.read(f"{HOME}/{release}/complete") or 1)


def linked(target: Target, link: str) -> str | None:
    """The release that CURRENT or PREVIOUS leads to."""
    return target.path(link).readlink().name if target.path(f"{link}/complete").exists() else None


def record_of(release: str, file: str) -> str:
    """Where a release has its copy of one of the system's files."""
    return f"{HOME}/{release}/ran-with/{Path(file).name}"


def record(target: Target, release: str) -> None:
    """Keep the unit, the rules and the settings as they are now, to go back to."""
    if target.step(f"record what {release} runs with"):
        for name in (*FILES, SETTINGS):
            if target.path(name).exists():
                replace_file(target.path(record_of(release, name)), target.path(name).read_bytes())


def has_record(target: Target, release: str) -> bool:
    return target.path(record_of(release, SETTINGS)).exists()


def prune(target: Target) -> None:
    kept = {linked(target, link) for link in (CURRENT, PREVIOUS)}
    for folder in sorted(target.path(HOME).glob("release-*")):
        if folder.name not in kept:
            target.remove(f"{HOME}/{folder.name}")


def _fingerprint(camera: bool, copies: dict[str, Path]) -> str:
    """Differs whenever the release would: in its source, its Python, its extras or its plugins."""
    own = [SOURCE / "pyproject.toml", *(SOURCE / "companion").rglob("*")]
    files = {str(path.relative_to(SOURCE)): path for path in own} | copies
    digest = hashlib.sha256(f"{sys.version_info[:2]} {camera}".encode())
    for name, path in sorted(files.items()):
        if path.is_file() and "__pycache__" not in name:
            digest.update(name.encode(errors="surrogateescape") + b"\0" + path.read_bytes())
    return digest.hexdigest()[:12]
