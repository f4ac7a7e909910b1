"""Checks an exported game, and unpacks it into a game folder."""

import json
import math
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from juse.referee import UnreadableError
from juse.referee.core.message import tr
from juse.vision.detection.sightings import Look
from juse.vision.sources.frames import Frame, SourceError
from juse.vision.sources.video import VideoFile
from juse.web.imports.limits import check_room
from juse.web.library.games import StoredGame
from juse.web.library.manifest import (
    LOOKS,
    MANIFEST,
    MAX_MANIFEST_BYTES,
    Media,
    file_name,
    look_line,
    manifest_bytes,
    read_manifest,
)

ZIP_MARK = b"PK\x03\x04"
MAX_PICTURE_BYTES = 16_000_000
MAX_LOOK_BYTES = 1_000_000
# Video and pictures hardly compress, and logs and looks far less than this.
MAX_SWELLING, SWELLING_SLACK_BYTES = 200, 100_000_000


def unpack(path: Path, folder: Path) -> None:
    """Make a checked game folder of an archive, or of exported JSON. Raises a `JuseError`."""
    with path.open("rb") as file:
        if file.read(len(ZIP_MARK)) != ZIP_MARK:
            file.seek(0)
            game, _ = _read_keyed(file)
            (folder / MANIFEST).write_bytes(manifest_bytes(game, Media()))
            (folder / LOOKS).touch()
            return
    with opened_zip(path) as archive:
        _unzip(archive, folder)


@contextmanager
def opened_zip(path: Path) -> Iterator[ZipFile]:
    """Raises `UnreadableError` for damage, also if that shows only as it is read."""
    try:
        with ZipFile(path) as archive:
            _check_packing(archive, path.stat().st_size)
            yield archive
    except (BadZipFile, EOFError, zlib.error, NotImplementedError, RuntimeError):
        raise UnreadableError(tr("the archive is damaged or cut off")) from None


def _read_keyed(file: IO[bytes]) -> tuple[StoredGame, Media]:
    """A game that was exported without a key is known again by its text."""
    game, media = read_manifest(content := file.read(MAX_MANIFEST_BYTES + 1))
    return replace(game, key=game.key or sha256(content).hexdigest()), media


def _check_packing(archive: ZipFile, size: int) -> None:
    members = archive.infolist()
    # Python unpacks the other kinds with no bound on memory.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise UnreadableError(tr("an archive must be compressed with Deflate, as Juse exports it"))
    if sum(member.file_size for member in members) > MAX_SWELLING * size + SWELLING_SLACK_BYTES:
        raise UnreadableError(
            tr("it unpacks to over {number} times its size, as no game does", number=MAX_SWELLING)
        )


def _unzip(archive: ZipFile, folder: Path) -> None:
    """Only the files that the manifest lists are read, and none names its own place on disk."""
    if any(name.endswith(".juse") for name in archive.namelist()):
        raise UnreadableError(
            tr("it holds several games. If it is a backup, restore it in Settings")
        )
    if MANIFEST not in archive.namelist():
        raise UnreadableError(tr("it is a ZIP file, but not a game that Juse exported"))
    check_room(folder, sum(member.file_size for member in archive.infolist()))
    with archive.open(MANIFEST) as file:
        game, media = _read_keyed(file)
    pictured = [each.entry for each in media.evidence]
    if len({*pictured} & {*range(1, game.version + 1)}) < len(pictured):
        raise UnreadableError(tr("its 'evidence' is damaged"))
    for place in range(len(media.footage)):
        name = file_name("footage", place)
        with _member(archive, name) as film, (folder / name).open("wb") as copy:
            shutil.copyfileobj(film, copy)
        try:
            VideoFile(folder / name)
        except SourceError:
            raise UnreadableError(tr("its {file} is no video", file=name)) from None
    for kind, count in (("close_ups", len(media.close_ups)), ("evidence", len(pictured))):
        for place in range(count):
            _copy_picture(archive, file_name(kind, place), folder)
    _copy_looks(archive, folder)
    (folder / MANIFEST).write_bytes(manifest_bytes(game, media))


def _member(archive: ZipFile, name: str) -> IO[bytes]:
    try:
        return archive.open(name)
    except KeyError:
        raise UnreadableError(tr("the archive lacks its {file}", file=name)) from None


def _copy_picture(archive: ZipFile, name: str, folder: Path) -> None:
    with _member(archive, name) as file:
        jpeg = file.read(MAX_PICTURE_BYTES + 1)
    if len(jpeg) > MAX_PICTURE_BYTES:
        raise UnreadableError(
            tr(
                "its {file} is over the limit of {megabytes} MB",
                file=name,
                megabytes=MAX_PICTURE_BYTES // 10**6,
            )
        )
    try:
        Frame.from_jpeg(jpeg, 0)
    except SourceError:
        raise UnreadableError(tr("its {file} is no picture", file=name)) from None
    (folder / name).write_bytes(jpeg)


def _copy_looks(archive: ZipFile, folder: Path) -> None:
    with _member(archive, LOOKS) as file, (folder / LOOKS).open("w", encoding="utf-8") as copy:
        for line in iter(partial(file.readline, MAX_LOOK_BYTES), b""):
            try:
                look = Look.from_json(json.loads(line))
                is_timed = math.isfinite(look.time)
                text = look_line(look)
            except (ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError):
                is_timed = False
            if not is_timed:
                raise UnreadableError(tr("its {file} is damaged", file=LOOKS))
            copy.write(text)
