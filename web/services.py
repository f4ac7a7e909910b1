"""Everything that one running service has."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path

from juse.vision.decks.store import DeckStore
from juse.vision.detection.weights import SHIPPED, Weights
from juse.web.access.lan import Lan
from juse.web.access.laptop_key import LaptopKey
from juse.web.access.links import Links
from juse.web.access.sockets import Sockets
from juse.web.cameras.viewfinders import Viewfinders
from juse.web.club.organiser import Organiser
from juse.web.deck_registry import DeckRegistry
from juse.web.footage.footage import Footage
from juse.web.imports.job_queue import JobQueue
from juse.web.library.games import Games
from juse.web.library.summariser import Summariser
from juse.web.live.table import LiveTable, Phase
from juse.web.live.table_registry import TableRegistry
from juse.web.live.table_services import TableServices, WatcherFactory, pipeline_for
from juse.web.server.sleep_guard import SleepGuard
from juse.web.setup.sources import SourceList
from juse.web.storage.preferences import Preferences
from juse.web.storage.saved_games import SavedGames
from juse.web.storage.store import Store
from juse.web.teaching.coach import Coach
from juse.web.teaching.learner_store import LearnerStore
from juse.web.teaching.progress import Progress


class Services:
    """Raises a `JuseError` if `folder` cannot hold games. `watcher` replaces the models."""

    def __init__(
        self, folder: Path, weights: Weights = SHIPPED, watcher: WatcherFactory | None = None
    ) -> None:
        self.folder, self.weights = folder, weights
        self.store = store = Store(folder)
        self.preferences = Preferences(store)
        self.saved_games = SavedGames(folder)
        self.decks = DeckRegistry(DeckStore(folder), weights)
        self.footage = Footage(folder, store)
        self.games = Games(store, self.footage)
        self.jobs = JobQueue(self.games, folder, weights)
        self.links, self.lan = Links(store), Lan(folder, self.preferences)
        self.sockets = Sockets(self.links)
        self.laptop_key = LaptopKey(self.preferences)
        watcher = watcher or partial(pipeline_for, self.decks, weights)
        self.tables = TableRegistry(TableServices(self.games, self.decks, self.links, watcher))
        self.sources = SourceList(folder, self.preferences, self.tables)
        self.viewfinders = Viewfinders()
        self.learners = LearnerStore(store)
        self.progress = Progress(store, self.learners)
        self.coach = Coach(self.preferences, self.progress)
        self.organiser = Organiser(self.games, self.tables, self.links)
        self._summariser = Summariser(self.games)
        self._sleep_guard = SleepGuard(self._is_busy)
        self.tables.observe(self.coach.observe)
        self.tables.observe(self._sum_up)
        self.tables.observe(self.organiser.observe)

    def resume(self) -> None:
        """Take up what the last run left. Only for the one service that has the folder's lock."""
        self.footage.recover()
        self.jobs.resume()
        self.tables.resume()
        self._sleep_guard.start()

    def close(self) -> None:
        with ExitStack() as stack:  # From the bottom up, whatever fails.
            stack.callback(self._sleep_guard.close)
            stack.callback(self.store.close)
            stack.callback(self.footage.close)
            stack.callback(self.viewfinders.close)
            stack.callback(self.jobs.close)
            stack.callback(self._summariser.close)
            stack.callback(self.tables.stop)
            stack.callback(self.sockets.close)
            stack.callback(self.lan.close)

    def _is_busy(self) -> bool:
        idle = (Phase.ENDED, Phase.FAILED)
        return self.jobs.is_working or any(table.phase not in idle for table in self.tables)

    def _sum_up(self, table: LiveTable) -> None:
        self._summariser.note(table.id, None if table.phase is Phase.CLOSED else table.game_id)
        if table.broadcast.state["game"]["result"]:
            self._summariser.note_result(table.id, table.game_id, table.log.last_id)
