"""Hours of play through the service, with viewers who come and go, lost cameras and a crash.

python -m benchmarks.soak [--hours 4]

Table 1 plays simulated games as fast as the service follows them: the tracker, the log, the
recorder and the sockets are real, and noisy sightings stand in for the models. Table 2 runs the
models in real time, on an MJPEG camera that keeps dropping out.
"""

import argparse
import logging
import sqlite3
import statistics
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from juse.cli.serve import keep_serving
from juse.datasets.films.programme import film_of
from juse.datasets.films.sightings import Noise, Onlooker
from juse.vision.decks import finding
from juse.vision.detection.detector import Detector
from juse.vision.detection.sightings import Look
from juse.vision.sources.frames import Frame, SourceError
from juse.web.cameras.feeds import Feed, open_feed
from juse.web.live import source_thread
from juse.web.live.settings import TableSettings
from juse.web.services import Services
from juse.web.storage.store import DATABASE_NAME
from support.running import Service, Shown, Usage, Viewer, lost, open_tables
from support.simulated_games import looks_of
from support.webcam import Reel, Webcam

SIMULATED = "phone:1"
MOVES_A_DEAL = 150
# In seconds of play at table 1, and in real seconds at table 2.
DROP_EVERY, DROP_FOR = 200.0, 6.0
UNPLUG_EVERY, UNPLUG_FOR = 20.0, 3.0
PASSING_VIEWERS = 4
PARTS = 8
"""The run is reported in so many parts. The crash comes after the first."""

_PLAYED = """
SELECT total((SELECT max(last_time) FROM look_batches WHERE game_id = games.id))
FROM games WHERE table_id = 1
"""


class Sample(NamedTuple):
    played: float
    moves: int
    usage: Usage


class _SimulatedFeed:
    """Blank frames that each carry a look. After a restart it goes on where the game had got to."""

    name, is_video = "A simulation", False

    def __init__(self, services: Services) -> None:
        self._services = services

    def play(self, stop: Event, start: float = 0.0) -> Iterator[Frame | SourceError]:
        table, clock = self._services.tables.get(1), 0.0
        blank = np.zeros((180, 320, 3), np.uint8)
        while True:
            game = table.game_id
            reached = self._services.store.last_look(game) or 0
            film = film_of("juse", 3, game, moves=MOVES_A_DEAL)
            for _, look in looks_of(Onlooker(film, Noise(), game)):
                if stop.is_set():
                    return
                if look.time % DROP_EVERY > DROP_EVERY - DROP_FOR:
                    yield SourceError("")
                elif look.time > reached:
                    frame = Frame.from_bgr(blank, clock + look.time)
                    vars(frame)["look"] = look
                    yield frame
            clock += film.show.seconds
            table.next_deal()

    def close(self) -> None:
        """It holds nothing."""


class _SimulatedDetector(Detector):
    def look(self, frame: Frame) -> Look | None:
        look = getattr(frame, "look", None)
        return replace(look, time=frame.time) if look else super().look(frame)


def serve(folder: Path) -> int:
    logging.disable(logging.WARNING)  # Of each camera that is lost.
    services = Services(folder)

    def feed_for(source: str, *, wait: bool) -> Feed:
        return _SimulatedFeed(services) if source == SIMULATED else open_feed(source, wait=wait)

    with (
        patch.object(source_thread, "open_feed", feed_for),
        patch.object(finding, "Detector", _SimulatedDetector),
    ):
        return keep_serving(services, 0)


def _one_life(folder: Path, camera: Webcam, until: float, shown: set[Shown]) -> list[Sample]:
    """Run the service until table 1 has played so many seconds in all, and kill it."""
    samples: list[Sample] = []
    with ExitStack() as stack:
        service = stack.enter_context(Service(folder, ["benchmarks.soak", "--serve"]))
        database = stack.enter_context(closing(sqlite3.connect(folder / DATABASE_NAME)))
        faithful = stack.enter_context(closing(Viewer(service.laptop, 1)))
        phone, passing = service.phone(), deque[Viewer]()
        while not samples or samples[-1].played < until:
            passing.append(Viewer(phone, 1 + len(samples) % 2))
            if len(passing) > PASSING_VIEWERS:
                passing.popleft().close()
            phone.ask("/page/tables/2/picture.jpg")
            camera.is_plugged_in = time.monotonic() % UNPLUG_EVERY > UNPLUG_FOR
            time.sleep(0.5)
            assert faithful.state["status"]["phase"] != "failed", faithful.state["status"]
            [played] = database.execute(_PLAYED).fetchone()
            samples.append(Sample(played, len(faithful.shown), service.usage()))
        service.kill()
        faithful.join()
        for viewer in passing:
            viewer.close()
        assert faithful.skipped == 0, "a viewer missed an update"
        shown |= faithful.shown
    return samples


def _report(samples: list[Sample], start: float, end: float) -> None:
    part = [each for each in samples if start <= each.played < end]
    if len(part) < 2:
        return
    _, memory, threads, files = map(statistics.median, zip(*(s.usage for s in part), strict=True))
    cpu_seconds = part[-1].usage.cpu_seconds - part[0].usage.cpu_seconds
    moves = part[-1].moves - part[0].moves
    each = 1000 * cpu_seconds / max(1, moves)
    print(f"{end / 3600:6.2f} {memory:7.0f} {threads:8.0f} {files:6.0f} {moves:6} {each:14.0f}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=4.0)
    parser.add_argument("--cache", type=Path, default=Path("build/live"), help="for table 2's film")
    parser.add_argument("--serve", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.serve:
        return serve(args.serve)
    part, shown = args.hours * 3600 / PARTS, set[Shown]()
    with TemporaryDirectory() as name, Webcam(Reel(args.cache, (1280, 720), 2, 1)) as camera:
        folder = Path(name)
        open_tables(folder, (TableSettings(source=each) for each in (SIMULATED, camera.url)))
        print(" hours      MB  threads  files  moves  CPU ms a move   (medians over each part)")
        _report(_one_life(folder, camera, part, shown), 0, part)
        print("killed, and started again", flush=True)
        samples = _one_life(folder, camera, PARTS * part, shown)
        for number in range(1, PARTS):
            _report(samples, number * part, (number + 1) * part)
        missing = lost(shown, folder)
    print(f"{len(shown)} moves and calls were shown, and {len(missing)} of them are lost")
    return int(bool(missing))


if __name__ == "__main__":
    sys.exit(main())
