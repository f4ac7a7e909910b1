"""The picture of each card as it came to rest, which is what the reading of a move rests on."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from juse.referee import Card
from juse.vision.geometry import Polygon, depth
from juse.vision.pipeline.from_frames import Update
from juse.vision.sources.frames import Frame
from juse.web.storage.store import Store
from juse.web.views.pictures import to_stored_jpeg

SIDE_PIXELS = 136  # The corner of a card is legible at this, and the picture takes about 2 kB.
MARGIN = 0.15  # of the card's size on each side, to show what it lies on
SAME_LANDING = 0.6  # seconds by which looking again may move the moment that a card was seen


class CloseUp(NamedTuple):
    time: float
    card: str | None
    jpeg: bytes


class Shot(NamedTuple):
    """A stored close-up, without its picture."""

    id: int
    time: float
    card: str | None


def close_ups_in(frame: Frame, update: Update) -> list[CloseUp]:
    """One for each card that has newly landed."""
    sightings = update.look.sightings if update.look else ()
    taken = []
    for time, corners in update.landings:
        x, y = np.mean(corners, axis=0)
        card = next((s.card for s in sightings if depth((x, y), [s.corners]) >= 0), None)
        if jpeg := _cut_out(frame, corners):
            taken.append(CloseUp(time, str(card) if card else None, jpeg))
    return taken


def shot_at(shots: Sequence[Shot], time: float, card: Card | None) -> Shot | None:
    """`shots` are in order of time. Of two that came into sight together, `card`'s comes first."""
    first, last = (
        bisect(shots, time + slack, key=lambda shot: shot.time)
        for slack in (-SAME_LANDING, SAME_LANDING)
    )
    near = shots[first:last]
    return min(near, key=lambda shot: (shot.card != str(card), abs(shot.time - time)), default=None)


class CloseUps:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, game: int, close_ups: Iterable[CloseUp]) -> None:
        with self._store.transaction() as sql:
            sql.executemany(
                "INSERT INTO close_ups (game_id, time, card, jpeg) VALUES (?, ?, ?, ?)",
                [(game, *close_up) for close_up in close_ups],
            )

    def shots(self, game: int) -> list[Shot]:
        with self._store.transaction() as sql:
            query = "SELECT id, time, card FROM close_ups WHERE game_id = ? ORDER BY time, id"
            return [Shot(*row) for row in sql.execute(query, [game])]

    def jpeg(self, game: int, shot: int) -> bytes | None:
        with self._store.transaction() as sql:
            query = "SELECT jpeg FROM close_ups WHERE game_id = ? AND id = ?"
            row = sql.execute(query, (game, shot)).fetchone()
        return row[0] if row else None


def _cut_out(frame: Frame, corners: Polygon) -> bytes | None:
    low, high = np.min(corners, axis=0), np.max(corners, axis=0)
    middle, reach = (low + high) / 2, max(high - low) * (0.5 + MARGIN)
    left, top = np.maximum(middle - reach, 0).astype(int)
    right, bottom = np.maximum(middle + reach, 0).astype(int)
    square = frame.bgr()[top:bottom, left:right]
    return to_stored_jpeg(square, SIDE_PIXELS) if square.size else None
