"""The background process: `python -m juse.web.imports.worker FOLDER` does the job in that folder.

It never opens the games' database, where a process that gets only idle time could keep a live
table waiting for a lock. It writes files, and says what it has done in lines of JSON.
"""

import json
import os
import signal
import sys
import time
from datetime import datetime
from io import FileIO
from pathlib import Path
from threading import Thread

import msgspec

from juse.referee import JuseError
from juse.referee.core.message import tr
from juse.referee.engine.dealing import game_named
from juse.vision.decks.store import DeckStore
from juse.vision.detection.weights import Weights
from juse.vision.pipeline.from_looks import follow_afresh
from juse.vision.pipeline.from_video import VideoAnalysis, VideoTerms
from juse.vision.pipeline.hindsight import second_look
from juse.vision.private_files import erase_folder
from juse.vision.sources.parent_pipe import take_parent_pipe
from juse.vision.sources.video import VideoFile
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.vision.tuning import tune_process
from juse.web.imports.archive import unpack
from juse.web.imports.file_kinds import naming
from juse.web.imports.game_folder import game_folder_at
from juse.web.imports.job import REVISION, TASK, UPLOAD, Task, Work
from juse.web.imports.video import VideoImport
from juse.web.library.manifest import LOOKS, MANIFEST, looks_in, read_manifest
from juse.web.storage.messages import stored

REPORT_EVERY = 0.5  # seconds


def main(folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the service, which ends this.
    Thread(target=_end_with_the_service, args=[take_parent_pipe()], daemon=True).start()
    task = msgspec.json.decode((folder / TASK).read_bytes(), type=Task)
    job = task.job
    try:
        with naming(folder / UPLOAD, job.name):
            if job.work is Work.VIDEO:
                _analyse(task, folder)
            elif job.work is Work.ARCHIVE:
                _unpack(folder)
            else:
                _look_again(task, folder)
    except JuseError as error:
        _say(problem=stored(str(error)))
    except OSError as error:
        problem = tr("{name} could not be imported: {cause}.", name=job.name, cause=error.strerror)
        _say(problem=stored(problem))
    else:
        _say(done=True)


def _analyse(task: Task, folder: Path) -> None:
    due = 0.0

    def progress(seconds: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + REPORT_EVERY
            _say(at=seconds)

    job, weights = task.job, Weights(*map(Path, task.weights))
    terms, date = msgspec.convert(job.terms, VideoTerms), datetime.fromisoformat(job.modified)
    deck = DeckStore(Path(task.data_folder)).load(terms.deck)
    analysis = VideoAnalysis(VideoFile(folder / UPLOAD), deck, weights, progress)
    for _ in VideoImport(analysis, job.name, date, folder).game_folders(terms):
        _say(game=True)
    _say(note=stored(analysis.note))


def _unpack(folder: Path) -> None:
    if not game_folder_at(folder, 1).exists():
        erase_folder(draft := folder / "draft")
        draft.mkdir()
        unpack(folder / UPLOAD, draft)
        draft.rename(game_folder_at(folder, 1))


def _look_again(task: Task, folder: Path) -> None:
    game, _ = read_manifest((folder / MANIFEST).read_bytes())
    with (folder / LOOKS).open(encoding="utf-8") as lines:
        if task.job.terms:
            said = msgspec.convert(task.job.terms, VideoTerms)
            played = game_named(said.game, said.rule_file)
            terms = GameTerms(played, said.names, frozenset(said.options), task.thinking_time)
            added = [*follow_afresh(terms, looks_in(lines)).entries]
        else:
            added = second_look(game.log, looks_in(lines), task.thinking_time)
    (folder / REVISION).write_text(json.dumps([entry.to_json() for entry in added]), "utf-8")


def _say(**news: object) -> None:
    print(json.dumps(news), flush=True)


def _end_with_the_service(pipe: FileIO) -> None:
    """Its end of the pipe closes however it dies."""
    pipe.read(1)
    os._exit(1)


if __name__ == "__main__":
    tune_process()
    main(Path(sys.argv[1]))
