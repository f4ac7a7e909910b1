"""What pages are told of a table's settings, and shown of its camera."""

from __future__ import annotations

from typing import TYPE_CHECKING

import cv2
import numpy as np

from juse.referee import GAMES
from juse.vision.detection.sightings import Look
from juse.vision.sources.frames import Frame
from juse.web import Json
from juse.web.tables.settings import TableSettings
from juse.web.view import describe_sight

if TYPE_CHECKING:
    from juse.web.tables.table import Table

_COVER_BGR = (136, 71, 31)  # The blue of the pages' card backs.
_COVER_SCALE = 1.6  # A held card moves on between two looks.


def terms(table: Table, layout: str) -> Json:
    settings = table.settings
    game = GAMES[settings.game]
    return {
        "id": table.id,
        "title": table.title,
        "game": game.name,
        "game_title": game.title,
        "works_out": settings.works_out,
        "options": sorted(settings.options),
        "word": game.call,
        "style": settings.style.value,
        "by_taps": settings.source is None,
        "has_hands": game.hand_size is not None,
        "deck": settings.deck,
        "layout": layout,
        "cards": [*map(str, dict.fromkeys(game.deck(settings.options)))],
        "lineup": list(table.lineup.names),
        "names": list(settings.names),
    }


def sight(table: Table) -> Json | None:
    """The tracker doubts a foul more than a fair play, so where players call it shows no doubt."""
    if table.look is None or table.frame_size is None:
        return None
    game = GAMES[table.settings.game]
    seen = describe_sight(table.look, table.piles, table.frame_size, game)
    if table.hides_fouls:
        known = (pile for pile in seen["piles"] if pile["role"] != "unknown")
        seen["piles"] = [pile | {"doubtful": False} for pile in known]
    return seen | table.area.to_json()


def without_hands(frame: Frame, look: Look | None, settings: TableSettings) -> Frame:
    """Where players have hands, the faces that were last seen held are painted over."""
    sightings = look.sightings if look and GAMES[settings.game].hand_size else ()
    held = [np.array(seen.corners) for seen in sightings if seen.held and seen.face_up]
    if not held:
        return frame
    picture = frame.bgr().copy()
    for corners in held:
        middle = corners.mean(axis=0)
        cover = middle + (corners - middle) * _COVER_SCALE
        cv2.fillConvexPoly(picture, cover.astype(np.int32), _COVER_BGR)
    return Frame.from_bgr(picture, frame.time)
