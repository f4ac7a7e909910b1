"""Opening a file that a user named."""

import stat
from pathlib import Path
from typing import BinaryIO

from juse.vision.sources.frames import SourceError


def open_media(path: Path) -> BinaryIO:
    """Open a file that has something in it, or raise `SourceError` with the reason.

    Decoders get the open file and never its name, so no name is taken for an address or a pattern.
    """
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise SourceError(f"{path} is a folder, not a file.")
        if not stat.S_ISREG(status.st_mode):
            raise SourceError(f"{path} is not an ordinary file.")
        if status.st_size == 0:
            raise SourceError(f"{path} is empty.")
        return path.open("rb")
    except FileNotFoundError:
        raise SourceError(f"{path} does not exist.") from None
    except OSError as error:
        raise SourceError(f"{path} cannot be read: {error.strerror}.") from None
