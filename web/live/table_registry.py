"""All the tables that are open."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import RLock

from juse.referee import JuseError, SetupError, UnreadableError
from juse.referee.core.message import tr
from juse.vision.decks.deck import check_playable
from juse.web import Json
from juse.web.cameras.feeds import Feed, open_feed
from juse.web.editing.editor import Editor
from juse.web.live.settings import TableSettings
from juse.web.live.table import LiveTable
from juse.web.live.table_rows import TableRow, TableRows
from juse.web.live.table_services import TableServices

MAX_TABLES = 12  # A club's room, and more cameras than one computer can follow.

_log = logging.getLogger(__name__)


class NoTableError(JuseError):
    """No open table has that number."""


class TableRegistry:
    """For any thread. Whatever is wrong with settings or a source raises a `JuseError`."""

    def __init__(self, services: TableServices) -> None:
        self._services, self._rows = services, TableRows(services.games.store)
        self._lock = RLock()
        self._open: dict[int, LiveTable] = {}
        self._observers: list[Callable[[LiveTable], None]] = []
        self._listeners: list[Callable[[LiveTable, Json], None]] = []

    def __iter__(self) -> Iterator[LiveTable]:
        return iter(list(self._open.values()))

    def get(self, table_id: int) -> LiveTable:
        if (table := self._open.get(table_id)) is None:
            raise NoTableError(tr("Table {number} is not open.", number=table_id))
        return table

    def find(self, table_id: int | None) -> LiveTable | None:
        return self._open.get(table_id or 0)

    @contextmanager
    def editing(self, game: int) -> Iterator[Editor]:
        """For any game. An open table at which it is or was played takes the change in."""
        games = self._services.games
        if table := self.find(games.table_of(game)):
            with table.editing(game) as editor:
                yield editor
        else:
            yield Editor(games, game, games.open(game).log)

    def reread_matches(self) -> None:
        """A game of one may have been deleted."""
        for table in self:
            table.reread_match()

    def observe(self, observer: Callable[[LiveTable], None]) -> None:
        """Be told of each change to a table's log, look or settings, and of its closing.

        The table stands still meanwhile, so an observer must be quick.
        """
        self._observers.append(observer)

    def listen(self, listener: Callable[[LiveTable, Json], None]) -> None:
        """Be passed each update that a table's viewers are to get. It must not block."""
        self._listeners.append(listener)

    def resume(self) -> None:
        """Take up the tables that were open when the service last stopped."""
        with self._lock:
            for row in self._rows.open_tables():
                try:
                    self._add(row, None).start()
                except UnreadableError as error:  # The other tables can still play.
                    _log.warning(  # Not for readers
                        "Table %d cannot be resumed: %s.", row.id, error
                    )

    def open(self, settings: TableSettings, *, wait_for_viewer: bool = False) -> LiveTable:
        with ExitStack() as on_failure:
            self._check_room()
            settings = self._checked(settings)
            feed = self._feed_for(settings, on_failure)
            with self._lock:
                self._check_room()
                table = self._add(self._rows.add_table(settings), feed)
            on_failure.pop_all()
        if not wait_for_viewer:
            table.start()
        return table

    def change(self, table_id: int, settings: TableSettings) -> LiveTable:
        """The game goes on, unless its kind, options or players differ: then a match begins."""
        with ExitStack() as on_failure:
            table, settings = self.get(table_id), self._checked(settings)
            is_moved = settings.source != table.settings.source
            table.change(settings, self._feed_for(settings, on_failure) if is_moved else None)
            on_failure.pop_all()
        return table

    def close(self, table_id: int) -> None:
        """Its games are kept, and it is not resumed."""
        with self._lock:
            table = self.get(table_id)
            table.close()
            del self._open[table_id]
            self._tell(table)

    def stop(self) -> None:
        """Let go of every camera, and leave the tables to be resumed."""
        with self._lock:
            for table in self:
                table.stop()

    def _add(self, row: TableRow, feed: Feed | None) -> LiveTable:
        table = self._open[row.id] = LiveTable(self._services, row, feed, self._tell)
        table.broadcast.listen(partial(self._relay, table))
        self._relay(table, table.broadcast.state)
        with table.lock:
            self._tell(table)
        return table

    def _relay(self, table: LiveTable, update: Json) -> None:
        for listener in self._listeners:
            listener(table, update)

    def _tell(self, table: LiveTable) -> None:
        for observer in self._observers:
            try:
                observer(table)
            except Exception:  # A fault in a bystander must not stop the game.
                _log.exception("Juse has a fault. Please report it, with these lines:")

    def _check_room(self) -> None:
        if len(self._open) >= MAX_TABLES:
            raise SetupError(
                tr("at most {most} tables can be open: close one", most=MAX_TABLES), "table"
            )

    def _checked(self, settings: TableSettings) -> TableSettings:
        settings = settings.checked()
        check_playable(self._services.decks.deck(settings.deck), settings.played)
        return settings

    def _feed_for(self, settings: TableSettings, on_failure: ExitStack) -> Feed | None:
        """A hung camera makes this wait, so hold no lock."""
        if settings.source is None:
            return None
        feed = open_feed(settings.source)
        on_failure.callback(feed.close)
        return feed
