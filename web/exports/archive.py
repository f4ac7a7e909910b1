"""A whole game in one ZIP file, which another installation imports as an equal game."""

from collections.abc import Iterable, Iterator
from functools import partial
from io import RawIOBase
from operator import lt
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from juse.referee import Call, Question
from juse.web.library.close_ups import CloseUps
from juse.web.library.games import ChangedError, Games, StoredGame
from juse.web.library.manifest import LOOKS, MANIFEST, Media, manifest_bytes

CHUNK_BYTES = 1 << 20

Member = tuple[str, Iterator[bytes]]


def archive_of(
    games: Games, game: StoredGame, *, pictures: bool = True, video: bool = True
) -> Iterator[bytes]:
    """One without pictures has no video either."""
    return zipped(_members(games, game, pictures=pictures, video=video and pictures))


def zipped(members: Iterable[Member]) -> Iterator[bytes]:
    """The file, piece by piece, so that no copy of the footage is held in memory or on disk."""
    buffer = _Buffer()
    with ZipFile(buffer, "w") as archive:
        for name, pieces in members:
            member = ZipInfo(name)
            is_packed = name.endswith((".mp4", ".jpg", ".juse"))
            member.compress_type = ZIP_STORED if is_packed else ZIP_DEFLATED
            with archive.open(member, "w", force_zip64=True) as file:
                for piece in pieces:
                    file.write(piece)
                    yield from buffer.drain()
    yield from buffer.drain()


class _Buffer(RawIOBase):
    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: Any, /) -> int:
        self._pieces.append(bytes(piece))
        return len(piece)

    def drain(self) -> list[bytes]:
        pieces, self._pieces = self._pieces, []
        return pieces


def _members(games: Games, game: StoredGame, *, pictures: bool, video: bool) -> Iterator[Member]:
    """If another process deletes from the game meanwhile, it fails rather than pass for whole."""
    with games.saving([game.id]):
        media, parts = Media(), _parts(games, game.id)
        yield from _video(games, game, media) if video else ()
        yield from _pictures(games, game, media) if pictures else ()
        yield LOOKS, (lines.encode() for lines in games.store.look_lines(game.id))
        if not games.existing([game.id]) or any(map(lt, _parts(games, game.id), parts)):
            raise ChangedError
        yield MANIFEST, iter([manifest_bytes(game, media)])


def _parts(games: Games, game: int) -> tuple[int, ...]:
    """How much it has of each kind."""
    shots, has_looks = CloseUps(games.store).shots(game), games.has_looks(game)
    return len(games.footage.stretches(game)), len(shots), has_looks


def _video(games: Games, game: StoredGame, media: Media) -> Iterator[Member]:
    for stretch in games.footage.stretches(game.id):
        with stretch.path.open("rb") as file:
            name = media.add_footage(stretch.start, stretch.end)
            yield name, iter(partial(file.read, CHUNK_BYTES), b"")
    for clip in games.footage.saved_clips(game.id):
        yield media.add_clip(clip.entry, clip.start, clip.end), iter([clip.path.read_bytes()])


def _pictures(games: Games, game: StoredGame, media: Media) -> Iterator[Member]:
    close_ups = CloseUps(games.store)
    for entry in game.log.entries:
        is_pictured = isinstance(entry.body, Call | Question)
        if is_pictured and (exhibit := games.store.exhibit(game.id, entry.id)):
            yield media.add_exhibit(entry.id, exhibit), iter([exhibit.jpeg])
    for shot in close_ups.shots(game.id):
        if jpeg := close_ups.jpeg(game.id, shot.id):
            yield media.add_close_up(shot.time, shot.card), iter([jpeg])
