"""The play area, to and from a page. Bounds are in shares of the picture's width and height."""

import cv2

from juse.referee import UnreadableError
from juse.referee.core.message import tr
from juse.vision.detection.sightings import Bounds
from juse.vision.geometry import Point, as_array
from juse.vision.scene.observer import PlayArea
from juse.web.shapes.common import BoundsJson, PlayAreaJson
from juse.web.views.position import outline

MOST_POINTS = 32  # corners, or things left out: more than lie on any table
NARROWEST = 0.1  # share of the picture: hardly one card, so a slip of the finger
FURTHEST = 10  # pictures from this one: bounds stay on the table when the camera turns away


def bounds_of(said: BoundsJson) -> Bounds:
    """Raises `UnreadableError`."""
    corners, left_out = said["outline"], said["left_out"]
    if len(corners) not in (0, *range(3, MOST_POINTS + 1)):
        raise UnreadableError(tr("a play area has from 3 to {most} corners", most=MOST_POINTS))
    if len(left_out) > MOST_POINTS:
        raise UnreadableError(
            tr("at most {most} things can be left out: drag a smaller area", most=MOST_POINTS)
        )
    bounds = Bounds(tuple(map(_point, corners)), tuple(map(_point, left_out)))
    if corners and round(min(cv2.minAreaRect(as_array(bounds.outline))[1]), 3) < NARROWEST:
        raise UnreadableError(tr("that is too small for a play area: drag across all the piles"))
    return bounds


def describe_area(area: PlayArea, bounds: Bounds) -> PlayAreaJson:
    """What `static/play-area/drawing.js` draws."""
    return {
        "found": [] if area.bounds.outline else outline(area.outline),
        "left_out": [*map(outline, area.left_out)],
        "bounds": bounds_json(bounds),
    }


def bounds_json(bounds: Bounds) -> BoundsJson:
    return {"outline": bounds.outline, "left_out": bounds.left_out}


def _point(point: Point) -> Point:
    if max(map(abs, point)) >= FURTHEST:
        raise UnreadableError(
            tr("a point of the play area is two numbers, as shares of the picture")
        )
    return round(point[0], 3), round(point[1], 3)
