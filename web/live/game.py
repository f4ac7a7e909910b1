"""One game in progress: its log, its clock, its video, and what of it is on disk."""

import time

from juse.referee import Entry
from juse.vision.pipeline.from_frames import Update
from juse.vision.sources.frames import Frame
from juse.web.editing.editor import Change, Editor
from juse.web.footage.index import clip_url
from juse.web.footage.recorder import Recorder
from juse.web.library.close_ups import CloseUps, close_ups_in
from juse.web.library.games import Games
from juse.web.live.game_view import GameView
from juse.web.live.settings import TableSettings
from juse.web.live.table_rows import LiveRow
from juse.web.shapes.table import LiveGameJson
from juse.web.storage.store import Exhibit
from juse.web.views.position import exhibit_of

# Seconds of replay on either side of a foul: the card's whole journey, and the hand leaving it.
REPLAY_BEFORE, REPLAY_AFTER = 4.0, 1.5
# Seconds between two acts of users at least, so that each has a time of its own.
_TICK = 0.001


class LiveGame:
    """Its clock counts seconds from its start. Storing may raise `StorageError`."""

    def __init__(self, games: Games, table_id: int, row: LiveRow) -> None:
        self._games, self._store = games, games.store
        self._pictures = f"/page/tables/{table_id}/evidence/{row.game_id}"
        self.id, self.lineup, self.video_start = row.game_id, row.lineup, row.video_start
        self.log = self._store.log(self.id)
        self.view = GameView(self.id, self.log)
        self._stored_to = self.log.last_id
        self.time = max([self._store.last_look(self.id) or 0, *(e.time for e in self.log.entries)])
        self._born = time.monotonic() - row.age
        self._offset: float | None = None
        self._unstored: dict[int, Exhibit] = {}
        self._recorder: Recorder | None = None
        self._clipped: set[int] = set()
        for entry in (*self.log.calls, *self.log.withdrawn, *self.log.questions):
            if exhibit := self._store.exhibit(self.id, entry):
                self._show(entry, exhibit)

    @property
    def has_moves(self) -> bool:
        return self.log.setup is not None and bool(self.log.verdict.moves)

    @property
    def video_time(self) -> float:
        return self.video_start + self.time

    # Frames

    def clocked(self, frame: Frame, *, is_video: bool) -> Frame:
        """The frame on this game's clock, which runs on while a camera or the service is away."""
        if is_video:
            self._offset = -self.video_start
        elif self._offset is None:
            self._offset = max(self.time + _TICK, self.age) - frame.time
        self.time = max(self.time, frame.time + self._offset)
        return frame.at(self.time)

    def lose_source(self) -> None:
        self._offset = None
        self.stop_recording()

    def record(self, frame: Frame, *, is_decoded: bool, is_still: bool) -> None:
        self._recorder = self._recorder or self._games.footage.recorder(self.id)
        self._recorder.add(frame, is_decoded=is_decoded, is_still=is_still)

    def stop_recording(self) -> None:
        if self._recorder:
            self._recorder.close()
        self._recorder = None

    def take(self, update: Update, frame: Frame | None) -> bool:
        """Store what the watcher found, and say whether the log grew. A failure is tried again."""
        for entry, evidence in update.evidence.items():
            self._unstored[entry] = exhibit_of(evidence, update.piles)
        entries = self.log.entries_after(self._stored_to)
        has_grown = bool(entries or self._unstored)
        if has_grown or update.look:
            close_ups = [*close_ups_in(frame, update)] if frame else []
            with self._store.transaction(is_flushed=has_grown):  # A flush holds up every table.
                self._store.append(self.id, entries, update.look, self._unstored)
                if close_ups:
                    CloseUps(self._store).add(self.id, close_ups)
        self._stored_to += len(entries)
        while self._unstored:
            self._show(*self._unstored.popitem())
        return has_grown

    def catch_up(self) -> None:
        """Store whatever could not be stored before."""
        self.take(Update(self.time, None, (), {}), None)

    # Users

    def editor(self, settings: TableSettings) -> Editor:
        """What it stores is part of `log` once `take_in_edits` has been called."""
        self.catch_up()
        now = self.time if settings.source else max(self.time, round(self.age, 3))
        return Editor(self._games, self.id, self.log, now + _TICK)

    def take_in_edits(self) -> list[Entry]:
        entries = self._store.entries(self.id, after=self._stored_to)
        for each in entries:
            self.log.append(
                each.body,
                each.time,
                each.author,
                supersedes=each.supersedes,
                after=each.after,
                grounds=each.grounds,
            )
            self._stored_to, self.time = each.id, max(self.time, each.time)
        return entries

    def note(self, change: Change, settings: TableSettings) -> None:
        """A change that follows from the game, and so is not a user's to undo."""
        self.editor(settings).make(change, is_undoable=False)
        self.take_in_edits()

    # Viewers

    def to_json(self, settings: TableSettings) -> LiveGameJson:
        for id_ in settings.heard(self.log) - self._clipped if settings.source else ():
            if settings.record and (call := self.log.calls.get(id_)):
                made = call.time or 0
                span = max(0, made - REPLAY_BEFORE), made + REPLAY_AFTER
                self._games.footage.keep_clip(self.id, id_, *span)
                self.view.calls.replays[id_] = clip_url(self.id, id_)
            self._clipped.add(id_)
        return self.view.to_json(settings)

    @property
    def age(self) -> float:
        return time.monotonic() - self._born

    def _show(self, entry: int, exhibit: Exhibit) -> None:
        self.view.calls.pictures[entry] = {
            "url": f"{self._pictures}/{entry}.jpg",
            "size": exhibit.size,
            "corners": exhibit.corners,
            "piles": exhibit.piles,
        }
