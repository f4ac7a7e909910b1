"""Everything that one running service has."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from juse.referee import GameLog
from juse.vision.decks.store import DeckStore
from juse.vision.detection.weights import SHIPPED, Weights
from juse.vision.pipeline.live import Pipeline, Update
from juse.vision.sources.frames import Frame
from juse.web.access import Access, Sockets
from juse.web.footage import Footage
from juse.web.shelf import Shelf
from juse.web.store import Settings, Store
from juse.web.tables import Table, Tables, WatcherFactory


class House:
    """Raises a `JuseError` if `folder` cannot hold games. `watcher` replaces the models."""

    access: Access
    """Set by `juse.web.access.install`."""

    def __init__(
        self, folder: Path, weights: Weights = SHIPPED, watcher: WatcherFactory | None = None
    ) -> None:
        self.folder, self.weights = folder, weights
        self.store = Store(folder)
        self.settings = Settings(self.store)
        self.shelf = Shelf(DeckStore(folder), weights)
        self.footage = Footage(folder, self.store)
        self.sockets = Sockets()
        self.watcher = watcher or self._pipeline
        self.keepers: list[Callable[[int, Frame, Update], None]] = []
        """Each stores more of a game's update, in the transaction that stores the rest."""
        self.tables = Tables(self)
        self._closing = ExitStack()
        self.on_close(self.store.close)

    def on_close(self, callback: Callable[[], object]) -> None:
        """Callbacks run newest first, after the tables have stopped and before the store closes."""
        self._closing.callback(callback)

    def close(self) -> None:
        with self._closing:
            self.tables.stop()

    def _pipeline(self, log: GameLog, table: Table) -> Pipeline:
        settings = table.settings
        return Pipeline(
            log,
            settings.game,
            table.lineup.names,
            lambda: self.shelf.deck(table.settings.deck),
            self.weights,
            settings.options,
            settings.thinking_time,
            table.lineup.places,
        )
