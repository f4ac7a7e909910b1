"""Keeps the data folder from the computer's other accounts, and erases what leaves it."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_ZEROS = bytes(1 << 20)
# Its owner, the system and administrators, as Python's own `mkdir(0o700)` has it on Windows.
_GRANTS = [f"*{who}:(OI)(CI)F" for who in ("S-1-3-4", "S-1-5-18", "S-1-5-32-544")]


def make_private_folder(folder: Path) -> None:
    """One that exists is made private too, if its disk can say so. Raises `OSError`."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    with suppress(OSError):
        if sys.platform == "win32":
            command = ["icacls", str(folder.absolute()), "/inheritance:r", "/grant:r", *_GRANTS]
            subprocess.run(command, capture_output=True, check=False)
        else:
            folder.chmod(0o700)


def erase_file(path: Path) -> None:
    """Overwrite it, unless it has another name too, and delete it. Raises `OSError`."""
    if (facts := path.lstat()).st_nlink == 1 and not path.is_symlink():
        with suppress(OSError), path.open("r+b") as file:  # A full disk may not even take zeros.
            for done in range(0, facts.st_size, len(_ZEROS)):
                file.write(_ZEROS[: facts.st_size - done])
            file.flush()
            os.fsync(file.fileno())
    path.unlink()


def erase_folder(folder: Path) -> None:
    """What cannot go now, as on Windows while it is being played, is left."""
    for path in [path for path in folder.rglob("*") if path.is_file()]:
        with suppress(OSError):
            erase_file(path)
    shutil.rmtree(folder, ignore_errors=True)
