"""Seeded pictures of one deck: laid out to be learned, and then in play."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from juse.datasets.art import Art
from juse.datasets.canvas import Canvas, Finish
from juse.datasets.hands import DrawnHand
from juse.datasets.optics import add_noise, photograph, relight
from juse.datasets.scenes import TopCard, pile
from juse.datasets.shapes import Image, Points, Rng, heading, pick, project, rectangle, smooth_noise
from juse.datasets.surroundings import add_clutter

Faces = Mapping[str, Image]
"""Each card's picture by its name, and the `back`."""

PILES_ACROSS = 3
PILE_PITCH = 2.1  # card lengths between the middles of piles, so that a fan covers no other's top


def lesson_photo(
    rng: Rng,
    faces: Faces,
    rows: Sequence[Sequence[str | None]],
    cloth: Image,
    card_width: float = 110.0,
    angle: float = 0.0,
    slant: float = 0.0,
) -> Image:
    """Rows of cards as a hand lays them, in fair light. `None` leaves a gap."""
    length = _length(faces)
    pitch = np.array([1.2, length + 0.25])
    middle = (np.array([max(map(len, rows)), len(rows)]) - 1) / 2
    canvas, view = _table(rng, cloth, (middle + 0.9) * pitch, card_width, angle, slant)
    for down, row in enumerate(rows):
        for across, name in enumerate(row):
            centre = ((across, down) - middle) * pitch + rng.normal(0, 0.035, 2)
            quad = rectangle(centre, 1, length, pick(rng, (0, np.pi)) + rng.normal(0, 0.03))
            if name:
                canvas.lay_card(faces[name], project(quad, view))
    light = 1 + 0.15 * smooth_noise(rng, canvas.width, canvas.height, 3)
    tint = rng.uniform(0.72, 0.95, 3)
    lit = cv2.multiply(canvas.picture, cv2.merge([light * float(t) for t in tint]), dtype=cv2.CV_8U)
    return add_noise(rng, cv2.GaussianBlur(lit, (0, 0), 0.7), 3)


def table_photo(
    rng: Rng,
    faces: Faces,
    tops: Sequence[str],
    cloth: Image,
    card_width: float = 80.0,
    slant: float = 0.0,
    *,
    piles: bool = False,
    fingers: bool = False,
) -> tuple[Image, list[TopCard]]:
    """Cards at any angle among clutter, in the light and through the cameras of training."""
    length, names = _length(faces), [name for name in faces if name != "back"]
    pitch = length * (PILE_PITCH if piles or fingers else 1.4)
    places = np.array([divmod(number, PILES_ACROSS)[::-1] for number in range(len(tops))])
    middle = places.max(axis=0) / 2
    canvas, view = _table(rng, cloth, (middle + 0.5) * pitch, card_width, 0.0, slant)
    for centre in rng.uniform(0, canvas.picture.shape[1::-1], (2, 2)):
        add_clutter(rng, Art(), canvas.picture, centre, card_width)
    cards = []
    for name, centre in zip(tops, (places - middle) * pitch, strict=True):
        angle = rng.uniform(0, 2 * np.pi)
        *under, top = pile(rng, centre, angle) if piles else [(centre, angle)]
        for place, turned in under:
            covered = faces[name if name == "back" else pick(rng, names)]
            canvas.lay_card(covered, project(rectangle(place, 1, length, turned), view))
        quad = rectangle(top[0], 1, length, top[1]) + rng.normal(0, 0.006, (4, 2))
        cards.append(TopCard(name, project(quad, view)))
    for card in cards:
        canvas.lay_card(faces[card.name], card.corners)
    for card in cards if fingers else ():
        middle = card.corners.mean(axis=0)
        across, down = middle - np.array([canvas.width, canvas.height]) / 2
        reach = np.arctan2(-down, -across) + rng.normal(0, 0.4)  # From the nearest edge.
        fingertip = middle - heading(reach) * card_width * rng.uniform(0, 0.5)
        DrawnHand.random(rng).draw(canvas, fingertip, reach, card_width)
    return photograph(rng, relight(rng, canvas.picture), 1.1), cards


def _length(faces: Faces) -> float:
    height, width = next(iter(faces.values())).shape[:2]
    return float(height / width)


def _table(
    rng: Rng, cloth: Image, reach: Points, card_width: float, angle: float, slant: float
) -> tuple[Canvas, Points]:
    """A canvas that shows `reach` card widths each way, and the view of the table onto it."""
    distance = 3 * reach.max() + 4
    tilt = np.array([[1, 0, 0], [0, np.cos(slant), 0], [0, -np.sin(slant) / distance, 1]])
    cos, sin = heading(angle) * card_width
    view = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]) @ tilt
    seen = project(rectangle(np.zeros(2), *2 * reach), view)
    view[:2] -= np.outer(seen.min(axis=0), view[2])
    width, height = np.ptp(seen, axis=0).astype(int).tolist()
    more_rows, more_columns = max(0, height - cloth.shape[0]), max(0, width - cloth.shape[1])
    spread = cv2.copyMakeBorder(cloth, 0, more_rows, 0, more_columns, cv2.BORDER_REFLECT)
    return Canvas(spread[:height, :width], Finish.random(rng)), view
