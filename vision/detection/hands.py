"""Works out which way a hand points, from its box and the map of hands and arms."""

import math

import cv2
import numpy as np

from juse.vision.detection.motion import Mask
from juse.vision.detection.sightings import Hand
from juse.vision.geometry import Box, Point, polygon

FOREARM = 1.5  # hand lengths round a hand within which its arm is still straight


def hand_in(box: Box, limbs: Mask, cell: float) -> Hand | None:
    """`None` if the map, whose cells are `cell` pixels across, shows no limb in the box."""
    left, top, right, bottom = (max(0, round(edge / cell)) for edge in box)
    _, patches = cv2.connectedComponents(limbs.view(np.uint8))
    cells_by_patch = np.bincount(patches[top:bottom, left:right].ravel(), minlength=2)[1:]
    if not cells_by_patch.any():
        return None
    limb = patches == int(cells_by_patch.argmax()) + 1
    points = (cv2.findNonZero(limb.view(np.uint8)).reshape(-1, 2) + 0.5) * cell
    near, far = np.array(box[:2]), np.array(box[2:])
    centre, length = (near + far) / 2, float((far - near).max())
    in_box = ((points >= near - cell) & (points <= far + cell)).all(axis=1)
    arm = points[~in_box & (np.hypot(*(points - centre).T) < FOREARM * length)]
    if len(arm) * 6 > in_box.sum():
        elbow = arm.mean(axis=0)
    else:  # The arm is out of the picture.
        elbow = np.array(_nearest_edge(tuple(centre), np.array(limbs.shape[::-1]) * cell))
    reach = points[in_box] @ (centre - elbow)
    fingertip = points[in_box][np.argsort(reach)[-1 - len(reach) // 10 :]].mean(axis=0)
    return Hand(box, *polygon([fingertip, elbow]))


def _nearest_edge(point: Point, size: Point) -> Point:
    (x, y), (width, height) = point, size
    return min((0, y), (width, y), (x, 0), (x, height), key=lambda edge: math.dist(edge, point))
