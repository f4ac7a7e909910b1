"""The looks at a video, from a process that runs ahead while another core follows the game."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Collection, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection

from juse.referee import Card, JuseError
from juse.referee.core.message import tr
from juse.vision.decks.deck import Deck
from juse.vision.decks.finding import detector_for
from juse.vision.detection.motion import CELLS_ACROSS
from juse.vision.detection.sightings import Look
from juse.vision.detection.weights import Weights
from juse.vision.sources.frames import Frame
from juse.vision.sources.video import VideoFile
from juse.vision.tuning import tune_process

LONGEST_GAP = 0.14  # seconds between looks: every other frame of 15 a second, every fourth of 30
FRAMES_AHEAD = 12
LOOKS_A_MESSAGE = 8  # most sightings are the same from look to look, and so are sent once


def looks_at(
    video: VideoFile, start: float, deck: Deck, cards: Collection[Card], weights: Weights
) -> Generator[Look]:
    """Only `cards` are named. It raises what reading the video raises."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(
        target=_send_looks, args=(theirs, video, start, deck, cards, weights), daemon=True
    )
    with ours, theirs:
        process.start()
        theirs.close()
        try:
            while isinstance(sent := ours.recv(), list):
                yield from sent
        except EOFError:
            raise JuseError(
                tr("Looking at {path} failed: is there enough memory?", path=video.path)
            ) from None
        finally:
            process.kill()
            process.join()
    if sent:
        raise sent


def _send_looks(
    line: Connection,
    video: VideoFile,
    start: float,
    deck: Deck,
    cards: Collection[Card],
    weights: Weights,
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tune_process()
    with suppress(ConnectionError):  # Nobody is waiting any more.
        looks, failure = [], None
        try:
            detector = detector_for(deck, cards, weights, every=0)
            for frame in _ahead(video.frames(start, LONGEST_GAP)):
                looks.append(detector.look(frame))
                if len(looks) == LOOKS_A_MESSAGE:
                    line.send(looks)
                    looks = []
        except JuseError as error:
            failure = error
        line.send(looks)
        line.send(failure)


def _ahead(frames: Iterator[Frame]) -> Iterator[Frame]:
    """Another thread decodes and shrinks the next few meanwhile."""

    def prepared() -> Frame | None:
        if frame := next(frames, None):
            frame.thumbnail(CELLS_ACROSS)
        return frame

    with ThreadPoolExecutor(1) as thread:
        coming = deque(thread.submit(prepared) for _ in range(FRAMES_AHEAD))
        while frame := coming.popleft().result():
            coming.append(thread.submit(prepared))
            yield frame
