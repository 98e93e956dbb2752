from pathlib import Path

import click

from companion.cli._options import data_option
from companion.engine.dice import die_named
from companion.engine.errors import Refusal
from companion.vision import load_opencv


@click.command("forget")
@click.argument("die_name", metavar="DIE")
@click.argument("face_name", metavar="FACE")
@data_option
def command(die_name: str, face_name: str, data: Path) -> None:
    """Take back the latest lesson of one face. Its earlier lessons stay."""
    die = die_named(die_name)
    face = die.face(face_name)
    load_opencv()
    from companion.vision.taught import load_faces

    faces, _ = load_faces(data)
    paths = [t.path for t in faces if t.path and (t.die, t.face) == (die, face)]
    if not paths:
        raise Refusal(f"The {die.name}'s {face} has not been taught")
    latest = max(paths, key=lambda path: (path.stat().st_mtime_ns, len(path.name), path.name))
    latest.unlink()
    click.echo(f"Forgot {latest.name}. Lessons of this face that are left: {len(paths) - 1}")
