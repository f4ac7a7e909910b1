"""Still pictures, to and from files."""

import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from juse.referee.core.message import tr
from juse.vision.sources.files import open_media
from juse.vision.sources.frames import Pixels, SourceError

# Above a phone's largest photo (200 million), and still under a gigabyte once decoded.
MAX_PIXELS = 210_000_000
# Several times that photo's JPEG. Some decoders read a whole file before they look at it.
MAX_FILE_MEGABYTES = 200
_READS = ("JPEG", "PNG", "WEBP", "HEIF", "BMP", "TIFF")
_WRITES = (".jpg", ".jpeg", ".png", ".webp")

pillow_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = MAX_PIXELS


def read_picture(path: str | Path) -> Pixels:
    """A photo as upright 8-bit BGR, with anything transparent on white. Raises `SourceError`."""
    path = Path(path)
    with open_media(path) as file:
        if path.stat().st_size > MAX_FILE_MEGABYTES * 1_000_000:
            raise SourceError(
                tr(
                    "{path} is too large: the limit is {limit} MB.",
                    path=path,
                    limit=MAX_FILE_MEGABYTES,
                )
            )
        return decode_picture(file, str(path))


def decode_picture(file: BinaryIO, name: str) -> Pixels:
    """As `read_picture`, from an open file that messages call `name`."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Odd metadata does not spoil the pixels.
        warnings.simplefilter("error", Image.DecompressionBombWarning)
        try:
            with Image.open(file, formats=_READS) as picture:
                ImageOps.exif_transpose(picture, in_place=True)
                return np.asarray(cv2.cvtColor(_rgb(picture), cv2.COLOR_RGB2BGR), np.uint8)
        except (Image.DecompressionBombWarning, Image.DecompressionBombError):
            limit = MAX_PIXELS // 1_000_000
            raise SourceError(
                tr("{name} is too large: the limit is {limit} megapixels.", name=name, limit=limit)
            ) from None
        except UnidentifiedImageError:
            raise SourceError(
                tr("{name} is not a picture (JPEG, PNG, WebP or HEIC).", name=name)
            ) from None
        except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):  # Each decoder's own.
            raise SourceError(tr("{name} is cut off or damaged.", name=name)) from None


def write_picture(path: str | Path, image: Pixels) -> None:
    """Save a BGR image in the format that the name ends in. Raises `SourceError`."""
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix not in _WRITES:
        raise SourceError(
            tr("{path} cannot be written: its name must end in .jpg, .png or .webp.", path=path)
        )
    encoded, content = cv2.imencode(suffix, image)
    if not encoded:
        raise SourceError(
            tr(
                "{path} cannot be written: the picture is too large for {suffix}.",
                path=path,
                suffix=suffix,
            )
        )
    try:
        path.write_bytes(content.tobytes())
    except OSError as error:
        raise SourceError(
            tr("{path} cannot be written: {reason}.", path=path, reason=error.strerror)
        ) from None


def _rgb(picture: Image.Image) -> Pixels:
    if picture.mode.startswith("I"):  # Pillow would clip 16-bit grey instead of scaling it.
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        white = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(white, picture.convert("RGBA"))
    return np.asarray(picture if picture.mode == "RGB" else picture.convert("RGB"))
