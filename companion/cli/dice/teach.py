import shlex
from pathlib import Path

import click

from companion.cli._options import data_option
from companion.engine.dice import SLIP, die_named
from companion.engine.errors import Refusal
from companion.vision import load_opencv

SHADES = "  .:+##"  # from dark to light


@click.command("teach")
@click.argument("die_name", metavar="DIE")
@click.argument("face_name", metavar="FACE")
@click.argument("image", type=click.Path(path_type=Path, readable=False))
@data_option
def command(die_name: str, face_name: str, image: Path, data: Path) -> None:
    """Teach the camera one face, from a photo of that die alone.

    DIE is d4, d6, d8, d10, d12 or d20 with a number as FACE, or slip with a Trait: str, dex,
    con, int, wis or cha. Pips and plain numerals need no teaching. What was stored is drawn, so
    that a wrong face can be taken back with `companion dice forget`.
    """
    die = die_named(die_name)
    face = die.face(face_name)
    load_opencv()
    from companion.vision.photo import open_photo
    from companion.vision.reader import Reader, preview
    from companion.vision.taught import load_faces

    picture = open_photo(image)
    faces, complaints = load_faces(data)
    for complaint in complaints:
        click.echo(complaint, err=True)
    try:
        stored, like = Reader(faces).lesson(data, die, face, picture)
    except Refusal as refusal:
        raise Refusal(f"{image}: {refusal}") from None
    known = {face, *(taught.face for taught in faces if taught.die == die)}
    missing = " ".join(str(other) for other in die.faces if other not in known)
    rest = f"Still to teach: {missing}" if missing else "Every face is taught."
    click.echo(f"Taught {die.name} {face}." + (f" {rest}" if die == SLIP else ""))
    for row in preview(stored)[10:-10:4, 10:-10:2]:
        click.echo("".join(SHADES[grey * len(SHADES) // 256] for grey in row.tolist()), err=True)
    doubt = f" It looks like {like.die.name} {like.face}." if like else ""
    click.echo(f"This is stored as {stored.path}.{doubt}", err=True)
    forget = shlex.join(["companion", "dice", "forget", die.name, str(face), "--data", str(data)])
    click.echo(f"If it is not the {face}, run: {forget}", err=True)
