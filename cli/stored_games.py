"""What the commands that work on stored games share."""

import argparse
import errno
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import date, datetime, time
from pathlib import Path
from tempfile import TemporaryDirectory

from juse.cli.account import printable
from juse.referee import JuseError
from juse.web.footage.footage import Footage
from juse.web.library.games import Games
from juse.web.storage.database import explained
from juse.web.storage.store import DATABASE_NAME, Store


@contextmanager
def stored_games(data: Path, *, is_only_read: bool = False) -> Iterator[Games]:
    with ExitStack() as stack:
        folder = data
        if is_only_read and data.is_dir() and not os.access(data, os.W_OK):
            # Even reading writes, to migrate and to keep summaries.
            folder = Path(stack.enter_context(TemporaryDirectory()))
            with explained(folder / DATABASE_NAME):
                for path in data.glob(f"{DATABASE_NAME}*"):
                    shutil.copyfile(path, folder / path.name)
        store = stack.enter_context(closing(Store(folder)))
        yield Games(store, Footage(data, store))


def agrees(question: str) -> bool:
    """Raises a `JuseError` if nobody is there to ask."""
    print(printable(f"{question} [y/N] "), end="", flush=True)
    if not (answer := sys.stdin.readline()):
        print()
        raise JuseError("nothing was changed: add --yes to go on without being asked")
    return answer.strip().lower() in ("y", "yes")


def day(text: str) -> datetime:
    try:
        named = date.fromisoformat(text)
        if not 1971 <= named.year < 3000:  # Every system can tell the local time in these years.
            raise ValueError
    except ValueError:
        raise argparse.ArgumentTypeError("write a date as 2025-03-31") from None
    return datetime.combine(named, time())


def write_new_file(path: Path, pieces: Iterable[bytes]) -> Path:
    """It never overwrites a file, and never leaves half of one."""
    draft = path.with_name(f".{path.name[:50]}.part")
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        _check_absent(path)
        try:
            with draft.open("wb") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            _check_absent(path)
            draft.rename(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise JuseError(f"cannot write {path}: {error.strerror}") from None
    return path


def _check_absent(path: Path) -> None:
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
