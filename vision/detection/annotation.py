"""Draws what was recognised on a copy of the picture."""

from collections.abc import Iterable

import cv2
import numpy as np

from juse.vision.detection.finder import FoundHand
from juse.vision.detection.sightings import Sighting
from juse.vision.geometry import as_array, card_width, middle
from juse.vision.sources.frames import Pixels

NAMED, UNSURE, HAND, INK = (90, 220, 60), (30, 190, 255), (255, 170, 60), (20, 20, 20)  # BGR
_FONT = cv2.FONT_HERSHEY_DUPLEX


def label(seen: Sighting) -> str:
    return str(seen.card or "?") if seen.face_up else "back"


def annotated(
    picture: Pixels, sightings: Iterable[Sighting], hands: Iterable[FoundHand] = ()
) -> Pixels:
    drawn = picture.copy()
    for left, top, right, bottom in (map(round, each.hand.box) for each in hands):
        cv2.rectangle(drawn, (left, top), (right, bottom), HAND, 1 + max(drawn.shape) // 600)
    for seen in sightings:
        colour = UNSURE if label(seen) == "?" else NAMED
        width = card_width(seen.corners)
        line = max(1, round(width / 45))
        outline = as_array(seen.corners).round().astype(np.int32)
        cv2.polylines(drawn, [outline], True, colour, line, cv2.LINE_AA)

        size = max(0.4, width / 130)
        (across, up), _ = cv2.getTextSize(label(seen), _FONT, size, line)
        x, y = middle(seen.corners)
        left, base, edge = round(x - across / 2), round(y + up / 2), 2 + line
        corners = (left - edge, base - up - edge), (left + across + edge, base + edge)
        cv2.rectangle(drawn, *corners, colour, cv2.FILLED)
        cv2.putText(drawn, label(seen), (left, base), _FONT, size, INK, line, cv2.LINE_AA)
    return drawn
