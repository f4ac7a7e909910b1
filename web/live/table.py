"""A table being refereed: frames and taps go in, and what they show is stored, then published."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import StrEnum
from threading import RLock

from juse.referee import GameLog, JuseError, Verdict
from juse.referee.core.message import tr
from juse.referee.engine.names import is_stand_in
from juse.vision.detection.sightings import Look
from juse.vision.geometry import Polygon
from juse.vision.pipeline.from_frames import Update
from juse.vision.pipeline.from_looks import PileView
from juse.vision.sources.frames import Frame, SourceError
from juse.vision.tracking.search.rivals import FACES
from juse.web.cameras.feeds import Feed
from juse.web.editing.draft import ActError
from juse.web.editing.editor import Change, Editor
from juse.web.library.games import EditKind
from juse.web.live import seating, table_view
from juse.web.live.broadcast import Broadcast
from juse.web.live.challenges import Challenges
from juse.web.live.game import LiveGame
from juse.web.live.kept_area import KeptArea
from juse.web.live.matchplay import Matchplay
from juse.web.live.settings import Lineup, TableSettings
from juse.web.live.source_thread import Arrival, SourceThread
from juse.web.live.table_rows import Hold, TableRow
from juse.web.live.table_services import TableServices, Watcher
from juse.web.live.veil import veiled, veiled_frame
from juse.web.shapes.table import SightJson, StatusJson
from juse.web.storage.database import StorageError
from juse.web.views.misfits import game_seen, misfit_in
from juse.web.views.pictures import Preview

_log = logging.getLogger(__name__)


class Phase(StrEnum):
    LOOKING = "looking"
    FOLLOWING = "following"
    PAUSED = "paused"
    OVER = "over"
    LOST = "lost"
    ENDED = "ended"
    FAILED = "failed"
    CLOSED = "closed"


class LiveTable:
    """For any thread: `lock` lets one write at a time. Hold it to read `log`.

    What a user asks for is stored and published before it returns, or raises a `JuseError`.
    """

    def __init__(
        self,
        services: TableServices,
        row: TableRow,
        feed: Feed | None,
        tell: Callable[[LiveTable], None],
    ) -> None:
        self.id = row.id
        self.lock = RLock()
        self.broadcast, self.preview = Broadcast(), Preview()
        self.phase = Phase.LOOKING
        self.frame: Frame | None = None
        self.frame_size: tuple[int, int] | None = None
        self._services, self._tell = services, tell
        self._play = Matchplay(services, row)
        self.area = KeptArea(self._play)
        self._source = self._thread_for(feed)
        self._trouble: tuple[Phase, str | None] | None = None
        self._fault: str | None = None
        self._watcher: Watcher | None = None
        self._take_up_game()
        self._publish()

    # Reading

    @property
    def settings(self) -> TableSettings:
        return self._play.settings

    @property
    def title(self) -> str:
        return str(self.broadcast.state["terms"]["title"])

    @property
    def game_id(self) -> int:
        return self._game.id

    @property
    def log(self) -> GameLog:
        return self._game.log

    @property
    def verdict(self) -> Verdict | None:
        """With the result that the table is shown, which an unchallenged foul never holds up."""
        return self._play.verdict

    @property
    def lineup(self) -> Lineup:
        return self._game.lineup

    @property
    def players(self) -> tuple[str, ...]:
        """Those of the present game, or until it is found those who are expected."""
        return setup.players if (setup := self.log.setup) else self.settings.names

    @property
    def everyone(self) -> set[str]:
        """With those who sit a tie-break out."""
        return {*self.players, *self.settings.names}

    def in_view(self) -> tuple[Frame, Look]:
        """The newest frame, and the newest look at the table. Raises `SourceError`."""
        if (frame := self.frame) is None:
            raise SourceError(tr("The camera gives no picture."))
        return frame, self.look or Look(frame.time)

    def publish(self, **parts: object) -> None:
        """Add named parts to what every viewer of this table gets."""
        self.broadcast.publish(**parts)

    # What users ask

    @contextmanager
    def meaning(self, game: int) -> Iterator[None]:
        """For a request that is about `game`, which must still be the present one."""
        with self.lock:
            if game != self.game_id:
                raise ActError(tr("that was for the last game, and another has begun"))
            yield

    @contextmanager
    def editing(self, game: int | None = None) -> Iterator[Editor]:
        """For the present game, or for one that was played here before."""
        with self._changing():
            games = self._services.games
            if game is None or game == self.game_id:
                yield self._game.editor(self.settings)
                self._play.take_in_edits(self._places)
            else:
                yield Editor(games, game, games.open(game).log)
                self._play.take_in_edits({})
                self._play.read_book()

    def edit(self, change: Change) -> None:
        with self.editing() as editor:
            editor.make(change)

    def undo(self) -> str:
        """Returns the words for what has been undone."""
        with self.editing() as editor:
            edit = editor.undo(is_match_ended=self._play.row.hold == "over")
            if edit.kind is EditKind.END_OF_MATCH:
                self._play.hold(None)
        return edit.words

    def challenge(self, seat: int | None) -> None:
        with self._changing():
            if not self.settings.hides_fouls:
                raise ActError(tr("the referee makes the calls at this table"))
            if self.log.setup is None:
                raise ActError(tr("the game has not begun"))
            if self.log.misfits or self.settings.works_out:
                raise ActError(tr("no foul is called until it is settled which game this is"))
            self._challenges.make(seat)

    def switch_game(self) -> None:
        """To the game and the number of seats that the table looks like."""
        with self._changing():
            self._play.switch_game(self.frame_size, is_whole=self._trouble == (Phase.ENDED, None))

    def name(self, typed: Sequence[str]) -> None:
        with self.editing() as editor:
            editor.name_players(typed)

    def hold(self, hold: Hold | None) -> None:
        """Pause, end the match, or go on. Going on also gives a referee that failed a new start."""
        with self._changing():
            if hold == "over" != self._play.row.hold:
                self._game.editor(self.settings).note_end_of_match()
            self._play.hold(hold)
            self._game.stop_recording()
            if self._fault:
                self._fault = self._watcher = None

    def next_deal(self, dealer: str | None = None) -> None:
        with self._changing():
            if self._trouble == (Phase.ENDED, None):
                self._play.new_match(self.settings, 0)
                self._source, self._trouble = self._thread_for(None), None
            else:
                self._play.next_deal(self._places, self._game.video_time, dealer)

    def change(self, settings: TableSettings, feed: Feed | None) -> None:
        """`feed` is for a source that differs from the last."""
        with self._changing():
            old, play, setup = self.settings, self._play, self.log.setup
            is_moved = settings.source != old.source
            is_spliced = is_moved and any(f and f.is_video for f in (feed, self._source))
            begun = setup if self._game.has_moves else None
            is_finished = bool(begun and (shown := self.verdict) and shown.outcome)
            is_named = bool(old.names) and not any(map(is_stand_in, old.names))
            has_moved = bool(old.places and settings.places) and settings.places != old.places
            is_reseated = is_finished and is_named and (has_moved or settings.names != old.names)
            if is_spliced or is_reseated or not settings.goes_on_from(old, begun):
                begin = play.new_match if is_spliced else play.reseat
                begin(settings, 0 if is_moved else self._game.video_time)
            elif setup and (settings.names, settings.places) != (old.names, old.places):
                names = seating.names_for(setup.players, self._places, old, settings)
                self._game.editor(old).name_players(names)
                play.take_in_edits(self._places)
                play.change(settings)
            else:
                play.change(settings)
            if is_moved:
                self._game.lose_source()
                self._source, self._trouble, self.frame = self._thread_for(feed), None, None

    def seat(self, names: tuple[str, ...], *, is_new_match: bool) -> None:
        """Deal afresh to these. Unless it is a new match, the same people go on with theirs."""
        with self._changing():
            settings = replace(self.settings, names=names, first=None, places=()).checked()
            begin = self._play.new_match if is_new_match else self._play.reseat
            begin(settings, self._game.video_time)

    def reread_match(self) -> None:
        with self.lock:
            if self.phase is not Phase.CLOSED:
                self._play.read_book()
                self._publish()

    # Starting and stopping

    def start(self) -> None:
        with self.lock:
            if self._source:
                self._source.start(self._game.video_time)

    def stop(self) -> None:
        with self.lock:
            source_thread, self._source = self._source, None
            self._game.stop_recording()
        if source_thread:
            source_thread.stop()

    def close(self) -> None:
        with self.lock:
            self._play.close()
            self._report(Phase.CLOSED, None)
        self.stop()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self.lock:
            if self.phase is Phase.CLOSED:
                raise ActError(tr("this table is closed"))
            source_thread = self._source
            self._game.catch_up()
            yield
            if self._play.game is not self._game:
                self._take_up_game()
            elif self._trouble == (Phase.ENDED, None) and self._watcher:
                self._store(self._watcher.finish())  # No frame will bring its calls.
            self._challenges.settle(self.settings, can_wait=self._is_seeing)
            self._publish()
            self._tell(self)
        if source_thread is not self._source:
            if source_thread:
                source_thread.stop()
            self.start()

    def _thread_for(self, feed: Feed | None) -> SourceThread | None:
        source = self.settings.source
        return None if source is None else SourceThread(source, feed, self._take)

    def _take_up_game(self) -> None:
        self._game: LiveGame = self._play.game
        self._challenges = Challenges(self._game)
        self._watcher = self._fault = None
        self._places: dict[str, seating.Place] = {}
        self.look: Look | None = None
        self.piles: tuple[PileView, ...] = ()

    # Frames

    @property
    def _is_seeing(self) -> bool:
        return bool(self._source) and not (self._trouble or self._fault or self._play.row.hold)

    def _take(self, source_thread: SourceThread, arrival: Arrival) -> None:
        with self.lock:
            if source_thread is not self._source or self.phase is Phase.CLOSED:
                return
            try:
                self._heed(arrival, is_video=source_thread.is_video)
            except StorageError as error:  # It is followed still, and shown once it is stored.
                self._trouble = Phase.FAILED, str(error)
            except JuseError as error:
                self._fault = str(error)
            except Exception:  # A bug. The page must not go on looking as if all were well.
                _log.exception("The referee has a fault. Please report it, with these lines:")
                self._fault = tr("The referee has a fault. The game so far is saved.")
            self._publish_status()

    def _heed(self, arrival: Arrival, *, is_video: bool) -> None:
        game, update = self._game, None
        if isinstance(arrival, Frame):
            self.frame, self.frame_size = arrival, arrival.size
            frame, self._trouble = game.clocked(arrival, is_video=is_video), None
            shown = veiled_frame(frame, self._lying) if self._has_hands else frame
            self.preview.show(shown)
            update = self._follow(frame, shown) if self._is_seeing else None
            has_grown = update is not None and self._store(update, frame)
        elif arrival is None:
            self._trouble = Phase.ENDED, None
            game.stop_recording()
            has_grown = self._watcher is not None and self._store(self._watcher.finish())
        else:
            self.frame, self._trouble, has_grown = None, (Phase.LOST, str(arrival)), False
        has_grown |= self._challenges.settle(self.settings, can_wait=self._is_seeing)
        if update and update.look:
            self._see(update)
        if has_grown and self.settings.works_out:
            self._work_out()
        if update and update.is_over and game is self._game:
            self._play.next_deal(self._places, game.video_time)
            self._take_up_game()
        if has_grown or game is not self._game:
            self._publish()
        elif update and update.look:
            self.publish(sight=self._sight())
        if has_grown or (update and update.look):
            self._tell(self)

    @property
    def _has_hands(self) -> bool:
        return self.settings.played.rules.has_hands

    @property
    def _lying(self) -> list[Polygon]:
        """The cards that everyone can see. Until the deal is found, any that no hand holds."""
        if not (self.look and self._is_seeing):
            return []
        if self.log.setup:
            return [pile.corners for pile in self.piles if pile.role in ("centre", "discard")]
        return [seen.corners for seen in self.look.sightings if not seen.held]

    def _store(self, update: Update, frame: Frame | None = None) -> bool:
        if self._has_hands:
            evidence = {
                entry: replace(each, picture=veiled(each.picture, [*self._lying, each.corners]))
                for entry, each in update.evidence.items()
            }
            update = replace(update, evidence=evidence)
            if frame and update.landings:
                frame = veiled_frame(frame, [corners for _, corners in update.landings])
        return self._game.take(update, frame)

    def _work_out(self) -> None:
        play = self._play
        if self.log.misfits and self._services.decks.deck(play.settings.deck).suits(
            game_seen(misfit_in(self.log), self.log.record.setup)
        ):
            play.switch_game(self.frame_size, is_whole=False)
            self._take_up_game()
        elif self.log.misfits or (self.log.setup and len(self.log.verdict.moves) >= FACES):
            play.change(replace(play.settings, works_out=False))

    def _follow(self, frame: Frame, shown: Frame) -> Update:
        settings, game, setup = self.settings, self._game, self.log.setup
        if self._watcher is None:
            watcher = self._services.watcher(game.log, game.lineup, lambda: self.settings)
            looks = self._services.games.store.looks(game.id) if game.log.entries else []
            if game.log.entries:
                watcher.resume(looks)
            self.area.begin(looks, frame.size)
            self._watcher = watcher
        self.area.tell(self._watcher)
        unhurried = settings.unhurried(setup.players if setup else ())
        self._watcher.set_thinking_time(settings.thinking_time, unhurried)
        update = self._watcher.feed(frame)
        if settings.record and setup:
            is_still = (look := update.look or self.look) is not None and not look.motion
            game.record(shown, is_decoded=update.look is not None, is_still=is_still)
        else:
            game.stop_recording()
        return update

    def _see(self, update: Update) -> None:
        self.look, self.piles = update.look, update.piles
        if size := self.frame_size:
            self.area.see(update, size)
            if setup := self.log.setup:
                self._places |= seating.places_seen(setup.players, self.piles, size)

    # Publishing

    def _publish(self) -> None:
        settings = self.settings
        if self._source:
            self._source.hold(is_held=self._play.row.hold is not None)
        self.publish(
            terms=table_view.terms(
                self.id, settings, self.lineup, self._services.decks.layout(settings.deck)
            ),
            game=self._game.to_json(settings),
            match=self._play.to_json(),
            challenge=self._challenges.shown,
            sight=self._sight(),
        )
        self._publish_status()

    def _sight(self) -> SightJson | None:
        if self.look is None or self.frame_size is None:
            return None
        return table_view.sight(self.look, self.piles, self.frame_size, self.settings, self.area)

    def _publish_status(self) -> None:
        if self._fault:
            self._report(Phase.FAILED, self._fault)
        elif hold := self._play.row.hold:
            self._report(Phase(hold), None)
        elif self._trouble:
            self._report(*self._trouble)
        else:
            self._report(Phase.FOLLOWING if self.log.setup else Phase.LOOKING, None)

    def _report(self, phase: Phase, problem: str | None) -> None:
        if problem and phase is not self.phase:
            _log.warning("%s", problem)
        self.phase = phase
        source = self._source.name if self._source else None
        if self._source and self._source.is_overloaded:
            source = tr("This computer cannot keep up, so Juse looks less often.")
        self.publish(status=StatusJson(phase=phase.value, problem=problem, source=source))
