"""Which video there is of each game, and where its files are."""

import math
import time
from dataclasses import dataclass
from pathlib import Path

from juse.vision.private_files import erase_file, erase_folder
from juse.web.storage.store import Store

ROUTES = "/page/footage"


@dataclass(frozen=True)
class Stretch:
    """One MP4 file, whose second 0 is `start` on its game's clock."""

    id: int
    game: int
    start: float
    end: float
    """Infinite while it is being recorded."""
    path: Path

    @property
    def url(self) -> str:
        return f"{ROUTES}/{self.game}/{self.id}.mp4"

    @property
    def is_finished(self) -> bool:
        return math.isfinite(self.end)

    def overlaps(self, start: float, end: float) -> bool:
        return self.start <= end and start < self.end


@dataclass(frozen=True)
class Clip:
    """The moments around a call. `path` is written only when the footage that holds them goes."""

    game: int
    entry: int
    start: float
    end: float
    path: Path


def clip_url(game: int, entry: int) -> str:
    return f"{ROUTES}/{game}/clips/{entry}.mp4"


class FootageIndex:
    """A row is made before its file and outlives it, so that no file is ever unaccounted for."""

    def __init__(self, folder: Path, store: Store) -> None:
        self._folder, self._store = folder, store
        with store.transaction() as sql:
            is_new = not sql.execute(
                "SELECT 1 FROM sqlite_sequence WHERE name = 'stretches'"
            ).fetchone()
            if is_new and folder.is_dir():  # Of a database that was moved away, with the same ids.
                folder.rename(folder.with_name(f"{folder.name}-before-{int(time.time())}"))

    def begin(self, game: int, start: float) -> Stretch:
        with self._store.transaction() as sql:
            row = sql.execute(
                "INSERT INTO stretches (game_id, start) VALUES (?, ?) RETURNING id", (game, start)
            ).fetchone()
        return self._stretch(row[0], game, start, None)

    def finish(self, stretch: Stretch, end: float) -> None:
        size = stretch.path.stat().st_size
        with self._store.transaction() as sql:
            sql.execute(
                "UPDATE stretches SET finish = ?, bytes = ? WHERE id = ?", (end, size, stretch.id)
            )

    def remove(self, stretch: Stretch) -> None:
        """Raises `OSError` on Windows while a browser is playing it."""
        if stretch.path.exists():
            erase_file(stretch.path)
        with self._store.transaction() as sql:
            sql.execute("DELETE FROM stretches WHERE id = ?", [stretch.id])

    def forget(self, game: int) -> None:
        erase_folder(self._folder / str(game))
        with self._store.erasing() as sql:
            sql.execute("DELETE FROM stretches WHERE game_id = ?", [game])
            sql.execute("DELETE FROM clips WHERE game_id = ?", [game])

    def sweep(self) -> None:
        """Delete the folders of games that are gone."""
        folders = [each for each in self._folder.glob("*") if each.name.isdecimal()]
        with self._store.transaction() as sql:
            games = {game for (game,) in sql.execute("SELECT id FROM games")}
        for folder in folders:
            if int(folder.name) not in games:
                erase_folder(folder)

    def stretches(self, game: int) -> list[Stretch]:
        return self._select("game_id = ? ORDER BY start, id", game)

    def unfinished(self) -> list[Stretch]:
        return self._select("finish IS NULL")

    def oldest(self) -> Stretch | None:
        return next(iter(self._select("finish IS NOT NULL ORDER BY id LIMIT 1")), None)

    def bytes_used(self) -> tuple[int, int]:
        """By the stretches, and by the clips that have outlived theirs."""
        query = "SELECT (SELECT total(bytes) FROM stretches), (SELECT total(bytes) FROM clips)"
        with self._store.transaction() as sql:
            video, clips = sql.execute(query).fetchone()
        return int(video), int(clips)

    def note_size(self, clip: Clip) -> None:
        with self._store.transaction() as sql:
            sql.execute(
                "UPDATE clips SET bytes = ? WHERE game_id = ? AND entry_id = ?",
                (clip.path.stat().st_size, clip.game, clip.entry),
            )

    def add_clip(self, game: int, entry: int, start: float, end: float) -> None:
        with self._store.transaction() as sql:
            sql.execute(
                "INSERT OR IGNORE INTO clips VALUES (?, ?, ?, ?, NULL)", (game, entry, start, end)
            )

    def clips(self, game: int) -> dict[int, Clip]:
        """By the id of the call's entry."""
        with self._store.transaction() as sql:
            rows = sql.execute(
                "SELECT entry_id, start, finish FROM clips WHERE game_id = ?", [game]
            ).fetchall()
        folder = self._folder / str(game)
        return {
            entry: Clip(game, entry, start, end, folder / f"call-{entry}.mp4")
            for entry, start, end in rows
        }

    def _select(self, condition: str, *values: int) -> list[Stretch]:
        query = f"SELECT id, game_id, start, finish FROM stretches WHERE {condition}"
        with self._store.transaction() as sql:
            return [self._stretch(*row) for row in sql.execute(query, values)]

    def _stretch(self, number: int, game: int, start: float, end: float | None) -> Stretch:
        path = self._folder / str(game) / f"{number}.mp4"
        return Stretch(number, game, start, math.inf if end is None else end, path)
