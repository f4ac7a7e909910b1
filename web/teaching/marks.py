"""Where to point on the camera's picture, for the piles that a piece of advice names."""

import math
from collections.abc import Collection, Sequence

from juse.vision.geometry import CARD_SHAPE, Polygon, card_width, middle
from juse.vision.pipeline.from_looks import PileView
from juse.web.shapes.common import PileJson
from juse.web.shapes.teaching import MarkJson
from juse.web.views.position import outline

# In card widths.
CLEAR_OF_PILES = 1.5  # Between middles, so that two cards lie apart at any angle.
SEARCH_STEP = 0.5
SEARCH_REACH = 3.0


def marks_for(
    lit: Sequence[PileJson], piles: Sequence[PileView], bare_seats: Collection[int]
) -> list[MarkJson]:
    """An outline for each pile in the picture. `bare_seats` have no discards yet."""
    marks: list[MarkJson] = []
    for sought in lit:
        found = [pile.corners for pile in piles if _is(pile, sought)]
        if found:
            marks.append({"corners": outline(found[0]), "role": sought["role"]})
        elif bare := _bare_place(sought, piles, bare_seats):
            marks.append({"corners": outline(bare), "role": "bare"})
    return marks


def _is(pile: PileView, sought: PileJson) -> bool:
    if pile.role != sought["role"]:
        return False
    return (
        str(pile.top) == sought.get("top") if pile.seat is None else pile.seat == sought.get("seat")
    )


def _bare_place(
    sought: PileJson, piles: Sequence[PileView], bare_seats: Collection[int]
) -> Polygon | None:
    """Room for a new centre pile, or for a player's first discard."""
    if sought["role"] == "new":
        near = [p for p in piles if p.role == "centre"] or [p for p in piles if p.role == "draw"]
    elif sought["role"] == "discard" and sought["seat"] in bare_seats:
        near = [pile for pile in piles if (pile.role, pile.seat) == ("draw", sought["seat"])]
    else:
        return None
    if not near:
        return None
    width, taken = card_width(near[0].corners), [middle(pile.corners) for pile in piles]
    (x, y), steps = middle([middle(pile.corners) for pile in near]), int(SEARCH_REACH / SEARCH_STEP)
    grid = [
        (across, down) for across in range(-steps, steps + 1) for down in range(-steps, steps + 1)
    ]
    for across, down in sorted(grid, key=lambda step: (math.hypot(*step), abs(step[1]), -step[0])):
        spot = x + across * SEARCH_STEP * width, y + down * SEARCH_STEP * width
        if all(math.dist(spot, other) >= CLEAR_OF_PILES * width for other in taken):
            half_x, half_y = width / 2, width * CARD_SHAPE / 2
            signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
            return tuple((spot[0] + sx * half_x, spot[1] + sy * half_y) for sx, sy in signs)
    return None
