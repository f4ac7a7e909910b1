"""What pages are told of a position and of a look. Neither holds a face-down card."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import msgspec

from juse.referee import Card, Match, Piles, Position
from juse.referee.core.piles import Tally
from juse.vision.detection.sightings import Sighting
from juse.vision.pipeline.from_frames import Evidence
from juse.vision.pipeline.from_looks import PileView
from juse.web.shapes.common import (
    Corners,
    Point,
    PositionJson,
    SeatJson,
    SeenCardJson,
    SeenPileJson,
    StandingJson,
)
from juse.web.storage.store import Exhibit
from juse.web.views.pictures import EVIDENCE_WIDTH_PIXELS, to_stored_jpeg

# A move that the tracker is less sure of than this is tagged, so that people can check it.
UNSURE_BELOW = 0.7


def describe_cards(sightings: Iterable[Sighting]) -> list[SeenCardJson]:
    return [
        {"corners": outline(s.corners), "face_up": s.face_up, "card": code(s.card), "held": s.held}
        for s in sightings
    ]


def describe_piles(piles: Sequence[PileView]) -> list[SeenPileJson]:
    return [
        {
            "corners": outline(pile.corners),
            "role": pile.role,
            "seat": pile.seat,
            "top": code(pile.top),
            "doubtful": pile.doubtful,
        }
        for pile in piles
    ]


def exhibit_of(evidence: Evidence, piles: Sequence[PileView] = ()) -> Exhibit:
    height, width = evidence.picture.shape[:2]
    jpeg = to_stored_jpeg(evidence.picture, EVIDENCE_WIDTH_PIXELS)
    undoubted = describe_piles([replace(pile, doubtful=False) for pile in piles])
    return Exhibit(jpeg, (width, height), outline(evidence.corners), undoubted)


def outline(corners: Iterable[Point]) -> Corners:
    return [(round(x), round(y)) for x, y in corners]


def table_json(position: Position) -> PositionJson:
    """What `static/scripts/position.js` draws."""
    seats = zip(position.setup.players, position.seats, strict=True)
    describe = _seat_with_hand if position.game.rules.has_captures else _seat
    return {
        "seats": [{**describe(name, piles), "has_left": piles.has_left} for name, piles in seats],
        "centre": [code(top) for top in position.centre_tops],
        "to_move": position.to_move,
    }


def _seat(name: str, piles: Piles) -> SeatJson:
    """What anyone at the table can see: never the order of a face-down pile."""
    return {
        "name": name,
        "draw": None if piles.tally is Tally.UNKNOWN else len(piles.draw),
        "draw_is_exact": piles.tally is Tally.EXACT,
        "discards": None if piles.deep else len(piles.discard),
        "discard_top": code(piles.discard_top),
        "held": [code(held.card) for held in piles.held],
    }


def _seat_with_hand(name: str, piles: Piles) -> SeatJson:
    """The hand is secret, and captured cards lie face down."""
    secret = _seat(name, Piles(tally=Tally.UNKNOWN, deep=True))
    return {**secret, "stack": None if piles.deep else len(piles.discard)}


def standings_json(match: Match) -> list[StandingJson]:
    return [msgspec.convert(each._asdict(), StandingJson) for each in match.standings]


def code(card: Card | None) -> str | None:
    return str(card) if card else None
