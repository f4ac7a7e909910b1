"""Keeps what users have said of a table's play area, from one watcher and one deal to the next."""

from collections.abc import Sequence
from dataclasses import replace

from juse.vision.detection.sightings import Bounds, Look
from juse.vision.pipeline.from_frames import Update
from juse.vision.scene.observer import PlayArea
from juse.web.live.matchplay import Matchplay
from juse.web.live.table_services import Watcher
from juse.web.shapes.common import PlayAreaJson
from juse.web.views.play_area import describe_area


class KeptArea:
    """The settings hold the bounds as they were said. A watcher moves them with the camera."""

    def __init__(self, play: Matchplay) -> None:
        self._play = play
        self._in_looks: Bounds | None = None
        """The settings' bounds, once a stored look of this game has them."""
        self._followed = play.settings.bounds
        self._seen, self.lacking = PlayArea(), ""

    @property
    def bounds(self) -> Bounds:
        """Where they are in the latest picture."""
        said = self._play.settings.bounds
        return self._followed if said == self._in_looks else said

    def begin(self, resumed: Sequence[Look], size: tuple[int, int]) -> None:
        """For a new watcher, which has been given those looks."""
        if not resumed and self.bounds != self._play.settings.bounds:
            self._play.change(replace(self._play.settings, bounds=self.bounds))
        said = self._play.settings.bounds
        last = next((look.bounds for look in reversed(resumed) if look.bounds), None)
        self._in_looks = said if last and _in_shares(last, size) == said else None

    def tell(self, watcher: Watcher) -> None:
        """Before each frame. It repeats new bounds until a look with them has been stored."""
        if (said := self._play.settings.bounds) != self._in_looks:
            self._in_looks = None
            watcher.set_bounds(said)

    def see(self, update: Update, size: tuple[int, int]) -> None:
        """For an update whose look has been stored."""
        self._in_looks = self._play.settings.bounds
        self._seen, self.lacking = update.play_area, update.lacking
        self._followed = _in_shares(update.play_area.bounds, size)

    def to_json(self) -> PlayAreaJson:
        return describe_area(self._seen, self.bounds)


def _in_shares(bounds: Bounds, size: tuple[int, int]) -> Bounds:
    return bounds.scaled(1 / size[0], 1 / size[1])
