"""Clears away what a killed import left, and nothing of one that is still running."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from juse.vision.private_files import erase_folder
from juse.web.library.games import Games

_PREFIX = "importing-"


@contextmanager
def importing_into(data_folder: Path) -> Iterator[Path]:
    """A scratch folder for an import outside the service. Its lock says that it is alive."""
    _clear_scratch(data_folder)
    scratch = data_folder / f"{_PREFIX}{secrets.token_hex(8)}"
    try:
        with FileLock(scratch.with_suffix(".lock")):
            scratch.mkdir()
            yield scratch
    finally:
        _clear_scratch(data_folder)


def clear_leftovers(games: Games, data_folder: Path) -> None:
    """For the service, before its own imports go on."""
    half_stored = _half_stored(games)
    if _clear_scratch(data_folder):
        for game in half_stored & _half_stored(games):
            games.discard(game)


def _half_stored(games: Games) -> set[int]:
    with games.store.transaction() as sql:
        return {
            game for (game,) in sql.execute("SELECT game_id FROM imported_games WHERE NOT is_whole")
        }


def _clear_scratch(data_folder: Path) -> bool:
    """Whether no import is running."""
    is_idle = True
    for scratch in {path.with_suffix("") for path in data_folder.glob(f"{_PREFIX}*")}:
        try:
            with FileLock(lock := scratch.with_suffix(".lock"), blocking=False):
                erase_folder(scratch)
        except Timeout:
            is_idle = False
        else:
            with suppress(OSError):
                lock.unlink()
    return is_idle
