"""One game in progress: its log, its clock, and what of it is on disk."""

from juse.referee import GameLog
from juse.vision.pipeline import Update
from juse.vision.sightings import Look
from juse.web.preview import EVIDENCE_WIDTH_PIXELS, to_jpeg
from juse.web.store import Exhibit, Store
from juse.web.tables.ledger import LiveRow
from juse.web.view import GameView, outline


class LiveGame:
    def __init__(self, store: Store, row: LiveRow) -> None:
        self._store = store
        self.id, self.lineup = row.game_id, row.lineup
        self.log: GameLog = store.log(self.id)
        self.view = GameView(self.id, self.log)
        self.time = 0.0
        self._stored_to = len(self.log.entries)
        self._exhibits: dict[int, Exhibit] = {}

    def take(self, update: Update) -> None:
        for entry, evidence in update.evidence.items():
            height, width = evidence.picture.shape[:2]
            jpeg = to_jpeg(evidence.picture, EVIDENCE_WIDTH_PIXELS)
            self._exhibits[entry] = Exhibit(jpeg, (width, height), outline(evidence.corners))

    def save(self, look: Look | None = None) -> bool:
        """Store what is new, and say whether the log grew. What fails is tried again next time."""
        entries = self.log.entries_after(self._stored_to)
        if entries or look:
            self._store.append(self.id, entries, look, self._exhibits)
            self.view.add_exhibits(self._exhibits)
            self._stored_to, self._exhibits = self._stored_to + len(entries), {}
        return bool(entries)
