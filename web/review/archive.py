"""A whole game in one ZIP file, which another installation imports as an equal game."""

import json
import math
import shutil
import zlib
from collections.abc import Iterator
from functools import partial
from io import RawIOBase
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from juse.referee import Call, Question, UnreadableError
from juse.vision.detection.sightings import Look
from juse.vision.sources.frames import Frame, SourceError
from juse.vision.sources.video import VideoFile
from juse.web import Json
from juse.web.review.close_ups import CloseUps
from juse.web.review.games import Games, StoredGame
from juse.web.review.limits import check_room
from juse.web.review.manifest import MAX_MANIFEST_BYTES, field, game_in, read_manifest
from juse.web.review.parcel import LOOKS, MANIFEST, Media, file_name, look_line, manifest_text

ZIP_MARK = b"PK\x03\x04"
CHUNK_BYTES = 1 << 20
MAX_PICTURE_BYTES = 16_000_000
MAX_LOOK_BYTES = 1_000_000
# Video and pictures hardly compress, and logs and looks far less than this.
MAX_SWELLING, SWELLING_SLACK_BYTES = 200, 100_000_000
_NUMBER = (int, float)

Member = tuple[str, Iterator[bytes]]


def archive_of(games: Games, game: StoredGame, *, pictures: bool = True) -> Iterator[bytes]:
    """The file, piece by piece, so that no copy of the footage is held in memory or on disk."""
    spout = _Spout()
    with ZipFile(spout, "w") as archive:
        for name, pieces in _members(games, game, pictures=pictures):
            member = ZipInfo(name)
            member.compress_type = ZIP_DEFLATED if name in (MANIFEST, LOOKS) else ZIP_STORED
            with archive.open(member, "w", force_zip64=True) as file:
                for piece in pieces:
                    file.write(piece)
                    yield from spout.drain()
    yield from spout.drain()


def unpack(path: Path, folder: Path) -> None:
    """Make a checked parcel of an archive, or of exported JSON. Raises a `JuseError`."""
    with path.open("rb") as file:
        if file.read(len(ZIP_MARK)) != ZIP_MARK:
            file.seek(0)
            game = game_in(read_manifest(file.read(MAX_MANIFEST_BYTES + 1)))
            (folder / MANIFEST).write_text(manifest_text(game, Media()), "utf-8")
            (folder / LOOKS).touch()
            return
        try:
            with ZipFile(file) as archive:
                _check_packing(archive, path.stat().st_size)
                _unzip(archive, folder)
        except (BadZipFile, EOFError, zlib.error, NotImplementedError, RuntimeError):
            raise UnreadableError("the archive is damaged or cut off") from None


class _Spout(RawIOBase):
    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: Any, /) -> int:
        self._pieces.append(bytes(piece))
        return len(piece)

    def drain(self) -> list[bytes]:
        pieces, self._pieces = self._pieces, []
        return pieces


def _members(games: Games, game: StoredGame, *, pictures: bool) -> Iterator[Member]:
    media = Media()
    yield from _video_and_pictures(games, game, media) if pictures else ()
    yield LOOKS, (lines.encode() for lines in games.look_lines(game.id))
    yield MANIFEST, iter([manifest_text(game, media).encode()])


def _video_and_pictures(games: Games, game: StoredGame, media: Media) -> Iterator[Member]:
    close_ups = CloseUps(games.store)
    for stretch in games.footage.stretches(game.id):
        with stretch.path.open("rb") as file:
            name = media.add_footage(stretch.start, stretch.end)
            yield name, iter(partial(file.read, CHUNK_BYTES), b"")
    for entry in game.log.entries:
        is_pictured = isinstance(entry.body, Call | Question)
        if is_pictured and (exhibit := games.store.exhibit(game.id, entry.id)):
            yield media.add_exhibit(entry.id, exhibit), iter([exhibit.jpeg])
    for shot in close_ups.shots(game.id):
        if jpeg := close_ups.jpeg(game.id, shot.id):
            yield media.add_close_up(shot.time, shot.card), iter([jpeg])


def _check_packing(archive: ZipFile, size: int) -> None:
    members = archive.infolist()
    # Python unpacks the other kinds with no bound on memory.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise UnreadableError("an archive must be compressed with Deflate, as Juse exports it")
    if sum(member.file_size for member in members) > MAX_SWELLING * size + SWELLING_SLACK_BYTES:
        raise UnreadableError(f"it unpacks to over {MAX_SWELLING} times its size, as no game does")


def _unzip(archive: ZipFile, folder: Path) -> None:
    """Only the files that the manifest lists are read, and none names its own place on disk."""
    if MANIFEST not in archive.namelist():
        raise UnreadableError("it is a ZIP file, but not a game that Juse exported")
    check_room(folder, sum(member.file_size for member in archive.infolist()))
    with archive.open(MANIFEST) as file:
        manifest = read_manifest(file.read(MAX_MANIFEST_BYTES + 1))
    game, media = game_in(manifest), Media()
    for each in field(manifest, "footage", list):
        name = media.add_footage(field(each, "start", *_NUMBER), field(each, "end", *_NUMBER))
        with _member(archive, name) as film, (folder / name).open("wb") as copy:
            shutil.copyfileobj(film, copy, CHUNK_BYTES)
        try:
            VideoFile(folder / name)
        except SourceError:
            raise UnreadableError(f"its {name} is no video") from None
    for each in field(manifest, "close_ups", list):
        name = media.add_close_up(
            field(each, "time", *_NUMBER), field(each, "card", str, type(None))
        )
        _copy_picture(archive, name, folder)
    media.evidence = _checked_evidence(field(manifest, "evidence", list), game)
    for place in range(len(media.evidence)):
        _copy_picture(archive, file_name("evidence", place), folder)
    _copy_looks(archive, folder)
    (folder / MANIFEST).write_text(manifest_text(game, media), "utf-8")


def _member(archive: ZipFile, name: str) -> IO[bytes]:
    try:
        return archive.open(name)
    except KeyError:
        raise UnreadableError(f"the archive lacks its {name}") from None


def _copy_picture(archive: ZipFile, name: str, folder: Path) -> None:
    with _member(archive, name) as file:
        jpeg = file.read(MAX_PICTURE_BYTES + 1)
    if len(jpeg) > MAX_PICTURE_BYTES:
        raise UnreadableError(f"its {name} is over the limit of {MAX_PICTURE_BYTES // 10**6} MB")
    try:
        Frame.from_jpeg(jpeg, 0)
    except SourceError:
        raise UnreadableError(f"its {name} is no picture") from None
    (folder / name).write_bytes(jpeg)


def _checked_evidence(listed: list[Json], game: StoredGame) -> list[Json]:
    unused = set(range(1, game.version + 1))
    for each in listed:
        match each:
            case {"entry": int(entry), "size": [int(width), int(height)], "corners": [*corners]}:
                if entry in unused and 0 < width * height < 2**31 and all(map(_is_point, corners)):
                    unused.remove(entry)
                    continue
        raise UnreadableError("its 'evidence' is damaged")
    return listed


def _is_point(point: object) -> bool:
    return isinstance(point, list) and [type(each) in _NUMBER for each in point] == [True, True]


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
                raise UnreadableError(f"its {LOOKS} is damaged")
            copy.write(text)
