"""Opening a file that a user named."""

import stat
from pathlib import Path
from typing import BinaryIO

from juse.referee.core.message import tr
from juse.vision.sources.frames import SourceError


def open_media(path: Path) -> BinaryIO:
    """Open a file that has something in it, or raise `SourceError` with the reason.

    Decoders get the open file and never its name, so no name is taken for an address or a pattern.
    """
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise SourceError(tr("{path} is a folder, not a file.", path=path))
        if not stat.S_ISREG(status.st_mode):
            raise SourceError(tr("{path} is not an ordinary file.", path=path))
        if status.st_size == 0:
            raise SourceError(tr("{path} is empty.", path=path))
        return path.open("rb")
    except FileNotFoundError:
        raise SourceError(tr("{path} does not exist.", path=path)) from None
    except OSError as error:
        raise SourceError(
            tr("{path} cannot be read: {reason}.", path=path, reason=error.strerror)
        ) from None
