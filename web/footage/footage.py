"""All the video in a data folder: recording it, playing it, and keeping it under its cap."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock

from juse.web.footage.allowance import Allowance, Status
from juse.web.footage.cutting import cut
from juse.web.footage.index import Clip, FootageIndex, Stretch
from juse.web.footage.recorder import Recorder, seal
from juse.web.storage.database import StorageError, explained
from juse.web.storage.store import Store

FOLDER_NAME = "footage"
# A call's clip may end a moment after the call, and is asked for at once.
CLIP_TIMEOUT_SECONDS = 5.0
# Every page asks for the same clip, in several ranges, and each must get the same bytes.
_REMEMBERED_CLIPS = 4


class Footage:
    """Times are seconds on a game's clock. Any thread may use it."""

    def __init__(self, folder: Path, store: Store) -> None:
        self._folder, self._store = folder / FOLDER_NAME, store
        self._index = FootageIndex(self._folder, store)
        self._allowance = Allowance(folder, store, self._index)
        self._recorders: list[Recorder] = []
        self._lock, self._tidying, self._cutting = Lock(), Lock(), Lock()
        self._cut_once = lru_cache(_REMEMBERED_CLIPS)(cut)

    def recorder(self, game: int) -> Recorder:
        """Begin to record a game, or go on with one that was recorded before."""
        recorder = Recorder(game, self._index, self._allowance)
        with self._lock:
            self._recorders = [*(each for each in self._recorders if not each.is_done), recorder]
        return recorder

    def adopt(self, game: int, path: Path, start: float, end: float) -> None:
        """Move in an H.264 MP4 file whose second 0 is `start`. Raises `StorageError`."""
        # In one transaction, or a service that starts meanwhile would take it for a crash's.
        with self._store.transaction(), explained(self._folder):
            stretch = self._index.begin(game, start)
            stretch.path.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(path, stretch.path)
            self._index.finish(stretch, end)

    def copy(self, stretches: Iterable[Stretch], game: int) -> None:
        """Put their files in the folder of the game that is to have them. Raises `StorageError`."""
        with explained(self._folder):
            for stretch in stretches:
                path = self._folder / str(game) / stretch.path.name
                path.parent.mkdir(exist_ok=True)
                link_or_copy(stretch.path, path)

    def stretches(self, game: int) -> list[Stretch]:
        """In order of time. One that is still being recorded is left out."""
        for recorder in self._recorders_of(game):
            if recorder.is_closed:
                recorder.join()
        stretches = self._index.stretches(game)
        return [each for each in stretches if each.is_finished and each.path.exists()]

    def clip(self, game: int, start: float, end: float) -> bytes | None:
        """MP4 from the key frame before `start`, or None if nothing of the span is on disk."""
        for recorder in self._recorders_of(game):
            recorder.wait_until(end, CLIP_TIMEOUT_SECONDS)
        with self._cutting:
            return self._cut_once(self._files(game, start, end), start, end)

    def keep_clip(self, game: int, entry: int, start: float, end: float) -> None:
        """Have this span played for the call `entry`, and kept when the oldest video goes."""
        self._index.add_clip(game, entry, start, end)

    def saved_clips(self, game: int) -> list[Clip]:
        """Those that have outlived their footage."""
        return [clip for clip in self._index.clips(game).values() if clip.path.exists()]

    def adopt_clip(self, game: int, entry: int, start: float, end: float, content: bytes) -> None:
        self.keep_clip(game, entry, start, end)
        with explained(self._folder):
            self._write(self._index.clips(game)[entry], content)

    def kept_clip(self, game: int, entry: int) -> bytes | None:
        if (clip := self._index.clips(game).get(entry)) is None:
            return None
        with suppress(OSError):
            return clip.path.read_bytes()
        return self.clip(game, clip.start, clip.end)

    def forget(self, game: int) -> None:
        """Delete all video of a game, with the clips of its calls."""
        for recorder in self._recorders_of(game):
            recorder.close()
            recorder.join()
        self._index.forget(game)

    def status(self) -> Status:
        return self._allowance.status()

    def set_cap(self, gigabytes: object) -> None:
        """Raises `SetupError` unless it is a whole number in range."""
        self._allowance.set_cap(gigabytes)

    def check_cap(self, more_bytes: int = 0) -> None:
        """Raises a `JuseError` if so much more video would not fit under it."""
        self._allowance.check_cap(more_bytes)

    def recover(self) -> None:
        """Put right what a crash left. Only for the service, as no other process records."""
        with self._tidying, suppress(OSError, StorageError):
            for stretch in self._index.unfinished():
                if all(each.is_done for each in self._recorders_of(stretch.game)):
                    seal(stretch, self._index)
            self._index.sweep()

    def delete_oldest(self, agreed_bytes: int) -> None:
        """Only at a user's word, and whole stretches until that much has gone. Clips stay."""
        with self._tidying, explained(self._folder):
            left = self._index.bytes_used()[0] - min(agreed_bytes, self.status().oldest_bytes)
            while self._index.bytes_used()[0] > left and (oldest := self._index.oldest()):
                for clip in self._index.clips(oldest.game).values():
                    if oldest.overlaps(clip.start, clip.end):
                        self._save(clip)
                self._index.remove(oldest)

    def close(self) -> None:
        """Finish every recording."""
        for recorder in self._recorders:
            recorder.close()
        for recorder in self._recorders:
            recorder.join()

    def _recorders_of(self, game: int) -> list[Recorder]:
        return [each for each in self._recorders if each.game == game]

    def _files(self, game: int, start: float, end: float) -> tuple[tuple[Path, float], ...]:
        stretches = self._index.stretches(game)
        return tuple((each.path, each.start) for each in stretches if each.overlaps(start, end))

    def _save(self, clip: Clip) -> None:
        if clip.path.exists():
            return
        if video := cut(self._files(clip.game, clip.start, clip.end), clip.start, clip.end):
            self._write(clip, video)

    def _write(self, clip: Clip, video: bytes) -> None:
        clip.path.parent.mkdir(parents=True, exist_ok=True)
        draft = clip.path.with_suffix(".tmp")
        with draft.open("wb") as file:
            file.write(video)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(clip.path)
        self._index.note_size(clip)


def link_or_copy(path: Path, copy: Path) -> Path:
    copy.unlink(missing_ok=True)
    try:
        os.link(path, copy)
    except OSError:  # Some disks have no links.
        shutil.copyfile(path, copy)
    return copy
