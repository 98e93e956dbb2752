"""Photo files in and out. Whatever a file holds becomes upright BGR bytes."""

import io
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from companion.engine.errors import Malformed, Refusal
from companion.store.folder import write_file
from companion.vision.arrays import Array

MEGAPIXELS = 25
LONGEST = 2000  # pixels; more detail than this reads no better
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")


def open_photo(path: Path) -> Array:
    too_big = Malformed(f"{path} is over the limit of {MEGAPIXELS} megapixels")
    try:
        file = path.open("rb")
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}") from None
    try:
        with file, warnings.catch_warnings(action="ignore"):
            image = Image.open(file, formats=FORMATS)  # reads the header alone
            if image.width * image.height > MEGAPIXELS * 1_000_000:
                raise too_big
            image.draft("RGB", (LONGEST // 2, LONGEST // 2))
            return _as_bgr(ImageOps.exif_transpose(image) or image)
    except Image.DecompressionBombError:
        raise too_big from None
    except UnidentifiedImageError:
        raise Malformed(f"{path} is not a photo: use JPEG, PNG, WebP, BMP or TIFF") from None
    except Refusal:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds
        raise Malformed(f"{path} is damaged: {error}") from None


def _as_bgr(image: Image.Image) -> Array:
    if image.mode.startswith(("I", "F")):
        # Pillow would clip these at 255, and sensors fill 10, 12 or 16 of their bits.
        deep = np.nan_to_num(np.array(image, np.float32), copy=False, posinf=0).clip(0)
        deep *= 255 / max(float(deep.max()), 1e-6)
        image = Image.fromarray(deep.astype(np.uint8))
    if image.has_transparency_data:
        ground = Image.new("RGBA", image.size, "grey")
        image = Image.alpha_composite(ground, image.convert("RGBA"))
    if image.mode != "RGB":
        image = image.convert("RGB")
    image.thumbnail((LONGEST, LONGEST), Image.Resampling.BOX)
    return np.ascontiguousarray(np.asarray(image)[..., ::-1])


def save_png(path: Path, picture: Array, **options: object) -> None:
    encoded = io.BytesIO()
    Image.fromarray(picture[..., ::-1]).save(encoded, "PNG", **options)
    write_file(path, encoded.getvalue())
