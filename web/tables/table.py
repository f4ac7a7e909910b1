"""A table being refereed: frames and taps go in, and what they show is stored, then published."""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from threading import RLock
from typing import TYPE_CHECKING

from juse.referee import GAMES, GameLog
from juse.vision.frames import Frame, SourceError
from juse.vision.pipeline import PileView
from juse.vision.sightings import Look
from juse.web.broadcast import Broadcast
from juse.web.feeds import Feed
from juse.web.preview import Preview
from juse.web.tables.game import LiveGame
from juse.web.tables.ledger import Ledger, LiveRow, TableRow
from juse.web.tables.settings import Style, TableSettings
from juse.web.tables.watching import Arrival, Watch, Watcher
from juse.web.view import describe_sight

if TYPE_CHECKING:
    from juse.web.house import House


class Phase(StrEnum):
    LOOKING = "looking"
    FOLLOWING = "following"
    PAUSED = "paused"
    LOST = "lost"
    ENDED = "ended"
    FAILED = "failed"
    CLOSED = "closed"


class Table:
    """Referees one game after another. Hold `lock` to read `log`, except in an observer."""

    def __init__(
        self, house: House, row: TableRow, feed: Feed | None, tell: Callable[[Table], None]
    ) -> None:
        self.id = row.id
        self.lock = RLock()
        self.broadcast, self.preview = Broadcast(), Preview()
        self.phase = Phase.LOOKING
        self.frame: Frame | None = None
        self.look: Look | None = None
        self.piles: tuple[PileView, ...] = ()
        self.frame_size: tuple[int, int] | None = None
        self._house, self._ledger, self._row, self._tell = house, Ledger(house.store), row, tell
        source = row.settings.source
        self._watch = None if source is None else Watch(source, feed, self._take)
        self._watcher: Watcher | None = None
        self._begin()

    @property
    def settings(self) -> TableSettings:
        return self._row.settings

    @property
    def game_id(self) -> int:
        return self._game.id

    @property
    def log(self) -> GameLog:
        return self._game.log

    @property
    def lineup(self) -> tuple[str, ...]:
        """The names that this game began with, in order of play."""
        return self._game.lineup

    @property
    def hides_fouls(self) -> bool:
        """Players call, so nothing may hint at a foul, nor at whose turn it is."""
        return self.settings.style is Style.PLAYERS

    def seat_in_game(self, seat: int) -> int | None:
        """Where the player with that index in `settings.names` sits in the present log."""
        names, setup = self.settings.names, self.log.setup
        name = names[seat] if seat < len(names) else f"P{seat + 1}"
        return setup.players.index(name) if setup and name in setup.players else None

    def publish(self, **parts: object) -> None:
        """Add named parts to what every viewer of this table gets. For any thread."""
        self.broadcast.publish(**parts)

    def in_view(self) -> tuple[Frame, Look]:
        """The newest frame, and the newest look at the table. Raises `SourceError`."""
        if (frame := self.frame) is None:
            raise SourceError("The camera gives no picture.")
        return frame, self.look or Look(frame.time)

    def start(self) -> None:
        with self.lock:
            if self._watch:
                self._watch.start()

    def change(self, settings: TableSettings, feed: Feed | None) -> None:
        with self.lock:
            old, before = self._watch, self.settings
            self._row = self._row._replace(settings=settings)
            self._ledger.save_table(self._row)
            if settings.source != before.source:
                self._watch = Watch(settings.source, feed, self._take) if settings.source else None
            if (settings.game, settings.names) != (before.game, before.names):
                self._begin()
            self._tell(self)
        if old and old is not self._watch:
            old.stop()
        self.start()

    def stop(self) -> None:
        with self.lock:
            watch, self._watch = self._watch, None
        if watch:
            watch.stop()

    def close(self) -> None:
        self.stop()
        self._ledger.close_table(self.id)
        self._report(Phase.CLOSED)
        self._tell(self)

    def _begin(self) -> None:
        settings, store = self.settings, self._house.store
        name = self._watch.name if self._watch else ""
        game_id = store.add_game(settings.game, name, settings.names)
        self._ledger.seat_game(self._row, game_id, settings.names, 0)
        self._game, self._watcher = LiveGame(store, LiveRow(game_id, settings.names)), None
        self.publish(game=self._game.view.to_json(), sight=None)
        self._report(Phase.LOOKING)

    def _take(self, watch: Watch, arrival: Arrival) -> None:
        with self.lock:
            if watch is not self._watch:
                return
            if isinstance(arrival, SourceError):
                self.frame = None
                self._report(Phase.LOST, str(arrival))
                return
            self._watcher = self._watcher or self._house.watcher(self.log, self)
            if arrival:
                self.frame, self.frame_size = arrival, arrival.size
                self.preview.show(arrival)
            update = self._watcher.feed(arrival) if arrival else self._watcher.finish()
            self._game.take(update)
            if self._game.save(update.look):
                self.publish(game=self._game.view.to_json())
            if update.look and arrival:
                self.look, self.piles = update.look, update.piles
                rules = GAMES[self.settings.game]
                self.publish(sight=describe_sight(update.look, self.piles, arrival.size, rules))
                self._tell(self)
            following = Phase.FOLLOWING if self.log.setup else Phase.LOOKING
            self._report(following if arrival else Phase.ENDED)

    def _report(self, phase: Phase, problem: str | None = None) -> None:
        self.phase = phase
        source = self._watch.name if self._watch else None
        self.publish(status={"phase": phase.value, "problem": problem, "source": source})
