"""Imports and second looks that are waiting or under way. They go on after a restart."""

import json
import logging
import shutil
import sqlite3
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Condition, Thread
from typing import IO

import msgspec

from juse.referee import JuseError
from juse.referee.core.message import tr
from juse.vision.detection.weights import Weights
from juse.vision.pipeline.from_video import VideoTerms
from juse.vision.private_files import erase_folder
from juse.web import Json
from juse.web.imports.file_kinds import recognise
from juse.web.imports.game_folder import store_game
from juse.web.imports.job import UPLOAD, Job, State, Work
from juse.web.imports.job_runner import BrokenOffError, JobRunner
from juse.web.imports.leftovers import clear_leftovers
from juse.web.imports.limits import check_room, check_size
from juse.web.library.games import Games, NoGameError, StoredGame
from juse.web.shapes.library import JobJson
from juse.web.storage.database import StorageError, explained
from juse.web.storage.messages import in_english, message_in, stored

FOLDER_NAME = "imports"
TRIES = 3  # The system may end the process to get its memory back, or as it shuts down.
# Each lane does one job at a time, so that nothing short waits behind an evening's video.
_LANES = ({Work.VIDEO}, {Work.ARCHIVE, Work.SECOND_LOOK})

_log = logging.getLogger(__name__)


class JobQueue:
    """For any thread."""

    def __init__(self, games: Games, folder: Path, weights: Weights) -> None:
        self._games, self._data_folder, self._weights = games, folder, weights
        self._folder = folder / FOLDER_NAME
        self._changed = Condition()
        self._runners: dict[int, JobRunner] = {}
        self._is_closed = False
        self._jobs: dict[int, Job] = {}
        self._lanes: list[Thread] = []

    def resume(self) -> None:
        with self._games.store.transaction() as sql:
            rows = sql.execute("SELECT id, json FROM jobs ORDER BY id").fetchall()
        self._jobs = {n: replace(msgspec.json.decode(text, type=Job), id=n) for n, text in rows}
        self._tidy()
        self._lanes = [Thread(target=self._work, args=[lane], daemon=True) for lane in _LANES]
        for lane in self._lanes:
            lane.start()

    @property
    def is_working(self) -> bool:
        return bool(self._runners)

    def describe(self) -> list[JobJson]:
        with self._changed:
            progress = {id_: runner.progress() for id_, runner in self._runners.items()}
            return [_described(job, progress.get(job.id, {})) for job in self._jobs.values()]

    def receive(
        self, name: str, content: IO[bytes], size: int, modified: datetime, day: str = ""
    ) -> Json:
        """Take a file in. A typed record is a game at once, and anything else becomes a job."""
        check_size(name, size)
        with explained(self._folder / UPLOAD):
            self._folder.mkdir(exist_ok=True)
            check_room(self._folder, size)
            with TemporaryDirectory(prefix="arriving-", dir=self._folder) as arriving:
                path = Path(arriving, UPLOAD)
                with path.open("wb") as file:
                    shutil.copyfileobj(content, file)
                if path.stat().st_size != size:
                    raise JuseError(tr("{name} did not arrive whole. Try again.", name=name))
                found = recognise(path, name, modified, day)
                if isinstance(found, StoredGame):
                    return {"game": store_game(self._games, found)}
                job = Job(0, Work.ARCHIVE, State.WAITING, in_english(name), modified.isoformat())
                if found:
                    job.work, job.state, job.seconds = Work.VIDEO, State.ASKING, found.duration
                return {"job": self._add(job, path)}

    def begin(self, job_id: int, terms: VideoTerms) -> None:
        """Also for a video that failed, which need not be sent again."""
        with self._changed:
            job = self._job(job_id)
            if job.work is not Work.VIDEO or job.state not in (State.ASKING, State.FAILED):
                raise JuseError(tr("{name} has been started already.", name=job.name))
            self._games.footage.check_cap()
            job.terms, job.message = asdict(terms), ""
            self._set(job, State.WAITING)

    def look_again(self, game: StoredGame, terms: VideoTerms | None = None) -> int:
        """With `terms`, it is followed afresh under those, and the job ends with its new id."""
        said = asdict(terms) if terms else {}
        if not self._games.has_looks(game.id):
            raise JuseError(
                tr("No camera watched this game, so there is nothing to look at again.")
            )
        with self._changed:
            for job in self._jobs.values():
                is_on = job.state in (State.WAITING, State.WORKING)
                is_alike = job.work is Work.SECOND_LOOK and bool(job.terms) == bool(said)
                if is_on and is_alike and job.games == [game.id]:
                    return job.id
            name = in_english(game.name)
            return self._add(
                Job(0, Work.SECOND_LOOK, State.WAITING, name, terms=said, games=[game.id])
            )

    def remove(self, job_id: int) -> None:
        """Cancel it, or take it off the list. The games that it has stored stay."""
        with self._changed:
            self._job(job_id)
            with self._games.store.transaction() as sql:
                sql.execute("DELETE FROM jobs WHERE id = ?", [job_id])
            del self._jobs[job_id]
            if runner := self._runners.get(job_id):
                runner.stop()
                self._changed.wait_for(lambda: job_id not in self._runners)
        self._clear(job_id)

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            for runner in self._runners.values():
                runner.stop()
            self._changed.notify_all()
        for lane in self._lanes:
            lane.join()

    def _job(self, job_id: int) -> Job:
        if job_id not in self._jobs:
            raise NoGameError(tr("That import is no longer on the list."))
        return self._jobs[job_id]

    def _add(self, job: Job, upload: Path | None = None) -> int:
        with self._changed:
            with self._games.store.transaction() as sql:
                query = "INSERT INTO jobs (json) VALUES (?) RETURNING id"
                job.id = int(sql.execute(query, [json.dumps(asdict(job))]).fetchone()[0])
                if upload:
                    self._clear(job.id)
                    (self._folder / str(job.id)).mkdir()
                    upload.rename(self._folder / str(job.id) / UPLOAD)
            self._jobs[job.id] = job
            self._changed.notify_all()
        return job.id

    def _set(self, job: Job, state: State) -> None:
        job.state = state
        self._changed.notify_all()
        with self._games.store.transaction() as sql:
            _save(sql, job)

    def _clear(self, job_id: int) -> None:
        erase_folder(self._folder / str(job_id))

    def _tidy(self) -> None:
        """Put right what the last run left."""
        clear_leftovers(self._games, self._data_folder)
        for job in self._jobs.values():
            if job.state is State.WORKING:
                job.state = State.WAITING
        wanted = {str(id_) for id_, job in self._jobs.items() if job.state is not State.DONE}
        for folder in self._folder.glob("*"):
            if folder.name not in wanted:
                erase_folder(folder)

    def _work(self, lane: set[Work]) -> None:
        while runner := self._next_runner(lane):
            problem, job = self._do(runner), runner.job
            with self._changed, suppress(StorageError):  # Unsaved, it is only taken up again.
                del self._runners[job.id]
                self._changed.notify_all()
                self._renumber(runner.new_ids)
                if not runner.is_stopped:
                    job.message = stored(problem) if problem else job.message
                    self._set(job, State.FAILED if problem else State.DONE)
            may_be_tried_again = problem and job.work is Work.VIDEO
            if not (runner.is_stopped or may_be_tried_again):
                self._clear(job.id)

    def _renumber(self, new_ids: dict[int, int]) -> None:
        for job in self._jobs.values():
            if new_ids.keys() & job.games:
                job.games = [new_ids.get(game, game) for game in job.games]
                self._set(job, job.state)

    def _next_runner(self, lane: set[Work]) -> JobRunner | None:
        with self._changed:
            while not self._is_closed:
                for job in self._jobs.values():
                    if job.work in lane and job.state is State.WAITING:
                        job.state = State.WORKING
                        runner = JobRunner(job, self._folder / str(job.id), self._games, _save)
                        self._runners[job.id] = runner
                        return runner
                self._changed.wait()
        return None

    def _do(self, runner: JobRunner, tries: int = TRIES) -> str | None:
        """What went wrong, if anything."""
        try:
            with explained(self._folder / UPLOAD):
                runner.run(self._data_folder, self._weights)
        except BrokenOffError as error:
            return (
                self._do(runner, tries - 1) if tries > 1 and not runner.is_stopped else str(error)
            )
        except JuseError as error:
            return str(error)
        except Exception:  # A bug. The jobs behind this one must still be done.
            _log.exception("An import has a fault. Please report it, with these lines:")
            return tr("Juse has a fault, and could not finish with {name}.", name=runner.job.name)
        return None


def _described(job: Job, progress: Json) -> JobJson:
    described = msgspec.convert(msgspec.to_builtins(job) | progress | {"message": ""}, JobJson)
    return {**described, "message": message_in(job.message)}


def _save(sql: sqlite3.Connection, job: Job) -> None:
    sql.execute("UPDATE jobs SET json = ? WHERE id = ?", (json.dumps(asdict(job)), job.id))


def new_video_number(games: Games) -> int:
    """One that no job has or will have, for the games of a video that is analysed elsewhere."""
    with games.store.transaction() as sql:
        [number] = sql.execute("INSERT INTO jobs (json) VALUES ('') RETURNING id").fetchone()
        sql.execute("DELETE FROM jobs WHERE id = ?", [number])
    return int(number)
