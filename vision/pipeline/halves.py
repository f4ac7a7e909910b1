"""Looks through a video in two halves at once, the second in a process of its own.

Threads would take turns at Python's lock, and be a fifth slower. The halves are the same on any
number of cores, so that the verdict does not depend on how many there are.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from io import FileIO
from tempfile import TemporaryFile
from typing import IO

from juse.referee import Card
from juse.vision.decks.deck import Deck
from juse.vision.decks.finding import finder_for
from juse.vision.decks.reading import reader_for
from juse.vision.detection.detector import Detector
from juse.vision.detection.reading_cache import NEAR
from juse.vision.detection.sightings import Look, Sighting
from juse.vision.detection.weights import Weights
from juse.vision.geometry import area, card_width, shift
from juse.vision.sources.video import VideoFile

LONGEST_GAP = 0.14  # seconds between looks: every other frame of 15 a second, every fourth of 30
WORTH_HALVING = 30.0  # seconds of video, below which a process takes longer to start than it saves
RUN_UP = 3.0  # seconds before the middle, in which the second half gets to know the table
SAME_COVER = 0.7  # the smaller of two hidden areas, as a share of the larger


@dataclass(frozen=True, slots=True)
class Viewing:
    """A video, and what to read it with. Only `cards` are named."""

    video: VideoFile
    deck: Deck
    cards: Collection[Card]
    weights: Weights

    def looks(self, on_progress: Callable[[float], object]) -> Iterator[Look]:
        """All of them, in order. `on_progress` is told how many seconds of video are done."""
        duration = self.video.duration or 0
        if duration < WORTH_HALVING:
            yield from self.looks_from(on_time=on_progress)
            return
        with _second_half(self, duration / 2 - RUN_UP) as second:
            first = self.looks_from(0, _half_the_cores(), lambda time: on_progress(2 * time))
            yield from joined(first, second, duration / 2)

    def looks_from(
        self,
        start: float = 0,
        threads: int = 0,
        on_time: Callable[[float], object] = lambda _: None,
    ) -> Iterator[Look]:
        """In this process, from `start` to the end, knowing nothing of what came before."""
        reader = reader_for(self.deck, self.cards, self.weights.reader)
        detector = Detector(finder_for(self.deck, self.weights.finder), reader, every=0)
        for frame in self.video.frames(start, LONGEST_GAP, threads):
            on_time(frame.time)
            if look := detector.look(frame):
                yield look


def joined(first: Iterable[Look], second: Iterator[Look], earliest: float) -> Iterator[Look]:
    """`first`, until a moment from `earliest` on when `second` sees the same, and then `second`.

    One that began while the table was hidden does not know what lies there, and has to catch up.
    If it never does, or has no looks, `first` goes on to the end.
    """
    other = None
    for look in first:
        yield look
        if look.time < earliest:
            continue
        if other is None or other.time < look.time:
            other = next((each for each in second if each.time >= look.time), None)
        if other and other.time - look.time <= LONGEST_GAP and _agree(look, other):
            yield from [other] if other.time > look.time else ()
            yield from second
            return


def _agree(one: Look, other: Look) -> bool:
    less, more = sorted(sum(map(area, look.limbs)) for look in (one, other))
    ours, theirs = ([seen for seen in look.sightings if not seen.held] for look in (one, other))
    return (
        less >= SAME_COVER * more
        and len(ours) == len(theirs)
        and all(any(_is_same(seen, twin) for twin in theirs) for seen in ours)
    )


def _is_same(one: Sighting, other: Sighting) -> bool:
    is_near = shift(one.corners, other.corners) < NEAR * card_width(one.corners)
    return is_near and (one.face_up, one.card) == (other.face_up, other.card)


def _half_the_cores() -> int:
    return max(1, (os.cpu_count() or 1) // 2)


@contextmanager
def _second_half(viewing: Viewing, start: float) -> Iterator[Iterator[Look]]:
    """Its looks wait in a file, so memory does not grow. If anything fails, there are none."""
    with ExitStack() as stack:
        looks: Iterator[Look] = iter(())
        with suppress(OSError):
            file = stack.enter_context(TemporaryFile())
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=file,
                stderr=subprocess.DEVNULL,
            )
            stack.callback(process.communicate)
            stack.callback(process.kill)
            assert process.stdin
            pickle.dump((viewing, start), process.stdin)
            process.stdin.flush()
            looks = _written_by(process, file)
        yield looks


def _written_by(process: "subprocess.Popen[bytes]", file: IO[bytes]) -> Iterator[Look]:
    if process.wait() == 0:
        file.seek(0)
        while look := pickle.load(file):
            yield look


def main() -> None:
    viewing, start = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for look in viewing.looks_from(start, _half_the_cores()):
        pickle.dump(look, sys.stdout.buffer)
    pickle.dump(None, sys.stdout.buffer)


def _end_with_parent() -> None:
    # Unbuffered, because Python aborts if it exits while a thread waits on a buffered file.
    FileIO(sys.stdin.fileno(), closefd=False).read()
    os._exit(1)


if __name__ == "__main__":
    main()
