import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from companion.engine.dice import D6
from companion.engine.errors import Refusal
from companion.vision.photo import open_photo
from tests.vision.pictures import alone, saved


@pytest.fixture(scope="module")
def picture():
    return alone(D6, 5)


@pytest.mark.parametrize(
    ("mode", "suffix"),
    [("RGBA", "png"), ("P", "png"), ("CMYK", "jpg"), ("RGB", "webp"), ("RGB", "tif")],
)
def test_colour_comes_through_any_format(tmp_path, picture, mode, suffix):
    path = tmp_path / f"würfel 骰子.{suffix}"
    Image.fromarray(picture[..., ::-1]).convert(mode, dither=Image.Dither.NONE).save(path)
    assert abs(open_photo(path).astype(int) - picture).mean() < 15


@pytest.mark.parametrize("scale", [np.uint8(1), np.uint16(16), np.uint16(257)])
def test_grey_of_any_depth(tmp_path, picture, scale):
    grey = picture[..., 1].copy()
    grey[0, 0] = 255
    saved(tmp_path / "grey.png", grey * scale)
    assert abs(open_photo(tmp_path / "grey.png").astype(int) - grey[..., None]).max() <= 1


def test_sixteen_bit_colour(tmp_path, picture):
    saved(tmp_path / "deep.png", picture * np.uint16(257))
    assert (open_photo(tmp_path / "deep.png") == picture).all()


@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(6, Image.Transpose.ROTATE_90), (2, Image.Transpose.FLIP_LEFT_RIGHT)],
)
def test_exif_orientation_is_undone(tmp_path, picture, orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(picture[..., ::-1]).transpose(stored).save(tmp_path / "a.png", exif=exif)
    assert (open_photo(tmp_path / "a.png") == picture).all()


@pytest.mark.parametrize("side", [5001, 12_000, 60_000])
def test_a_huge_photo_is_refused_by_its_header(tmp_path, picture, side):
    path = tmp_path / "huge.png"
    saved(path, picture)
    png = bytearray(path.read_bytes())
    png[16:24] = struct.pack(">II", side, side)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    path.write_bytes(png)
    with pytest.raises(Refusal, match="25 megapixels"):
        open_photo(path)


def test_a_photo_at_the_limit_is_read(tmp_path):
    Image.new("L", (5000, 5000)).save(tmp_path / "big.jpg")
    assert open_photo(tmp_path / "big.jpg").shape == (1250, 1250, 3)


def test_bad_files_say_what_is_wrong(tmp_path, picture):
    cut = tmp_path / "cut.jpg"
    saved(cut, picture)
    cut.write_bytes(cut.read_bytes()[:-600])
    (tmp_path / "empty.jpg").touch()
    reasons = {"cut.jpg": "damaged", "empty.jpg": "not a photo", "no.jpg": "Cannot", "": "Cannot"}
    for name, reason in reasons.items():
        with pytest.raises(Refusal, match=reason):
            open_photo(tmp_path / name)
