import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image

from juse.vision.sources.frames import SourceError
from juse.vision.sources.pictures import read_picture, write_picture
from support.footage import picture


def photo():
    return Image.fromarray(picture(0)[..., ::-1])


def difference(image, expected):
    assert (image.shape, image.dtype) == (expected.shape, np.uint8)
    return np.abs(image.astype(int) - expected).mean()


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".heic"])
def test_a_photo_taken_sideways_is_read_upright(tmp_path, suffix):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photo().save(tmp_path / f"photo{suffix}", exif=exif.tobytes(), quality=95)
    assert difference(read_picture(tmp_path / f"photo{suffix}"), np.rot90(picture(0), -1)) < 12


@pytest.mark.parametrize(
    ("image", "bgr"),
    [
        (Image.new("L", (4, 4), 90), [90, 90, 90]),
        (Image.new("I;16", (4, 4), 90 * 257), [90, 90, 90]),
        (Image.new("RGBA", (4, 4), (10, 20, 30, 255)), [30, 20, 10]),
        (Image.new("RGBA", (4, 4), (10, 20, 30, 0)), [255, 255, 255]),
        (Image.new("RGB", (4, 4), (255, 0, 0)).convert("P"), [0, 0, 255]),
    ],
)
def test_every_pixel_layout_becomes_bgr(tmp_path, image, bgr):
    image.save(tmp_path / "photo.png")
    assert read_picture(tmp_path / "photo.png")[0, 0].tolist() == bgr


def test_a_picture_is_written_and_read_under_any_name(tmp_path):
    write_picture(tmp_path / "ක්‍රීඩාව 100%.PNG", picture(0))
    assert difference(read_picture(tmp_path / "ක්‍රීඩාව 100%.PNG"), picture(0)) == 0


@pytest.mark.parametrize("side", [15_000, 60_000])
def test_an_absurd_size_is_refused_from_the_header_alone(tmp_path, side):
    path = tmp_path / "huge.png"
    photo().save(path)
    content = bytearray(path.read_bytes())
    content[16:24] = struct.pack(">II", side, side)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    path.write_bytes(content)
    with pytest.raises(SourceError, match="is too large: the limit is 210 megapixels"):
        read_picture(path)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".heic"])
def test_a_cut_off_picture_is_refused(tmp_path, suffix):
    path = tmp_path / f"photo{suffix}"
    photo().save(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(SourceError, match="is cut off or damaged"):
        read_picture(path)


def test_text_is_not_a_picture(tmp_path):
    (tmp_path / "notes.jpg").write_text("Asha 7H own")
    with pytest.raises(SourceError, match=r"notes\.jpg is not a picture"):
        read_picture(tmp_path / "notes.jpg")


@pytest.mark.parametrize(
    ("name", "reason"), [("out.doc", "must end in"), ("nowhere/out.png", "No such file")]
)
def test_a_picture_that_cannot_be_written_says_why(tmp_path, name, reason):
    with pytest.raises(SourceError, match=reason):
        write_picture(tmp_path / name, picture(0))
