"""Seeded close-ups for the reader: what it gets when a finder's outline is warped flat."""

from dataclasses import dataclass

import cv2
import numpy as np

from juse.datasets.art import Art
from juse.datasets.canvas import LIMB, Canvas, Finish
from juse.datasets.drawn_deck import strange_face
from juse.datasets.lookalikes import lookalike
from juse.datasets.optics import photograph, relight
from juse.datasets.printed_tables import printed_table
from juse.datasets.scenes import UNCOVERED, pile
from juse.datasets.shapes import (
    Image,
    Points,
    Rng,
    heading,
    homography,
    log_uniform,
    pick,
    project,
    rectangle,
)
from juse.datasets.surroundings import add_clutter, surface
from juse.datasets.wear import worn

SMALLEST_CARD = 36.0  # pixels across, in the camera's picture
TOUCHED = 0.015  # share of a card that fingers must cover for it to count as held
LEGIBLE = 0.6  # share of a card that must show for it to have a name, if no index does
GLIMPSED = 0.25  # share that must show for it to be a card at all


@dataclass(frozen=True)
class Crop:
    picture: Image
    name: str  # a card's name, "face" if it cannot be told, "back", "joker" or "nothing"
    held: bool | None = None
    covered: bool | None = None  # by another card
    corners: Points | None = None  # how far each true corner is from the outline's, in card widths


def make_crop(rng: Rng, art: Art, size: tuple[int, int], margin: float) -> Crop:
    """A crop of `size`, where a true outline leaves `margin` of it free on each side."""
    canvas = Canvas(surface(rng, art, *size), Finish.random(rng))
    middle = (np.array(size) - 1) / 2
    width, height = np.array(size) * (1 - 2 * margin)
    choice = rng.random()
    if choice < 0.16:
        _mistake(rng, art, canvas, middle, width)
        _reach_in(rng, art, canvas, middle, width)
        return Crop(_filmed(rng, canvas.picture, width), "nothing")
    if choice < 0.26:
        name, picture = "back", art.back(rng)
    elif choice < 0.267 and art.jokers:
        name, picture = "joker", pick(rng, art.jokers)
    elif choice < 0.28:
        name, picture = "joker", strange_face(rng)
    else:
        name, picture = art.face(rng)

    if rng.random() < 0.1:  # in a printed box
        field = width * rng.uniform(0.95, 1.2), height * rng.uniform(0.95, 1.2)
        canvas.picture[:] = printed_table(rng, art, size, field)
    outline = rectangle(middle, width, height)
    beneath = list(pile(rng, np.zeros(2), 0))[-4:-1]
    found = outline - middle
    if beneath and rng.random() < 0.2:  # The outline takes in some of the cards beneath.
        spread = np.array([(0, 0), *(place for place, _ in beneath)]).clip(-0.35, 0.35)
        low, high = np.array([spread.min(axis=0), spread.max(axis=0)]) * rng.uniform(0.4, 1)
        found = (found - (low + high) / 2 * width) / (1 + (high - low) / (1, height / width))
    quad = middle + _misplaced(rng, found, width)
    placing = homography(rectangle(np.zeros(2), 1, height / width), quad)

    def lay(picture: Image, centre: Points, angle: float) -> int:
        card = rectangle(centre, 1, height / width, angle + pick(rng, (0, np.pi)))
        return canvas.lay_card(picture, project(card, placing))

    other = art.face(rng)[1] if beneath and name != "back" else picture
    for place, slant in beneath:
        lay(other, place, slant)
    mark = lay(worn(rng, _reprinted(rng, picture)), np.zeros(2), 0)
    card = canvas.uppermost == mark
    choice = rng.random()
    if choice < 0.21:  # the next card of a fan or an untidy pile, or else a close neighbour
        away = rng.uniform(0.3, 0.85) if choice < 0.17 else rng.uniform(1.0, 1.2)
        beside = heading(rng.uniform(0, 2 * np.pi)) * (1, height / width) * away
        lay(art.face(rng)[1], beside, rng.normal(0, 0.2))
    under_cards = float(np.mean(canvas.uppermost[card] != mark))
    _reach_in(rng, art, canvas, middle, width)
    under_fingers = float(np.mean(canvas.uppermost[card] == LIMB))

    indices = project(np.array([[0.42, 0.52], [-0.42, -0.52]]), placing).round().astype(int)
    shows_index = any(
        canvas.uppermost[y, x] == mark for x, y in indices.clip(0, middle * 2 - 1).astype(int)
    )
    bare = float(np.mean(canvas.uppermost[card] == mark))
    if bare < GLIMPSED:
        name = "nothing"
    elif bare < LEGIBLE and not shows_index and name != "back":
        name = "face"
    return Crop(
        _filmed(rng, canvas.picture, width),
        name,
        under_fingers > TOUCHED,
        under_cards > 1 - UNCOVERED,
        None if name == "nothing" else (quad - outline) / width,
    )


def _misplaced(rng: Rng, corners: Points, width: float) -> Points:
    """Where a card really lies, given the finder's outline. It errs most on slanted views."""
    error = rng.uniform(0.035, 0.09) if rng.random() < 0.15 else log_uniform(rng, 0.006, 0.035)
    skewed = corners @ (np.eye(2) + rng.normal(0, error * 1.3, (2, 2)))
    slips = rng.normal(0, error * 0.7, (4, 2)) + rng.normal(0, error * 0.6, 2)
    placed: Points = skewed + slips * width
    return placed


def _reach_in(rng: Rng, art: Art, canvas: Canvas, middle: Points, width: float) -> None:
    """Now and then, put a hand over some of the crop."""
    if rng.random() < 0.23:
        reach = rng.uniform(0, 2 * np.pi)
        fingertip = middle - heading(reach) * (width, width * 1.4) * rng.uniform(-0.25, 0.75)
        art.hand(rng).draw(canvas, fingertip + rng.normal(0, width / 7, 2), reach, width)


def _mistake(rng: Rng, art: Art, canvas: Canvas, middle: Points, width: float) -> None:
    """Paint what a finder may wrongly outline."""
    choice, height = rng.random(), width * 1.4
    if choice < 0.25:
        field = width * rng.uniform(0.85, 1.1), height * rng.uniform(0.85, 1.1)
        size = canvas.width, canvas.height
        if rng.random() < 0.3:
            table = np.rot90(printed_table(rng, art, size[::-1], field[::-1]))
        else:
            table = printed_table(rng, art, size, field)
        canvas.picture[:] = table
        return
    if choice < 0.37:
        quad = rectangle(np.zeros(2), width, height)
        canvas.lay_card(lookalike(rng, art), middle + _misplaced(rng, quad, width))
        return
    if choice < 0.47:  # the back of a hand, or a sleeve
        reach, scale = rng.uniform(0, 2 * np.pi), width * rng.uniform(0.5, 1.1)
        art.hand(rng).draw(
            canvas, middle + heading(reach) * scale * rng.uniform(0.7, 6), reach, scale
        )
        return
    if choice < 0.69:
        for _ in range(rng.integers(0, 4)):
            scale = width * log_uniform(rng, 0.3, 1.2)
            add_clutter(rng, art, canvas.picture, middle + rng.normal(0, width / 5, 2), scale)
        return
    if choice < 0.76:  # a card's outline taken a quarter turn out
        quads = [np.roll(rectangle(middle, width, height), pick(rng, (1, 3)), axis=0)]
    elif choice < 0.84:  # a pip or a part of a picture
        zoom = rng.uniform(1.9, 4.5)
        centre = middle + rng.uniform(-0.4, 0.4, 2) * (width, height) * (zoom - 0.6)
        quads = [rectangle(centre, width * zoom, height * zoom, rng.uniform(0, 2 * np.pi))]
    elif choice < 0.88:  # several small cards
        centres = middle + rng.normal(0, width / 3, (rng.integers(1, 5), 2))
        quads = [rectangle(at, width * 0.45, height * 0.45, rng.uniform(0, 3)) for at in centres]
    else:  # an outline that straddles two cards
        aside = heading(rng.uniform(0, 2 * np.pi)) * (width, height) * rng.uniform(0.33, 0.65)
        centres = np.array([middle - aside, middle + aside])
        quads = [rectangle(at, width, height, rng.normal(0, 0.2)) for at in centres]
    for quad in quads:
        canvas.lay_card(art.face(rng)[1], quad)


def _reprinted(rng: Rng, picture: Image) -> Image:
    """The card as printed with another margin, with thinner or thicker ink, or bent."""
    height, width = picture.shape[:2]
    if rng.random() < 0.3:
        side, end = (int(border) for border in rng.integers(0, 9, 2))
        picture = cv2.copyMakeBorder(picture, end, end, side, side, cv2.BORDER_REPLICATE)
        height, width = picture.shape[:2]
    if rng.random() < 0.2:
        picture = pick(rng, (cv2.erode, cv2.dilate))(picture, np.ones((2, 2), np.uint8))
    if rng.random() < 0.2:
        x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
        bow_x, bow_y = (float(bow) for bow in rng.normal(0, 4, 2))
        bent = x + bow_x * np.sin(y * (np.pi / height)), y + bow_y * np.sin(x * (np.pi / width))
        picture = cv2.remap(picture, *bent, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return picture


def _filmed(rng: Rng, picture: Image, card_width: float) -> Image:
    """Pass the crop through a camera that may see the card with fewer pixels, or at a slant."""
    height, width = picture.shape[:2]
    seen = min(card_width, log_uniform(rng, SMALLEST_CARD, 2.4 * card_width)) / card_width
    squeeze = rng.permutation([1, rng.uniform(0.55, 1) if rng.random() < 0.3 else 1])
    size = round(width * seen * squeeze[0]), round(height * seen * squeeze[1])
    small = cv2.resize(relight(rng, picture), size, interpolation=cv2.INTER_AREA)
    return cv2.resize(photograph(rng, small, 0.35 + 0.8 * seen), (width, height))
