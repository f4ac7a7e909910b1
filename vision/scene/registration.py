"""Finds the table again after the camera has moved: every card has moved, and all in one way."""

import math
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from juse.vision.detection.sightings import Sighting
from juse.vision.geometry import Matrix, projected
from juse.vision.scene.rectification import rectifying

FEWEST_CARDS = 3  # two cards can move together by chance
ROUGHLY = (0.35, 0.1)  # card widths that a guess from one card is out by, and more for each away
AGREES = 0.17  # card widths that corners are out by, once all the cards have had their say
MOST_GUESSES = 40


def register(known: Sequence[Sighting], seen: Sequence[Sighting]) -> Matrix | None:
    """From the plane of `seen` to that of `known`, if enough of them are the same cards."""
    needed = max(FEWEST_CARDS, math.ceil(0.6 * min(len(known), len(seen))))
    if min(len(known), len(seen)) < needed:
        return None
    picture = np.array([each.corners for each in seen], float)
    flat = projected(picture, rectifying([each.corners for each in seen]))
    # A card looks the same from either end, so each known one is there twice.
    table = np.array([np.roll(each.corners, end, axis=0) for each in known for end in (0, 2)])
    alike = np.array(
        [[(a.face_up, a.card) == (b.face_up, b.card) for b in known] for a in seen]
    ).repeat(2, axis=1)
    guesses = sorted(np.argwhere(alike).tolist(), key=lambda pair: seen[pair[0]].card is None)
    best: tuple[float, Matrix | None] = 0.0, None
    for new, old in guesses[:MOST_GUESSES]:
        away = np.linalg.norm(flat.mean(axis=1) - flat[new].mean(axis=0), axis=1)
        errors, twins = _matched(_laid_on(flat, new, table[old]), table, alike)
        near = errors < ROUGHLY[0] + ROUGHLY[1] * away
        while np.count_nonzero(near) >= needed:
            pairs = picture[near].reshape(-1, 2), table[twins[near]].reshape(-1, 2)
            if (matrix := cv2.findHomography(*pairs)[0]) is None:
                break
            errors, _ = _matched(projected(picture, matrix), table, alike)
            if errors[near].max() < AGREES:
                fit = float((1 - errors / AGREES / 2)[errors < AGREES].sum())
                best = max(best, (fit, matrix), key=lambda each: each[0])
                break
            near[(errors * near).argmax()] = False
    return best[1]


def _laid_on(cards: NDArray[Any], number: int, target: NDArray[Any]) -> NDArray[Any]:
    """All the cards, turned and shifted so that one of them lies on `target`."""
    points, there = cards @ (1, 1j), target @ (1, 1j)
    points = points - points[number].mean()
    turn = np.vdot(points[number], there - there.mean())
    points = points * turn / abs(turn) + there.mean()
    return np.stack([points.real, points.imag], axis=-1)


def _matched(
    cards: NDArray[Any], table: NDArray[Any], alike: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[Any]]:
    """How far each card's corners are from the nearest like it on the table, and which that is."""
    apart = np.linalg.norm(cards[:, None] - table, axis=-1).mean(axis=-1) + 1e3 * ~alike
    return apart.min(axis=1), apart.argmin(axis=1)
