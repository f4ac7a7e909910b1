"""The live service on noisy MJPEG, in real time: its start, its load, and the delay of its calls.

python -m benchmarks.live [start] [load] [tracker] [delay] [many] [--tables 8] [--moves 70]

The cameras and the viewers run in this process, on the same cores as the service.
"""

import argparse
import math
import statistics
import sys
import time
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import NamedTuple

from juse.referee import GAMES, Call, GameLog
from juse.vision.pipeline.from_frames import Pipeline
from juse.vision.sources.frames import Frame
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.web.live.settings import TableSettings
from support.guests import Guest
from support.running import Service, Viewer, open_tables
from support.waiting import wait_for
from support.webcam import FPS, Reel, Webcam

FULL_HD, HD = (1920, 1080), (1280, 720)
STARTS = 5
VIEWERS = 20
CACHE, MOVES, SEED, TABLES = Path("build/live"), 70, 1, 8
PICTURES_A_SECOND = 12.5  # As a table's page asks for them.
STAGGER_SECONDS = 7.3  # Between tables that play the same film, so that they are not in step.
SETTLING_SECONDS = 5.0  # Before the first move and after the last.
LATEST_CALL_SECONDS = 30.0  # After that, an alert is not about that foul.


class Alert(NamedTuple):
    time: float
    player: str
    kind: str


def start() -> None:
    seconds = []
    with TemporaryDirectory() as folder:
        for _ in range(STARTS):
            began = time.monotonic()
            with Service(Path(folder)) as service:
                assert service.laptop.ask("/").status in (200, 302)
                seconds.append(time.monotonic() - began)
    median = statistics.median(seconds)
    print(f"juse serve to first page: median {median:.2f} s, slowest {max(seconds):.2f} s")


def load(reel: Reel) -> tuple[float, float]:
    """The share of one core, and the most memory in MB."""
    with _playing(reel, tables=1) as (service, cameras, folder):
        stop, pictures = Event(), []
        with closing(Viewer(service.laptop, 1)) as viewer:
            looking = Thread(target=_ask_for_pictures, args=[service.laptop, stop, pictures])
            looking.start()
            try:
                cores, megabytes = _play(service, cameras)
            finally:
                stop.set()
                looking.join()
        recorded = sum(path.stat().st_size for path in folder.glob("footage/*/*.mp4"))
        seconds = time.monotonic() - cameras[0].began
        stored = sum(path.stat().st_size for path in folder.glob("*.sqlite3"))
    print(f"One 1080p table, {reel.kilobytes_a_frame:.0f} kB a frame, recording, one viewer:")
    print(f"  {cores:.0%} of one core, and at most {megabytes:.0f} MB")
    print(f"  the viewer got {len(pictures)} pictures and {len(viewer.shown)} moves and calls")
    print(
        f"  video: {recorded / 1e6:.1f} MB in {seconds:.0f} s, which is"
        f" {recorded * 8e-3 / seconds:.0f} kbit/s or {recorded * 3.6e-3 / seconds:.0f} MB an hour;"
        f" database: {stored * 3.6e-3 / seconds:.0f} MB an hour"
    )
    return cores, megabytes


def delay(reel: Reel, tables: int, title: str) -> list[float]:
    """That of each call, from the shortest."""
    with _playing(reel, tables) as (service, cameras, _), ExitStack() as stack:
        phone = service.phone()
        viewers = [
            stack.enter_context(closing(Viewer(phone, 1 + number % tables)))
            for number in range(VIEWERS)
        ]
        cores, megabytes = _play(service, cameras)
    print(f"{title}, recording, {VIEWERS} viewers over HTTPS, to the last of them:")
    print(f"  {cores:.0%} of one core, and at most {megabytes:.0f} MB")
    return _report(reel, [_alerts(each, viewers[n::tables]) for n, each in enumerate(cameras)])


def tracker(reel: Reel) -> None:
    """The part of the delay that no faster machine would shorten."""
    log = GameLog()
    pipeline = Pipeline(log, GameTerms(GAMES["juse"]))
    for number, jpeg in enumerate(reel.jpegs()):
        pipeline.feed(Frame.from_jpeg(jpeg, number / FPS))
    players = log.record.setup.players
    calls = (entry for entry in log.entries if isinstance(entry.body, Call))
    print("The tracker alone at 1080p, on the film's clock:")
    _report(reel, [[Alert(each.time, players[each.body.seat], each.body.kind) for each in calls]])


def _report(reel: Reel, tables: Sequence[Sequence[Alert]]) -> list[float]:
    delays = sorted(each for alerts in tables for each in _delays(reel, alerts))
    fouls, others = len(tables) * len(reel.fouls), sum(map(len, tables)) - len(delays)
    print(f"  {len(delays)} of {fouls} fouls called, and {others} other calls")
    if seconds := [late for late, _ in delays]:
        high = percentile_95(seconds)
        print(f"  delay: median {statistics.median(seconds):.2f} s, 95th percentile {high:.2f} s")
        print("  slowest:", ", ".join(f"{late:.2f} s ({foul})" for late, foul in delays[:-9:-1]))
        print(f"  within 0.5, 1 and 2 s: {[bisect(seconds, limit) for limit in (0.5, 1, 2)]}")
    return seconds


def percentile_95(rising: Sequence[float]) -> float:
    return rising[math.ceil(0.95 * len(rising)) - 1] if rising else math.inf


@contextmanager
def _playing(reel: Reel, tables: int) -> Iterator[tuple[Service, list[Webcam], Path]]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        cameras = [stack.enter_context(Webcam(reel)) for _ in range(tables)]
        open_tables(folder, (TableSettings(source=camera.url) for camera in cameras))
        service = stack.enter_context(Service(folder))

        def states() -> set[str]:
            return {each["state"] for each in service.laptop.ask("/api/v1/tables").json["tables"]}

        wait_for(lambda: states() <= {"looking", "following"})
        time.sleep(SETTLING_SECONDS)
        yield service, cameras, folder


def _play(service: Service, cameras: Sequence[Webcam]) -> tuple[float, float]:
    """Play the film through, and give the mean share of one core, and the most memory in MB."""
    began, before = time.monotonic(), service.usage()
    for number, camera in enumerate(cameras):
        camera.began = began + number * STAGGER_SECONDS
    usage, most = before, 0.0
    while time.monotonic() < cameras[-1].began + cameras[-1].reel.seconds:
        time.sleep(1)
        usage = service.usage()
        most = max(most, usage.megabytes)
    cores = (usage.cpu_seconds - before.cpu_seconds) / (time.monotonic() - began)
    time.sleep(SETTLING_SECONDS)
    return cores, most


def _alerts(camera: Webcam, viewers: Sequence[Viewer]) -> list[Alert]:
    """The film's clock is that of the camera's sending its frames."""
    alerts = []
    for key, (_, call) in viewers[0].alerts.items():
        last = max(viewer.alerts.get(key, (math.inf,))[0] for viewer in viewers)
        alerts.append(Alert(last - camera.began, call["who"], call["kind"]))
    return alerts


def _delays(reel: Reel, alerts: Sequence[Alert]) -> Iterator[tuple[float, str]]:
    spare = list(alerts)
    for foul in reel.fouls:
        for alert in spare:
            is_same = (alert.player, alert.kind) == (foul["player"], foul["kind"])
            if is_same and -1 < alert.time - foul["time"] < LATEST_CALL_SECONDS:
                yield alert.time - foul["zero"], f"{foul['kind']} at {foul['time']:.0f} s"
                spare.remove(alert)
                break


def _ask_for_pictures(device: Guest, stop: Event, sizes: list[int]) -> None:
    with closing(device.connection()) as connection:
        while not stop.wait(-time.monotonic() % (1 / PICTURES_A_SECOND)):
            connection.request("GET", "/page/tables/1/picture.jpg", headers=device.headers)
            if picture := connection.getresponse().read():
                sizes.append(len(picture))


def main() -> int:
    rows = {
        "start": start,
        "load": lambda: load(reel(FULL_HD)),
        "tracker": lambda: tracker(reel(FULL_HD)),
        "delay": lambda: delay(reel(FULL_HD), 1, "One 1080p table"),
        "many": lambda: delay(reel(HD), args.tables, f"{args.tables} tables at 720p"),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(rows)} (default: all)")
    parser.add_argument("--moves", type=int, default=MOVES, help="the film's length")
    parser.add_argument("--tables", type=int, default=TABLES, help="for the row `many`")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--cache", type=Path, default=CACHE, help="for the films")
    args = parser.parse_args()
    if unknown := set(args.rows) - rows.keys():
        parser.error(f"there is no row {min(unknown)}")

    def reel(size: tuple[int, int]) -> Reel:
        return Reel(args.cache, size, args.moves, args.seed)

    for row in args.rows or rows:
        rows[row]()
        sys.stdout.flush()
    return 0


if __name__ == "__main__":
    sys.exit(main())
