"""Seeded table scenes with their true labels, for the finder."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from juse.datasets.art import Art
from juse.datasets.canvas import Canvas, Finish
from juse.datasets.drawn_deck import strange_face
from juse.datasets.hands import Hand
from juse.datasets.optics import photograph, relight
from juse.datasets.shapes import (
    Image,
    Points,
    Rng,
    heading,
    log_uniform,
    pick,
    project,
    rectangle,
    turn,
)
from juse.datasets.surroundings import add_clutter, surface

CARD_WIDTHS = (25.0, 92.0)  # pixels: the finder is shown pictures scaled into this range
STEEPEST_VIEW = np.radians(62)
STRANGE_SHARE = 0.1  # of scenes: the finder must also outline decks that only a lesson can name
UNCOVERED = 0.86  # a card is on top if other cards leave this share of it bare
IN_VIEW = 0.45  # and it is to be found if hands and the picture's edge leave this share


@dataclass(frozen=True)
class TopCard:
    name: str  # a card's name, or "back"
    corners: Points
    in_view: float = 1.0  # the share of it that shows


@dataclass(frozen=True)
class Scene:
    picture: Image
    cards: tuple[TopCard, ...]
    hands: tuple[Points, ...]  # each the top left and bottom right of a box
    limbs: Image  # 255 where a hand or an arm is
    covered: tuple[str, ...] = ()  # the other cards of which anything shows


def make_scene(
    rng: Rng,
    art: Art,
    size: int = 256,
    card_widths: tuple[float, float] = CARD_WIDTHS,
    steepest: float = STEEPEST_VIEW,
    strange_share: float = STRANGE_SHARE,
) -> Scene:
    """A square view of piles, fans, loose cards, clutter and hands."""
    card_width = log_uniform(rng, *card_widths)
    canvas = Canvas(surface(rng, art, size, size), Finish.random(rng))
    for _ in range(pick(rng, (0, 0, 1, 2, 4))):
        add_clutter(rng, art, canvas.picture, rng.uniform(0, size, 2), card_width)
    if rng.random() < 0.05:  # a close-up, whose pips and frames must not pass for cards
        giant = card_widths[1] * rng.uniform(2, 4)
        quad = rectangle(rng.uniform(0, size, 2), giant, giant * 1.4, rng.uniform(0, np.pi))
        name, picture = art.face(rng)
        canvas.lay_card(picture, quad)
        picture = photograph(rng, relight(rng, canvas.picture), 1.1)
        return Scene(picture, (), (), canvas.limbs, (name,))

    view, back = _view(rng, size, card_width, steepest), art.back(rng)
    length, unevenness = rng.uniform(1.35, 1.6), rng.uniform(0, 0.05)
    is_strange = rng.random() < strange_share
    laid: list[tuple[TopCard, int, int]] = []

    def lay(face_up: bool, quad: Points, lift: float = 0.0) -> None:
        name, picture = art.face(rng) if face_up else ("back", back)
        if face_up and is_strange:
            name, picture = "joker", strange_face(rng)
        mark = canvas.lay_card(picture, quad, lift, 1 - unevenness * rng.random())
        laid.append((TopCard(name, quad), mark, canvas.showing(mark)))

    for centre, angle in _places(rng, size / card_width):
        face_up = bool(rng.random() < 0.74)
        for place, slant in pile(rng, centre, angle):
            stretch = (
                1.25 if rng.random() < (0.4 if is_strange else 0.05) else 1
            )  # the long, narrow Italian patterns
            quad = rectangle(place, 1 / stretch, length, slant) + rng.normal(0, 0.006, (4, 2))
            lay(face_up, project(quad, view))

    reaches = []
    for _ in range(pick(rng, (0, 0, 0, 1, 1, 2))):
        near = pick(rng, laid)[0].corners.mean(axis=0) + rng.normal(0, card_width * 0.6, 2)
        fingertip, angle = np.clip(near, 0, size), rng.uniform(0, 2 * np.pi)
        if rng.random() < 0.35:  # carrying a card
            held = fingertip + heading(angle) * card_width * rng.uniform(0.1, 0.5)
            width = card_width * rng.uniform(0.75, 1.15)
            quad = rectangle(held, width, card_width * 1.5, rng.uniform(0, np.pi))
            lay(bool(rng.random() < 0.6), quad, rng.uniform(0.05, 0.3))
        reaches.append((fingertip, angle))
    on_top = [entry for entry in laid if canvas.showing(entry[1]) >= UNCOVERED * entry[2]]
    hands = [Hand.random(rng).draw(canvas, *reach, card_width) for reach in reaches]

    in_view = {
        mark: canvas.showing(mark) / cv2.contourArea(card.corners.astype(np.float32))
        for card, mark, _ in laid
    }
    found = {mark: card for card, mark, _ in on_top if in_view[mark] >= IN_VIEW}
    cards = tuple(replace(card, in_view=in_view[mark]) for mark, card in found.items())
    covered = tuple(card.name for card, mark, _ in laid if in_view[mark] and mark not in found)
    boxes = [np.array([hand.min(axis=0), hand.max(axis=0)]).clip(0, size) for hand in hands]
    boxes = [box for box in boxes if (box[1] - box[0]).min() > card_width * 0.6]
    picture = photograph(rng, relight(rng, canvas.picture), 1.1)
    return Scene(picture, cards, tuple(boxes), canvas.limbs, covered)


def pile(rng: Rng, centre: Points, angle: float) -> Iterator[tuple[Points, float]]:
    """The centre and angle of each card in a pile or fan, bottom first, in card widths."""
    choice = rng.random()
    if choice < 0.54:
        untidiness = log_uniform(rng, 0.015, 0.1) if choice < 0.2 else rng.uniform(0.08, 0.22)
        middle, twist = centre + rng.normal(0, untidiness * 0.7, 2), rng.uniform(0.2, 1.6)
        for _ in range(rng.integers(1, 5)):
            yield middle + rng.normal(0, untidiness, 2), angle + rng.normal(0, untidiness * twist)
    elif choice < 0.7:
        stride = turn(rng.uniform((0.15, -0.55), (0.7, 0.55)) * (pick(rng, (1, -1)), 1), angle)
        splay = pick(rng, (0, rng.normal(0, 0.2)))
        for depth in range(rng.integers(1, 4), 0, -1):
            yield centre - stride * depth, angle - splay * depth + rng.normal(0, 0.05)
    yield centre, angle


def _places(rng: Rng, span: float) -> list[tuple[Points, float]]:
    """Where piles lie, scattered or in close rows, on a table `span` card widths across."""
    count = int(rng.integers(1, 3 + min(10, int(span**2 / 7))))
    if rng.random() < 0.22:
        angle, pitch = rng.uniform(0, 2 * np.pi), np.array([1, 1.5]) + rng.uniform(0.03, 0.5, 2)
        grid = np.array([[number % 3 - 1, number // 3 - 1] for number in range(count)]) * pitch
        rows = turn(grid + rng.uniform(-0.5, 0.5, 2), angle)
        return [(centre, angle + rng.normal(0, 0.04)) for centre in rows]
    centres: list[Points] = []
    for centre in rng.uniform(-0.46, 0.46, (4 * count, 2)) * span:
        if len(centres) < count and all(np.linalg.norm(centre - other) > 1.5 for other in centres):
            centres.append(centre)
    return [(centre, rng.uniform(0, 2 * np.pi)) for centre in centres]


def _view(rng: Rng, size: int, card_width: float, steepest: float) -> Points:
    """The homography from the table, in card widths, to a camera that may be slanted."""
    slant = rng.uniform(0, steepest) if rng.random() < 0.55 else 0.0
    distance = size / card_width * rng.uniform(1.1, 3) + 2
    tilt = np.array([[1, 0, 0], [0, np.cos(slant), 0], [0, -np.sin(slant) / distance, 1]])
    cos, sin = heading(rng.uniform(0, 2 * np.pi)) * card_width
    view: Points = np.array([[cos, -sin, size / 2], [sin, cos, size / 2], [0, 0, 1]]) @ tilt
    return view
