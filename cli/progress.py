"""A progress bar for looking through a video. It shows only on a terminal."""

from collections.abc import Iterator

from tqdm import tqdm

from juse.vision.detection.sightings import Look
from juse.vision.pipeline.halves import Viewing

_LAYOUT = "{percentage:3.0f}%|{bar}| {n:.0f} of {total:.0f} s, {remaining} left"


def looks_with_progress(viewing: Viewing) -> Iterator[Look]:
    duration = viewing.video.duration
    layout = _LAYOUT if duration else "{n:.0f} s"
    with tqdm(total=duration, bar_format=layout, disable=None, leave=False) as bar:
        yield from viewing.looks(lambda done: bar.update(min(done, bar.total or done) - bar.n))
