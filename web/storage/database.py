"""Opens the SQLite file: refuses one that is not safe to write to, and migrates the rest."""

import os
import shutil
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from juse.referee.core.errors import JuseError
from juse.referee.core.message import joined, tr
from juse.vision.private_files import make_private_folder

# "JUSE" in ASCII, kept in the file's header so that another program's database is never migrated.
APPLICATION_ID = 0x4A555345
# Script N takes the schema from version N - 1 to N. A released script is never edited.
MIGRATIONS = Path(__file__).with_name("migrations")
# Reading every page of a larger file would hold up each start. `juse doctor` reads them all.
CHECKED_AT_START_BYTES = 100_000_000
RESERVE_BYTES = 2_000_000
BUSY_SECONDS = 60.0  # For which it waits while another process writes.
_SETTINGS = """
    PRAGMA page_size = 1024;  -- A close-up would leave a third of a larger one empty.
    PRAGMA auto_vacuum = INCREMENTAL;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;  -- A commit survives a power cut,
    PRAGMA fullfsync = ON;  -- on macOS too.
    PRAGMA secure_delete = ON;
"""


class StorageError(JuseError):
    """Games cannot be stored or read. The message names the file and the cause."""


def open_database(path: Path, migrations: Path = MIGRATIONS) -> sqlite3.Connection:
    """Connect to the database at `path`, creating it or bringing its schema up to date."""
    scripts = sorted(migrations.glob("*.sql"))
    with explained(path):
        make_private_folder(path.parent)
        keep_reserve(path.parent)
        with FileLock(path.with_suffix(".lock")), ExitStack() as on_failure:  # One migrates it.
            version = 0
            if path.exists():
                is_small = path.stat().st_size <= CHECKED_AT_START_BYTES
                version = _checked_version(path, len(scripts), is_thorough=is_small)
            connection = sqlite3.connect(path, BUSY_SECONDS, check_same_thread=False)
            on_failure.callback(connection.close)
            connection.executescript(_SETTINGS)
            connection.create_function("casefold", 1, folded, deterministic=True)
            for number, script in enumerate(scripts[version:], start=version + 1):
                connection.executescript(
                    f"BEGIN IMMEDIATE; {script.read_text('utf-8')};"
                    f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
                    "COMMIT"
                )
            connection.execute("PRAGMA foreign_keys = ON")
            on_failure.pop_all()
    return connection


def keep_reserve(folder: Path) -> None:
    """Set room aside while there is plenty, and give it up on a full disk. Deleting needs some."""
    reserve, free = folder / "reserve", shutil.disk_usage(folder).free
    with suppress(OSError):
        if free < RESERVE_BYTES:
            reserve.unlink()
        elif free > 4 * RESERVE_BYTES and not reserve.exists():
            reserve.write_bytes(os.urandom(RESERVE_BYTES))  # Zeros might take no room.


def folded(text: str | None) -> str:
    """SQL's `casefold`: the form in which names and titles are compared."""
    return unicodedata.normalize("NFC", text or "").casefold()


def check_database(path: Path) -> None:
    """Read all of a file, without changing it, and raise `StorageError` if it is not sound."""
    with explained(path):
        _checked_version(path, len(list(MIGRATIONS.glob("*.sql"))), is_thorough=True)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure of the disk or of SQLite into a `StorageError`."""
    try:
        yield
    except OSError as error:
        reason = tr("it is not a folder") if isinstance(error, FileExistsError) else error.strerror
        raise StorageError(
            tr("Games cannot be stored in {folder}: {reason}.", folder=path.parent, reason=reason)
        ) from None
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise _refusal(tr("{path} is damaged.", path=path)) from None
        is_full = path.parent.exists() and shutil.disk_usage(path.parent).free < RESERVE_BYTES
        reason = tr("the disk is full. Delete a game, or other files") if is_full else str(error)
        raise StorageError(
            tr("Games cannot be stored in {folder}: {reason}.", folder=path.parent, reason=reason)
        ) from None


def _checked_version(path: Path, newest: int, *, is_thorough: bool) -> int:
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
        owner, version, tables = connection.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if owner != APPLICATION_ID and (owner or version or tables):
            raise _refusal(tr("{path} belongs to another program.", path=path))
        if version > newest:
            raise StorageError(
                tr("{path} is from a newer release of Juse. Upgrade Juse to use it.", path=path)
            )
        if is_thorough and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise _refusal(tr("{path} is damaged.", path=path))
    return int(version)


def _refusal(fault: str) -> StorageError:
    return StorageError(joined([fault, tr("Move it away, or choose another folder with --data.")]))
