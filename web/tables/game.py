"""One game in progress: its log, its clock, its video, and what of it is on disk."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from juse.referee import Author, Entry
from juse.vision.pipeline.live import Update
from juse.vision.sources.frames import Frame
from juse.web import Json
from juse.web.footage import Recorder, clip_url
from juse.web.store import Exhibit
from juse.web.tables import edits
from juse.web.tables.draft import Draft, heard
from juse.web.tables.game_view import GameView
from juse.web.tables.ledger import LiveRow
from juse.web.tables.settings import TableSettings
from juse.web.view import exhibit_of

if TYPE_CHECKING:
    from juse.web.house import House

# Seconds of replay on either side of a foul: the card's whole journey, and the hand leaving it.
REPLAY_BEFORE, REPLAY_AFTER = 4.0, 1.5
# Seconds between two acts of users at least, so that each has a time of its own.
_TICK = 0.001


class LiveGame:
    """Its clock counts seconds from its start. Storing may raise `StorageError`."""

    def __init__(self, house: House, table_id: int, row: LiveRow) -> None:
        self._house, self._store = house, house.store
        self._pictures = f"/page/tables/{table_id}/evidence/{row.game_id}"
        self.id, self.lineup, self.video_start = row.game_id, row.lineup, row.video_start
        self.log = self._store.log(self.id)
        self.view = GameView(self.id, self.log)
        self._stored_to = self.log.entries[-1].id if self.log.entries else 0
        self.time = max([self._store.last_look(self.id), *(e.time for e in self.log.entries)])
        self._born = time.monotonic() - row.age
        self._offset: float | None = None
        self._unstored: dict[int, Exhibit] = {}
        self._acts: list[list[Entry]] = []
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

    def record(self, frame: Frame) -> None:
        self._recorder = self._recorder or self._house.footage.recorder(self.id)
        self._recorder.add(frame)

    def stop_recording(self) -> None:
        if self._recorder:
            self._recorder.close()
        self._recorder = None

    def take(self, update: Update, frame: Frame | None) -> bool:
        """Store what the watcher found, and say whether the log grew. A failure is tried again."""
        for entry, evidence in update.evidence.items():
            self._unstored[entry] = exhibit_of(evidence, update.piles)
        entries = self.log.entries_after(self._stored_to)
        if entries or update.look or self._unstored:
            with self._store.transaction():
                self._store.append(self.id, entries, update.look, self._unstored)
                if frame:
                    for keep in self._house.keepers:
                        keep(self.id, frame, update)
        has_grown = bool(entries or self._unstored)
        self._stored_to += len(entries)
        while self._unstored:
            self._show(*self._unstored.popitem())
        return has_grown

    def catch_up(self) -> None:
        """Store whatever could not be stored before."""
        self.take(Update(self.time, None, (), {}), None)

    # Users

    def act(self, change: Callable[[Draft], object], settings: TableSettings) -> list[Entry]:
        """Make a change whole, on disk first, or else raise a `JuseError` and change nothing."""
        self.catch_up()
        now = self.time if settings.source else max(self.time, round(self.age, 3))
        draft = Draft(self.log, now + _TICK, settings)
        change(draft)
        entries = draft.entries()
        self._store.append(self.id, entries, None, {})
        for each in entries:
            self.log.append(
                each.body, each.time, each.author, supersedes=each.supersedes, after=each.after
            )
        self._stored_to, self.time = self._stored_to + len(entries), draft.time
        return entries

    def edit(self, change: Callable[[Draft], object], settings: TableSettings) -> None:
        """An act that `undo` can reverse."""
        if entries := self.act(change, settings):
            self._acts.append([entry for entry in entries if entry.author is Author.USER])

    def undo(self, settings: TableSettings) -> None:
        """Reverse the newest edit, unless the camera has seen a move since: then drop that."""
        moves = self.log.verdict.moves if self.log.setup and settings.source else ()
        if self._acts and not (moves and (moves[-1].time or 0) > self._acts[-1][-1].time):
            self.act(lambda draft: edits.reverse(draft, self._acts[-1]), settings)
            self._acts.pop()
        else:
            self.act(edits.strike_last, settings)

    # Viewers

    def to_json(self, settings: TableSettings) -> Json:
        for id_ in heard(self.log, settings) - self._clipped if settings.source else ():
            if settings.record and (call := self.log.calls.get(id_)):
                made = call.time or 0
                span = max(0, made - REPLAY_BEFORE), made + REPLAY_AFTER
                self._house.footage.keep_clip(self.id, id_, *span)
                shown = self.view.exhibits.setdefault(id_, {"picture": None})
                shown["replay"] = clip_url(self.id, id_)
            self._clipped.add(id_)
        return self.view.to_json(settings)

    @property
    def age(self) -> float:
        return time.monotonic() - self._born

    def _show(self, entry: int, exhibit: Exhibit) -> None:
        picture = {"size": exhibit.size, "corners": exhibit.corners, "piles": exhibit.piles}
        shown = self.view.exhibits.setdefault(entry, {"replay": None})
        shown["picture"] = {"url": f"{self._pictures}/{entry}.jpg", **picture}
