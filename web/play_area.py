"""The play area, to and from a page. Bounds are in shares of the picture's width and height."""

from dataclasses import asdict

import cv2

from juse.referee import UnreadableError
from juse.vision.detection.sightings import Bounds
from juse.vision.geometry import Point, as_array
from juse.vision.pipeline.live import PlayArea
from juse.web import Json
from juse.web.fields import Fields
from juse.web.view import outline

MOST_POINTS = 32  # corners, or things left out: more than lie on any table
NARROWEST = 0.1  # share of the picture: hardly one card, so a slip of the finger
FURTHEST = 10  # pictures from this one: bounds stay on the table when the camera turns away


def bounds_of(fields: Fields) -> Bounds:
    """Raises `UnreadableError`."""
    corners, left_out = (fields.get(name, list) for name in ("outline", "left_out"))
    if len(corners) not in (0, *range(3, MOST_POINTS + 1)):
        raise UnreadableError(f"a play area has from 3 to {MOST_POINTS} corners")
    if len(left_out) > MOST_POINTS:
        raise UnreadableError(f"at most {MOST_POINTS} things can be left out: drag a smaller area")
    bounds = Bounds(tuple(map(_point, corners)), tuple(map(_point, left_out)))
    if corners and round(min(cv2.minAreaRect(as_array(bounds.outline))[1]), 3) < NARROWEST:
        raise UnreadableError("that is too small for a play area: drag across all the piles")
    return bounds


def describe_area(area: PlayArea, bounds: Bounds) -> Json:
    """What `static/play-area/drawing.js` draws."""
    return {
        "found": [] if area.bounds.outline else outline(area.outline),
        "left_out": [*map(outline, area.left_out)],
        "bounds": asdict(bounds),
    }


def _point(sent: object) -> Point:
    match sent:
        case [int() | float() as x, int() | float() as y] if abs(x) < FURTHEST > abs(y):
            return round(float(x), 3), round(float(y), 3)
    raise UnreadableError("a point of the play area is two numbers, as shares of the picture")
