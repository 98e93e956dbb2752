import json
from itertools import count
from pathlib import Path

import click

from companion.cli._options import data_option, json_option
from companion.engine.dice import Reading, die_named
from companion.engine.errors import Refusal
from companion.vision import load_opencv


@click.command("read")
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@click.option(
    "--thrown",
    metavar="DICE",
    default="",
    help="The dice that were thrown, such as d6,d6,d20. Knowing them rules out mistakes.",
)
@data_option
@json_option
@click.option(
    "--draw",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Save each photo in this folder, with its readings drawn on.",
)
def command(
    images: tuple[str, ...], thrown: str, data: Path, as_json: bool, draw: Path | None
) -> None:
    """Read the dice in photos, from left to right. An unsure value is ? or null."""
    dice = [die_named(name) for name in thrown.replace(",", " ").split()]
    load_opencv()
    from companion.vision.photo import open_photo, save_png
    from companion.vision.reader import Reader, draw_readings
    from companion.vision.taught import load_faces, load_views
    from companion.vision.verdict import as_thrown

    faces, complaints = load_faces(data)
    for complaint in complaints:
        click.echo(complaint, err=True)
    reader, failed = Reader([*faces, *load_views(data)]), False
    for image in images:
        picture = None
        try:
            picture = open_photo(Path(image))
            sightings = as_thrown(reader.read(picture), dice)
            readings = [sighting.reading for sighting in sightings]
            click.echo(_json(image, readings) if as_json else _text(image, readings))
            if draw:
                save_png(_unused(draw, Path(image).stem), draw_readings(picture, sightings))
        except Refusal as refusal:
            failed = True
            click.echo(f"Error: {refusal}", err=True)
            if as_json and picture is None:
                click.echo(json.dumps({"file": image, "dice": [], "error": str(refusal)}))
    if failed:
        raise SystemExit(1)


def _json(image: str, readings: list[Reading]) -> str:
    dice = [{"die": reading.die.name, "value": reading.face} for reading in readings]
    return json.dumps({"file": image, "dice": dice})


def _text(image: str, readings: list[Reading]) -> str:
    dice = ", ".join(f"{reading.die.name} {reading.face or '?'}" for reading in readings)
    return f"{click.format_filename(image)}: {dice or 'no dice'}"


def _unused(folder: Path, stem: str) -> Path:
    """Photos from two folders may share a name, and no drawing may replace a photo."""
    names = (folder / f"{stem[:60]}-read{n if n > 1 else ''}.png" for n in count(1))
    return next(name for name in names if not name.exists())
