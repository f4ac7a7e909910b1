"""A film as a noisy webcam would send it, with the moment from which each foul can be called."""

import json
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, pairwise
from math import sin, tau
from pathlib import Path
from threading import Thread
from typing import Any

import cv2
import numpy as np
from tqdm import tqdm

from juse.datasets.films.cover import showing
from juse.datasets.films.film import Film
from juse.datasets.films.performance import point
from juse.datasets.films.programme import film_of
from juse.datasets.films.props import drawn_props
from juse.datasets.films.sightings import HELD_FROM
from juse.vision.tracking.hypotheses.thinking_time import THINKING_TIME

FPS = 15
SLIP_RATE = 0.3  # Far more than people make, for enough calls to have a 95th percentile.
NOISE_LEVELS = 4.0  # Standard deviation, of 255: a cheap webcam in a living room.
# A lamp's 100 Hz beats with the shutter, and dark bands roll down the picture.
FLICKER_SHARE, FLICKER_BANDS, FLICKER_HERTZ = 0.02, 3, 1.7
JPEG_QUALITY = 80

Json = dict[str, Any]


class Reel:
    """The JPEGs of one film, rendered once into `cache`.

    Each of `fouls` has its `time`, when the card was let go, and `zero`, when its delay begins.
    """

    def __init__(self, cache: Path, size: tuple[int, int], moves: int, seed: int) -> None:
        self.path = cache / f"{size[1]}p-{moves}-moves-seed-{seed}.mjpeg"
        index = self.path.with_suffix(".json")
        film = film_of("juse", 3, seed, (), SLIP_RATE, moves, size=size, fps=FPS)
        if not index.exists():
            cache.mkdir(parents=True, exist_ok=True)
            with self.path.open("wb") as file:
                ends = [file.tell() for jpeg in _jpegs(film) if file.write(jpeg)]
            index.write_text(json.dumps({"ends": ends}))
        facts = json.loads(index.read_text())
        self.starts: list[int] = [0, *facts["ends"]]
        self.fouls = _timed_fouls(film)
        self.frames = len(facts["ends"])
        self.seconds = self.frames / FPS
        self.kilobytes_a_frame = self.starts[-1] / self.frames / 1000

    def jpegs(self) -> Iterator[bytes]:
        with self.path.open("rb") as file:
            for start, end in pairwise(self.starts):
                yield file.read(end - start)


class Webcam(ThreadingHTTPServer):
    """Streams a reel over loopback in real time, from `began` on the monotonic clock.

    Before that it shows the dealt table, and afterwards the last.
    """

    def __init__(self, reel: Reel) -> None:
        super().__init__(("127.0.0.1", 0), _Stream)
        self.reel, self.began, self.is_plugged_in = reel, float("inf"), True
        self.url = f"http://127.0.0.1:{self.server_port}/video"
        Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.is_plugged_in = False
        self.shutdown()
        self.server_close()

    def handle_error(self, *_: object) -> None:
        """A service that stops hangs up in mid-frame."""


class _Stream(BaseHTTPRequestHandler):
    server: Webcam

    def do_GET(self) -> None:
        camera, reel = self.server, self.server.reel
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with reel.path.open("rb") as file:
            for idle in count():
                if not camera.is_plugged_in:
                    return
                number = int(max(-1, (time.monotonic() - camera.began) * FPS + 1))
                if 0 < number < reel.frames:
                    time.sleep(max(0, camera.began + number / FPS - time.monotonic()))
                else:  # Nothing moves in a film's first and last frames, but the noise does.
                    number = idle % 4 + (reel.frames - 4 if number > 0 else 0)
                    time.sleep(1 / FPS)
                file.seek(reel.starts[number])
                jpeg = file.read(reel.starts[number + 1] - reel.starts[number])
                head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
                self.wfile.write(head % len(jpeg) + jpeg + b"\r\n")

    def log_message(self, *_: object) -> None:
        """The output is for the figures."""


def _jpegs(film: Film) -> Iterator[bytes]:
    rng, (width, height) = np.random.default_rng(film.seed), film.camera.size
    # Each frame takes another window of one field. Demosaicing spreads noise over a few pixels.
    field = cv2.GaussianBlur(rng.normal(size=(2 * height, 2 * width, 3)), (3, 3), 0.6)
    field = (field * NOISE_LEVELS / field.std()).astype(np.float32)
    rows = np.arange(height, dtype=np.float32)[:, None, None] * (tau * FLICKER_BANDS / height)
    pictures = film.pictures(drawn_props(rng, film.cards, film.seed, ()))
    for at, picture in tqdm(pictures, "Rendering", round(film.show.seconds * FPS), disable=None):
        gain = 1 + FLICKER_SHARE * (np.sin(rows + tau * FLICKER_HERTZ * at) + sin(31 * at)) / 2
        top, left = rng.integers(height), rng.integers(width)
        noisy = picture * gain + field[top : top + height, left : left + width]
        quality = [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY]
        yield cv2.imencode(".jpg", noisy.clip(0, 255).astype(np.uint8), quality)[1].tobytes()


def _timed_fouls(film: Film) -> list[Json]:
    """Delay begins when the hand uncovers the card, or on its owner's pile when it is a discard."""
    truth = film.truth()
    for foul in truth["fouls"]:
        move, *later = (move for move in truth["moves"] if move["time"] >= foul["time"])
        foul["zero"] = _uncovered_at(film, move)
        if move["to"] == "own":
            moved_on = [each["time"] for each in later if each["player"] != move["player"]]
            foul["zero"] = max(foul["zero"], min([move["time"] + THINKING_TIME, *moved_on]))
    return list(truth["fouls"])


def _uncovered_at(film: Film, move: Json) -> float:
    times = [at for at in film.camera.times(FPS) if 0 <= at - move["time"] < THINKING_TIME]
    for moment in film.show.moments(times):
        for view in showing(moment, point(film.layout.span)):
            is_clear = not view.flying and view.under_arms + view.under_things < HELD_FROM
            if is_clear and str(view.card.card) == move["card"]:
                return moment.time
    return float(move["time"])
