"""One run of the background process on one job, and the storing of what it makes."""

import json
import sqlite3
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
import psutil

from juse.referee import Entry, GameLog, JuseError
from juse.referee.core.message import tr
from juse.vision.detection.weights import Weights
from juse.vision.private_files import erase_file
from juse.web import Json
from juse.web.editing.editor import Editor
from juse.web.imports.game_folder import game_folder_at, store_game_folder
from juse.web.imports.job import REVISION, TASK, Job, Task, Work
from juse.web.library.games import Games
from juse.web.library.manifest import LOOKS, MANIFEST, Media, manifest_bytes
from juse.web.library.replacing import replace_game
from juse.web.storage.messages import message_in, stored

# Windows has classes, others niceness.
LOWEST_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)
PACE_OVER = 120  # reports, which is about a minute: the pace changes as tables come and go
PACE_FROM = 4  # reports, before which a guess would be wild
_KNOWN = tr("That game was here already, and is not stored twice.")


class BrokenOffError(JuseError):
    """The process ended without a word."""


class JobRunner:
    """`save` stores the job, in the transaction that it is given."""

    def __init__(
        self,
        job: Job,
        folder: Path,
        games: Games,
        save: Callable[[sqlite3.Connection, Job], None],
    ) -> None:
        self.job, self._folder, self._games, self._save = job, folder, games, save
        self.is_stopped = False
        self.new_ids: dict[int, int] = {}
        """Of a game that it has replaced."""
        self._process: subprocess.Popen[str] | None = None
        self._reports: deque[tuple[float, float]] = deque(maxlen=PACE_OVER)

    def progress(self) -> Json:
        """How far into the video it is, and how long the rest will take, in seconds."""
        reports = self._reports.copy()
        if not reports:
            return {}
        (began, at_first), (now, at) = reports[0], reports[-1]
        if len(reports) < PACE_FROM or not self.job.seconds or at <= at_first:
            return {"at": at}
        return {"at": at, "left": max(0, self.job.seconds - at) * (now - began) / (at - at_first)}

    def run(self, data_folder: Path, weights: Weights) -> None:
        """Raises a `JuseError` with the reason, unless the job is done."""
        game = self._games.open(self.job.games[0]) if self.job.work is Work.SECOND_LOOK else None
        task = Task(self.job, str(data_folder), (str(weights.finder), str(weights.reader)))
        if game:
            task.thinking_time = self._games.thinking_time(game)
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / TASK).write_bytes(msgspec.json.encode(task))
        if game is None:
            self._work()
            return
        (self._folder / MANIFEST).write_bytes(manifest_bytes(game, Media()))
        with (self._folder / LOOKS).open("w", encoding="utf-8") as file:
            file.writelines(self._games.store.look_lines(game.id))
        self._work()
        entries = map(Entry.from_json, json.loads((self._folder / REVISION).read_text("utf-8")))
        if self.job.terms:
            store, footage = self._games.store, self._games.footage
            self.new_ids[game.id] = replace_game(store, footage, game.id, GameLog(entries))
        else:
            Editor(self._games, game.id, game.log).take_second_look(entries)

    def stop(self) -> None:
        """For any thread."""
        self.is_stopped = True
        if self._process:
            self._process.kill()

    def _work(self) -> None:
        with _start_worker(self._folder) as self._process:
            try:
                if not self.is_stopped:
                    self._listen(self._process)
            finally:
                self._process.kill()

    def _listen(self, process: "subprocess.Popen[str]") -> None:
        for line in process.stdout or ():
            news = json.loads(line) if line.startswith("{") and line.endswith("}\n") else {}
            if "at" in news:
                self._reports.append((time.monotonic(), news["at"]))
            self.job.message = news.get("note", self.job.message)
            self._store_game_folders()
            if "problem" in news:
                raise JuseError(message_in(news["problem"]))
            if "done" in news:
                return
        raise BrokenOffError(tr("The work on {name} stopped unexpectedly.", name=self.job.name))

    def _store_game_folders(self) -> None:
        def count(sql: sqlite3.Connection, game: int) -> None:
            self.job.games = [*self.job.games, game]
            self._save(sql, self.job)

        video = self.job.id if self.job.work is Work.VIDEO else None
        while (game_folder := game_folder_at(self._folder, len(self.job.games) + 1)).exists():
            if not store_game_folder(self._games, game_folder, video, count).is_new:
                self.job.message = stored(_KNOWN)
            for path in (
                *game_folder.glob("*.mp4"),
                *game_folder.glob("*.jpg"),
                game_folder / LOOKS,
            ):
                erase_file(path)


def _start_worker(folder: Path) -> "subprocess.Popen[str]":
    """It gives way to everything else."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "juse.web.imports.worker", str(folder)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    with suppress(psutil.Error):  # Threads inherit it, and Python is far slower to start.
        psutil.Process(process.pid).nice(LOWEST_PRIORITY)
    return process
