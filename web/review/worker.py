"""The background process: `python -m juse.web.review.worker FOLDER` does the job in that folder.

It never opens the games' database, where a process that gets only idle time could keep a live
table waiting for a lock. It writes files, and says what it has done in lines of JSON.
"""

import json
import os
import shutil
import signal
import sys
import time
from datetime import datetime
from pathlib import Path
from threading import Thread

from juse.referee import GameLog, JuseError
from juse.vision.decks.store import DeckStore
from juse.vision.detection.weights import Weights
from juse.vision.pipeline.hindsight import follow_afresh, second_look
from juse.vision.sources.video import VideoFile
from juse.vision.tracking.patience import Patience
from juse.vision.tracking.tracker import Tracker
from juse.web.review.analysis import Analysis, Terms, parcel_at
from juse.web.review.archive import unpack
from juse.web.review.intake import naming
from juse.web.review.job import REVISION, TASK, UPLOAD, Job, Work
from juse.web.review.manifest import game_in, read_manifest
from juse.web.review.parcel import LOOKS, MANIFEST, looks_in

REPORT_EVERY = 0.5  # seconds


def main(folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the service, which ends this.
    Thread(target=_end_with_the_service, daemon=True).start()
    task = json.loads((folder / TASK).read_text("utf-8"))
    job = Job.from_json(task["job"])
    try:
        with naming(folder / UPLOAD, job.name):
            if job.work is Work.VIDEO:
                _analyse(job, folder, Path(task["decks"]), Weights(*map(Path, task["weights"])))
            elif job.work is Work.ARCHIVE:
                _unpack(folder)
            else:
                _look_again(job, folder, *task["patience"])
    except JuseError as error:
        _say(problem=str(error))
    except OSError as error:
        _say(problem=f"{job.name} could not be imported: {error.strerror}.")
    else:
        _say(done=True)


def _analyse(job: Job, folder: Path, decks: Path, weights: Weights) -> None:
    due = 0.0

    def progress(seconds: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + REPORT_EVERY
            _say(at=seconds)

    terms, date = Terms(**job.terms), datetime.fromisoformat(job.modified)
    video, deck = VideoFile(folder / UPLOAD), DeckStore(decks).load(terms.deck)
    analysis = Analysis(video, job.name, date, terms, deck, weights, folder, progress)
    for _ in analysis:
        _say(parcel=True)
    _say(note=analysis.note)


def _unpack(folder: Path) -> None:
    if not parcel_at(folder, 1).exists():
        shutil.rmtree(draft := folder / "draft", ignore_errors=True)
        draft.mkdir()
        unpack(folder / UPLOAD, draft)
        draft.rename(parcel_at(folder, 1))


def _look_again(job: Job, folder: Path, thinking_time: float, unhurried: list[int]) -> None:
    game = game_in(read_manifest((folder / MANIFEST).read_bytes()))
    with (folder / LOOKS).open(encoding="utf-8") as lines:
        if job.terms:
            terms, patience = Terms(**job.terms), Patience(thinking_time, frozenset(unhurried))
            tracker = Tracker(GameLog(), terms.game, terms.names, patience, terms.options)
            added = [*follow_afresh(tracker, looks_in(lines)).entries]
        else:
            added = second_look(game.log, looks_in(lines), thinking_time, unhurried)
    (folder / REVISION).write_text(json.dumps([entry.to_json() for entry in added]), "utf-8")


def _say(**news: object) -> None:
    print(json.dumps(news), flush=True)


def _end_with_the_service() -> None:
    """Its end of the pipe closes however it dies."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
