"""How much can be imported."""

import shutil
from pathlib import Path

from juse.referee import JuseError
from juse.referee.core.message import tr, trn

GIGABYTE = 10**9
# Six hours of a phone's 4K at 60 frames a second are about 150 GB.
MAX_FILE_BYTES = 256 * GIGABYTE
MAX_VIDEO_HOURS = 12
# An import leaves this much of the disk for the tables that are being played.
RESERVE_BYTES = GIGABYTE


def check_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise JuseError(
            tr(
                "{name} is over the limit of {gigabytes} GB.",
                name=name,
                gigabytes=MAX_FILE_BYTES // GIGABYTE,
            )
        )


def check_length(name: str, seconds: float) -> None:
    if seconds > MAX_VIDEO_HOURS * 3600:
        raise JuseError(
            trn(
                "{name} is longer than the limit of {count} hour.",
                "{name} is longer than the limit of {count} hours.",
                MAX_VIDEO_HOURS,
                name=name,
            )
        )


def check_room(folder: Path, size: int) -> None:
    if (free := shutil.disk_usage(folder).free) < size + RESERVE_BYTES:
        raise JuseError(
            tr(
                "The disk is too full: this import needs {needed:.1f} GB,"
                " and {free:.1f} GB are free.",
                needed=(size + RESERVE_BYTES) / GIGABYTE,
                free=free / GIGABYTE,
            )
        )
