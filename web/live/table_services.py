"""What a table needs of the service."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

from juse.referee import GameLog
from juse.vision.detection.detector import LOOK_EVERY
from juse.vision.detection.sightings import Bounds, Look
from juse.vision.detection.weights import Weights
from juse.vision.pipeline.from_frames import Pipeline, Update
from juse.vision.sources.frames import Frame
from juse.web.access.links import Links
from juse.web.cameras.feeds import is_file
from juse.web.deck_registry import DeckRegistry
from juse.web.library.games import Games
from juse.web.live.settings import Lineup, TableSettings


class Watcher(Protocol):
    """Turns frames into entries of one game's log, as a `Pipeline` does."""

    def resume(self, looks: Iterable[Look], /) -> None: ...

    def set_thinking_time(self, seconds: float, unhurried: Iterable[int], /) -> None: ...

    def set_bounds(self, bounds: Bounds, /) -> None: ...

    def feed(self, frame: Frame, /) -> Update: ...

    def finish(self) -> Update:
        """No more frames will come. It is called again after each later correction."""


WatcherFactory = Callable[[GameLog, Lineup, Callable[[], TableSettings]], Watcher]


class TableServices(NamedTuple):
    games: Games
    decks: DeckRegistry
    links: Links
    watcher: WatcherFactory


def pipeline_for(
    decks: DeckRegistry,
    weights: Weights,
    log: GameLog,
    lineup: Lineup,
    settings: Callable[[], TableSettings],
) -> Pipeline:
    """A video gives only the frames that are to be looked at."""
    terms, every = (
        settings().terms_for(lineup.names),
        LOOK_EVERY * (not is_file(settings().source or "")),
    )
    return Pipeline(log, terms, lambda: decks.deck(settings().deck), weights, lineup.places, every)
