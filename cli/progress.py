"""A video being analysed, with a progress bar that shows only on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from juse.vision.decks.deck import Deck
from juse.vision.detection.weights import Weights
from juse.vision.pipeline.from_video import VideoAnalysis
from juse.vision.sources.video import VideoFile

_LAYOUT = "{percentage:3.0f}%|{bar}| {n:.0f} of {total:.0f} s, {remaining} left"


@contextmanager
def analysing(video: VideoFile, deck: Deck, weights: Weights) -> Iterator[VideoAnalysis]:
    layout = _LAYOUT if video.duration else "{n:.0f} s"
    with tqdm(total=video.duration, bar_format=layout, disable=None, leave=False) as bar:
        analysis = VideoAnalysis(
            video, deck, weights, lambda done: bar.update(min(done, bar.total or done) - bar.n)
        )
        yield analysis
    if analysis.note:
        print("juse:", analysis.note, file=sys.stderr)
