"""Seeded table scenes with their true labels, for the finder."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from juse.datasets.art import Art
from juse.datasets.canvas import TABLE, Canvas, Finish
from juse.datasets.drawn_deck import strange_face
from juse.datasets.lookalikes import lookalike
from juse.datasets.optics import photograph, relight
from juse.datasets.printed_tables import printed_table
from juse.datasets.shapes import (
    Image,
    Points,
    Rng,
    heading,
    log_uniform,
    outline,
    pick,
    project,
    rectangle,
    turn,
)
from juse.datasets.surroundings import add_clutter, surface
from juse.datasets.wear import worn

CARD_WIDTHS = (25.0, 92.0)  # pixels: the finder is shown pictures scaled into this range
STEEPEST_VIEW = np.radians(62)
STRANGE_SHARE = 0.1  # of scenes: the finder must also outline decks that only a lesson can name
UNCOVERED = 0.86  # a card is on top if other cards leave this share of it bare
IN_VIEW = 0.45  # and it is to be found if hands and the picture's edge leave this share
HAND_IN_VIEW = 0.22  # share of a hand's outline that must be in the picture: the fingers will do
PRINTED_SHARE = 0.3  # of tables
CARDLESS_SHARE = 0.14  # of scenes
ARM_LENGTH = 3.0  # card widths from the fingertips to the point that marks which way an arm goes


@dataclass(frozen=True)
class TopCard:
    name: str  # a card's name, or "back"
    corners: Points
    in_view: float = 1.0  # the share of it that shows


@dataclass(frozen=True)
class SeenHand:
    box: Points  # its top left and bottom right
    arm: Points | None = None  # the fingertips, and a point up the arm


@dataclass(frozen=True)
class LabelledScene:
    picture: Image
    cards: tuple[TopCard, ...]
    hands: tuple[SeenHand, ...]
    limbs: Image  # 255 where a hand or an arm is
    covered: tuple[str, ...] = ()  # the other cards of which anything shows


def make_scene(
    rng: Rng,
    art: Art,
    size: int = 256,
    card_widths: tuple[float, float] = CARD_WIDTHS,
    steepest: float = STEEPEST_VIEW,
    strange_share: float = STRANGE_SHARE,
    cardless_share: float = CARDLESS_SHARE,
) -> LabelledScene:
    """A square view of piles, fans, loose cards, clutter and hands."""
    card_width = log_uniform(rng, *card_widths)
    view = _view(rng, size, card_width, steepest)
    canvas = _laid_table(rng, art, size, view, card_width)
    if rng.random() < 0.04:  # a close-up, whose pips and frames must not pass for cards
        giant = card_widths[1] * rng.uniform(2, 4)
        quad = rectangle(rng.uniform(0, size, 2), giant, giant * 1.4, rng.uniform(0, np.pi))
        name, picture = art.face(rng)
        canvas.lay_card(picture, quad)
        picture = photograph(rng, relight(rng, canvas.picture), 1.1)
        return LabelledScene(picture, (), (), canvas.limbs, (name,))

    back = art.back(rng)
    length, unevenness = rng.uniform(1.35, 1.6), rng.uniform(0, 0.05)
    is_strange = rng.random() < strange_share
    laid: list[tuple[TopCard, int]] = []

    def lay(face_up: bool, quad: Points, lift: float = 0.0) -> None:
        name, picture = art.face(rng) if face_up else ("back", back)
        if face_up and is_strange:
            name, picture = "joker", strange_face(rng)
        mark = canvas.lay_card(worn(rng, picture), quad, lift, 1 - unevenness * rng.random())
        laid.append((TopCard(name, quad), mark))

    is_cardless = rng.random() < cardless_share
    for centre, angle in () if is_cardless else _places(rng, size / card_width):
        face_up = bool(rng.random() < 0.74)
        for place, slant in pile(rng, centre, angle):
            stretch = (
                1.25 if rng.random() < (0.4 if is_strange else 0.05) else 1
            )  # the long, narrow Italian patterns
            quad = rectangle(place, 1 / stretch, length, slant) + rng.normal(0, 0.006, (4, 2))
            lay(face_up, project(quad, view))

    reaches, hands = [], []
    for _ in range(pick(rng, (0, 0, 1, 1, 1, 2, 3))):
        fingertip, angle = rng.uniform(-0.1, 1.1, 2) * size, rng.uniform(0, 2 * np.pi)
        if laid and rng.random() < 0.7:
            fingertip = pick(rng, laid)[0].corners.mean(axis=0) + rng.normal(0, card_width * 0.6, 2)
        elif rng.random() < 0.2:  # reaching across, so that little but the arm shows
            fingertip += heading(angle) * card_width * 3
        reach = fingertip, angle, card_width
        is_carrying = not is_cardless and rng.random() < 0.35
        if is_carrying and rng.random() < 0.35:  # The cards lie on the fingers.
            hands.append(_reach_in(rng, art, canvas, *reach))
            fingertip = fingertip - heading(angle) * card_width * rng.uniform(0.2, 0.9)
        else:
            reaches.append(reach)
        if is_carrying:
            held = fingertip + heading(angle) * card_width * rng.uniform(-0.2, 0.5)
            width, slant = card_width * rng.uniform(0.7, 1.15), rng.uniform(0, np.pi)
            face_up, lift = bool(rng.random() < 0.6), rng.uniform(0.05, 0.3)
            for fanned in range(pick(rng, (1, 1, 1, 4))):
                place = held + heading(slant) * fanned * width * 0.22
                lay(face_up, rectangle(place, width, card_width * 1.5, slant + fanned * 0.17), lift)
    on_top = [entry for entry in laid if _is_on_top(canvas, entry[0].corners, entry[1])]
    hands += [_reach_in(rng, art, canvas, *reach) for reach in reaches]

    in_view = {
        mark: canvas.showing(mark) / cv2.contourArea(card.corners.astype(np.float32))
        for card, mark in laid
    }
    found = {mark: card for card, mark in on_top if in_view[mark] >= IN_VIEW}
    cards = tuple(replace(card, in_view=in_view[mark]) for mark, card in found.items())
    covered = tuple(card.name for card, mark in laid if in_view[mark] and mark not in found)
    picture = photograph(rng, relight(rng, canvas.picture), 1.1)
    return LabelledScene(picture, cards, tuple(filter(None, hands)), canvas.limbs, covered)


def _laid_table(rng: Rng, art: Art, size: int, view: Points, card_width: float) -> Canvas:
    """The table with everything on it but the cards."""
    if rng.random() < PRINTED_SHARE:
        field = card_width * rng.uniform(0.7, 1.35) * np.array([1, pick(rng, (1, 1.4, 1.4, 1.6))])
        side = round(size * 1.3)
        x, y = -side / 2 / card_width + rng.uniform(-1, 1, 2)
        placing = view @ np.array([[1 / card_width, 0, x], [0, 1 / card_width, y], [0, 0, 1]])
        flat = printed_table(rng, art, (side, side), tuple(field))
        table = cv2.warpPerspective(flat, placing, (size, size), borderMode=cv2.BORDER_REFLECT)
    else:
        table = surface(rng, art, size, size)
    canvas = Canvas(table, Finish.random(rng))
    for _ in range(pick(rng, (0, 0, 1, 2, 4))):
        centre = rng.uniform(0, size, 2)
        if rng.random() < 0.3:
            width, angle = card_width * log_uniform(rng, 0.8, 2.2), rng.uniform(0, 2 * np.pi)
            quad = rectangle(centre, width, width * rng.uniform(1.1, 2.2), angle)
            canvas.lay_card(lookalike(rng, art), quad)
        else:
            add_clutter(rng, art, canvas.picture, centre, card_width)
    canvas.uppermost[:] = TABLE
    return canvas


def _is_on_top(canvas: Canvas, corners: Points, mark: int) -> bool:
    card = np.zeros_like(canvas.uppermost)
    cv2.fillConvexPoly(card, corners.round().astype(np.int32), (1,))
    over = canvas.uppermost[card > 0]
    return bool(over.size and np.mean(over > mark) <= 1 - UNCOVERED)


def _reach_in(
    rng: Rng, art: Art, canvas: Canvas, fingertip: Points, angle: float, card_width: float
) -> SeenHand | None:
    """Draw a hand, and give its label if enough of it is in the picture."""
    points = art.hand(rng).draw(canvas, fingertip, angle, card_width)
    hand = cv2.convexHull(points.astype(np.float32))
    frame = outline(canvas.width, canvas.height).astype(np.float32)
    area, seen = cv2.intersectConvexConvex(hand, frame)
    if area < HAND_IN_VIEW * cv2.contourArea(hand):
        return None
    arm = np.array([fingertip, fingertip - heading(angle) * card_width * ARM_LENGTH])
    return SeenHand(np.array([seen[:, 0].min(axis=0), seen[:, 0].max(axis=0)]), arm)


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
