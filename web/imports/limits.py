"""How much can be imported."""

import shutil
from pathlib import Path

from juse.referee import JuseError

GIGABYTE = 10**9
# Six hours of a phone's 4K at 60 frames a second are about 150 GB.
MAX_FILE_BYTES = 256 * GIGABYTE
MAX_VIDEO_HOURS = 12
# An import leaves this much of the disk for the tables that are being played.
RESERVE_BYTES = GIGABYTE


def check_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise JuseError(f"{name} is over the limit of {MAX_FILE_BYTES // GIGABYTE} GB.")


def check_length(name: str, seconds: float) -> None:
    if seconds > MAX_VIDEO_HOURS * 3600:
        raise JuseError(f"{name} is longer than the limit of {MAX_VIDEO_HOURS} hours.")


def check_room(folder: Path, size: int) -> None:
    if (free := shutil.disk_usage(folder).free) < size + RESERVE_BYTES:
        raise JuseError(
            f"The disk is too full: this import needs {(size + RESERVE_BYTES) / GIGABYTE:.1f} GB,"
            f" and {free / GIGABYTE:.1f} GB are free."
        )
