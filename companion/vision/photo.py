"""Photo files in and out. Whatever a file holds becomes upright BGR bytes."""

import io
import math
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.ExifTags import Base

from companion.engine.errors import Malformed, Refusal
from companion.store.folder import write_file

Array = NDArray[Any]
"""What OpenCV and NumPy pass between them. A picture is rows of BGR bytes."""

MEGAPIXELS = 25
COSTLY_FORMATS = {"WEBP": 13}  # megapixels; its decoder holds four copies of the picture
LONGEST_SIDE = 65_535  # a decoder's rows, or its list of them, would outgrow the picture
TILE = 512
LONGEST = 2000  # pixels; more detail than this reads no better
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")


def open_photo(path: Path) -> Array:
    try:
        file = path.open("rb")
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}") from None
    try:
        with file, warnings.catch_warnings(action="ignore"):
            image = Image.open(file, formats=FORMATS)  # reads the header alone
            _check_size(path, image)
            image.draft("RGB", (LONGEST // 2, LONGEST // 2))
            return _as_bgr(image)
    except Image.DecompressionBombError:
        raise Malformed(f"{path} is over the limit of {MEGAPIXELS} megapixels") from None
    except UnidentifiedImageError:
        raise Malformed(f"{path} is not a photo: use JPEG, PNG, WebP, BMP or TIFF") from None
    except Refusal:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds
        raise Malformed(f"{path} is damaged: {error}") from None


def _check_size(path: Path, image: Image.Image) -> None:
    if image.width * image.height > MEGAPIXELS * 1_000_000:
        raise Image.DecompressionBombError
    if max(image.size) > LONGEST_SIDE:
        raise Malformed(f"{path} is over the limit of {LONGEST_SIDE:,} pixels a side")
    limit = COSTLY_FORMATS.get(image.format or "", MEGAPIXELS)
    if image.width * image.height > limit * 1_000_000:
        raise Malformed(
            f"{path} is over the limit of {limit} megapixels for {image.format}: "
            "save it as JPEG or PNG"
        )


def _as_bgr(image: Image.Image) -> Array:
    small = _shrunk(image)
    small.getexif()[Base.Orientation] = image.getexif().get(Base.Orientation, 1)
    ImageOps.exif_transpose(small, in_place=True)
    return np.ascontiguousarray(np.asarray(small)[..., ::-1])


def _shrunk(image: Image.Image) -> Image.Image:
    """As RGB within LONGEST. It goes a tile at a time, as a whole copy could take 100 MB."""
    image.load()
    scale = max(1, max(image.size) / LONGEST)
    small = Image.new(
        "RGB", (max(1, round(image.width / scale)), max(1, round(image.height / scale)))
    )
    across, down = image.width / small.width, image.height / small.height
    white = 0.0
    if image.mode.startswith(("I", "F")):
        # Pillow would clip these at 255, and sensors fill 10, 12 or 16 of their bits.
        white = max(1e-6, *(float(_deep(image.crop(b)).max()) for b in _tiles(image.size, TILE)))
    for left, top, right, bottom in _tiles(small.size, math.ceil(TILE / scale)):
        x, y = int(left * across), int(top * down)
        box = (left * across - x, top * down - y, right * across - x, bottom * down - y)
        tile = _flat(image.crop((x, y, x + math.ceil(box[2]), y + math.ceil(box[3]))), white)
        small.paste(
            tile.resize((right - left, bottom - top), Image.Resampling.BOX, box), (left, top)
        )
    return small


def _tiles(size: tuple[int, int], side: int) -> Iterator[tuple[int, int, int, int]]:
    width, height = size
    for top in range(0, height, side):
        for left in range(0, width, side):
            yield left, top, min(left + side, width), min(top + side, height)


def _deep(tile: Image.Image) -> Array:
    return np.nan_to_num(np.array(tile, np.float32), copy=False, posinf=0).clip(0)


def _flat(tile: Image.Image, white: float) -> Image.Image:
    if white:
        tile = Image.fromarray((_deep(tile) * (255 / white)).astype(np.uint8))
    if tile.has_transparency_data:
        tile = Image.alpha_composite(Image.new("RGBA", tile.size, "grey"), tile.convert("RGBA"))
    return tile.convert("RGB")


def save_png(path: Path, picture: Array, **options: object) -> None:
    encoded = io.BytesIO()
    Image.fromarray(picture[..., ::-1]).save(encoded, "PNG", **options)
    write_file(path, encoded.getvalue())
