"""All the tables that are open."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from threading import RLock
from typing import TYPE_CHECKING

from juse.referee import JuseError, SetupError, UnreadableError
from juse.vision.decks.deck import check_playable
from juse.web import Json
from juse.web.feeds import Feed, open_feed
from juse.web.tables.ledger import Ledger, TableRow
from juse.web.tables.settings import TableSettings
from juse.web.tables.table import Table

if TYPE_CHECKING:
    from juse.web.house import House

MAX_TABLES = 12  # A club's room, and more cameras than one computer can follow.

_log = logging.getLogger(__name__)


class NoTableError(JuseError):
    """No open table has that number."""


class Tables:
    """For any thread. Whatever is wrong with settings or a source raises a `JuseError`."""

    def __init__(self, house: House) -> None:
        self._house, self._ledger = house, Ledger(house.store)
        self._lock = RLock()
        self._open: dict[int, Table] = {}
        self._observers: list[Callable[[Table], None]] = []
        self._listeners: list[Callable[[Table, Json], None]] = []

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._open.values()))

    def get(self, table_id: int) -> Table:
        if (table := self._open.get(table_id)) is None:
            raise NoTableError(f"Table {table_id} is not open.")
        return table

    def is_live(self, game_id: int) -> bool:
        """Whether a table is still on that game, so that its fouls and cards may be secret."""
        return self._ledger.is_live(game_id)

    def observe(self, observer: Callable[[Table], None]) -> None:
        """Be told of each change to a table's log, look or settings, and of its closing.

        The table stands still meanwhile, so an observer must be quick.
        """
        self._observers.append(observer)

    def listen(self, listener: Callable[[Table, Json], None]) -> None:
        """Be passed each update that a table's viewers are to get. It must not block."""
        self._listeners.append(listener)

    def resume(self) -> None:
        """Take up the tables that were open when the service last stopped."""
        with self._lock:
            for row in self._ledger.open_tables():
                try:
                    self._add(row, None).start()
                except UnreadableError as error:  # The other tables can still play.
                    _log.warning("Table %d cannot be resumed: %s.", row.id, error)

    def open(self, settings: TableSettings, *, wait_for_viewer: bool = False) -> Table:
        with ExitStack() as on_failure:
            self._check_room()
            settings = self._checked(settings)
            feed = self._feed_for(settings, on_failure)
            with self._lock:
                self._check_room()
                table = self._add(self._ledger.add_table(settings), feed)
            on_failure.pop_all()
        if not wait_for_viewer:
            table.start()
        return table

    def change(self, table_id: int, settings: TableSettings) -> Table:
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

    def _add(self, row: TableRow, feed: Feed | None) -> Table:
        table = self._open[row.id] = Table(self._house, row, feed, self._tell)
        table.broadcast.listen(partial(self._relay, table))
        self._relay(table, table.broadcast.state)
        with table.lock:
            self._tell(table)
        return table

    def _relay(self, table: Table, update: Json) -> None:
        for listener in self._listeners:
            listener(table, update)

    def _tell(self, table: Table) -> None:
        for observer in self._observers:
            try:
                observer(table)
            except Exception:  # A fault in a bystander must not stop the game.
                _log.exception("Juse has a fault. Please report it, with these lines:")

    def _check_room(self) -> None:
        if len(self._open) >= MAX_TABLES:
            raise SetupError(f"at most {MAX_TABLES} tables can be open: close one", "table")

    def _checked(self, settings: TableSettings) -> TableSettings:
        settings = settings.checked()
        check_playable(self._house.shelf.deck(settings.deck), settings.game)
        return settings

    def _feed_for(self, settings: TableSettings, on_failure: ExitStack) -> Feed | None:
        """A hung camera makes this wait, so hold no lock."""
        if settings.source is None:
            return None
        feed = open_feed(settings.source)
        on_failure.callback(feed.close)
        return feed
