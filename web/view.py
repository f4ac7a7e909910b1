"""What pages are told of a position and of a look. Neither holds a face-down card."""

from collections.abc import Iterable, Sequence

from juse.referee import Card, Game, Piles, Position
from juse.referee.position import Tally
from juse.vision.detection.sightings import Look
from juse.vision.pipeline.live import Evidence, PileView
from juse.web import Json
from juse.web.preview import EVIDENCE_WIDTH_PIXELS, to_jpeg
from juse.web.store import Exhibit


def describe_sight(
    look: Look, piles: Sequence[PileView], size: tuple[int, int], game: Game
) -> Json:
    """What to draw over the camera's picture. Where players have hands, no held card is."""
    return {
        "size": size,
        "cards": [
            {
                "corners": outline(seen.corners),
                "face_up": seen.face_up,
                "card": code(seen.card),
                "held": seen.held,
            }
            for seen in look.sightings
            if not (seen.held and game.hand_size)
        ],
        "hands": [[round(edge) for edge in hand.box] for hand in look.hands],
        "piles": describe_piles(piles),
    }


def describe_piles(piles: Sequence[PileView]) -> list[Json]:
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
    jpeg = to_jpeg(evidence.picture, EVIDENCE_WIDTH_PIXELS)
    undoubted = [pile | {"doubtful": False} for pile in describe_piles(piles)]
    return Exhibit(jpeg, (width, height), outline(evidence.corners), undoubted)


def outline(corners: Iterable[Iterable[float]]) -> list[list[float]]:
    return [[round(value) for value in corner] for corner in corners]


def table_json(position: Position) -> Json:
    """What `static/scripts/position.js` draws."""
    seats = zip(position.setup.players, position.seats, strict=True)
    describe = _seat_with_hand if position.game.hand_size else _seat
    return {
        "seats": [describe(name, piles) for name, piles in seats],
        "centre": [code(top) for top in position.centre_tops],
        "to_move": position.to_move,
    }


def _seat(name: str, piles: Piles) -> Json:
    """What anyone at the table can see: never the order of a face-down pile."""
    return {
        "name": name,
        "draw": None if piles.tally is Tally.UNKNOWN else len(piles.draw),
        "draw_is_exact": piles.tally is Tally.EXACT,
        "discards": None if piles.deep else len(piles.discard),
        "discard_top": code(piles.discard_top),
        "held": [code(held.card) for held in piles.held],
    }


def _seat_with_hand(name: str, piles: Piles) -> Json:
    """The hand is secret, and captured cards lie face down."""
    return {"name": name, "stack": None if piles.deep else len(piles.discard)}


def code(card: Card | None) -> str | None:
    return str(card) if card else None
