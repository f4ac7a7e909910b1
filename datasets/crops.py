"""Seeded close-ups for the reader: what it gets when a finder's outline is warped flat."""

from dataclasses import dataclass

import cv2
import numpy as np

from juse.datasets.art import Art
from juse.datasets.canvas import LIMB, Canvas, Finish
from juse.datasets.hands import Hand
from juse.datasets.optics import photograph, relight
from juse.datasets.scenes import pile
from juse.datasets.shapes import Image, Points, Rng, heading, log_uniform, pick, rectangle
from juse.datasets.surroundings import add_clutter, surface

SMALLEST_CARD = 36.0  # pixels across, in the camera's picture
TOUCHED = 0.015  # share of a card that fingers must cover for it to count as held
LEGIBLE = 0.4  # share of a card that must show for it to have a name


@dataclass(frozen=True)
class Crop:
    picture: Image
    name: str  # a card's name, "back", "joker" or "nothing"
    held: bool


def make_crop(rng: Rng, art: Art, size: tuple[int, int], margin: float) -> Crop:
    """A crop of `size`, where a true outline leaves `margin` of it free on each side."""
    canvas = Canvas(surface(rng, art, *size), Finish.random(rng))
    middle = (np.array(size) - 1) / 2
    width, height = np.array(size) * (1 - 2 * margin)
    error = log_uniform(rng, 0.008, 0.04) * width  # the finder's, on each corner
    centre = middle + rng.normal(0, error * 0.7, 2)
    angle = pick(rng, (0, np.pi)) + rng.normal(0, error / width)

    choice = rng.random()
    if choice < 0.12:
        name, mark = "nothing", _mistake(rng, art, canvas, middle, width)
    else:
        if choice < 0.18:
            name, picture = "back", art.back(rng)
        elif choice < 0.187 and art.jokers:
            name, picture = "joker", pick(rng, art.jokers)
        else:
            name, picture = art.face(rng)
        for place, slant in list(pile(rng, centre / width, angle))[-3:-1]:
            under = picture if name == "back" else art.face(rng)[1]
            canvas.lay_card(under, rectangle(place * width, width, height, slant))
        quad = rectangle(centre, width, height, angle) + rng.normal(0, error * 0.8, (4, 2))
        mark = canvas.lay_card(_worn(rng, picture), quad)
        if rng.random() < 0.05:  # a neighbour overlaps it a little
            beside = centre + heading(rng.uniform(0, 2 * np.pi)) * (width, height) * 1.15
            canvas.lay_card(art.face(rng)[1], rectangle(beside, width, height, rng.normal(0, 0.2)))

    card = canvas.uppermost == mark
    if rng.random() < 0.2:
        reach = rng.uniform(0, 2 * np.pi)
        fingertip = middle - heading(reach) * (width, height) * rng.uniform(-0.25, 0.75)
        Hand.random(rng).draw(canvas, fingertip + rng.normal(0, width / 7, 2), reach, width)
    under_fingers = np.count_nonzero(canvas.uppermost[card] == LIMB) / (width * height)
    if name != "nothing" and 1 - under_fingers < LEGIBLE:
        name = "nothing"
    return Crop(_filmed(rng, canvas.picture, width), name, bool(under_fingers > TOUCHED))


def _mistake(rng: Rng, art: Art, canvas: Canvas, middle: Points, width: float) -> int:
    """Paint what a finder may wrongly outline, and return the mark of its last card."""
    choice, height = rng.random(), width * 1.4
    if choice < 0.38:
        for _ in range(rng.integers(0, 4)):
            scale = width * log_uniform(rng, 0.3, 1.2)
            add_clutter(rng, art, canvas.picture, middle + rng.normal(0, width / 5, 2), scale)
        return LIMB
    if choice < 0.55:  # a card's outline taken a quarter turn out
        quads = [np.roll(rectangle(middle, width, height), pick(rng, (1, 3)), axis=0)]
    elif choice < 0.72:  # a pip or a part of a picture
        zoom = rng.uniform(1.9, 4.5)
        centre = middle + rng.uniform(-0.4, 0.4, 2) * (width, height) * (zoom - 0.6)
        quads = [rectangle(centre, width * zoom, height * zoom, rng.uniform(0, 2 * np.pi))]
    elif choice < 0.8:  # several small cards
        centres = middle + rng.normal(0, width / 3, (rng.integers(1, 5), 2))
        quads = [rectangle(at, width * 0.45, height * 0.45, rng.uniform(0, 3)) for at in centres]
    else:  # a covered card, or the gap between two
        aside = heading(rng.uniform(0, 2 * np.pi)) * (width, height) * rng.uniform(0.42, 0.65)
        centres = np.array([middle - aside * pick(rng, (0, 1)), middle + aside])
        quads = [rectangle(at, width, height, rng.normal(0, 0.2)) for at in centres]
    return [canvas.lay_card(art.face(rng)[1], quad) for quad in quads][-1]


def _worn(rng: Rng, picture: Image) -> Image:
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
    seen = min(card_width, log_uniform(rng, SMALLEST_CARD, 2 * card_width)) / card_width
    size = round(width * seen), round(height * seen * rng.uniform(0.85, 1))
    small = cv2.resize(relight(rng, picture), size, interpolation=cv2.INTER_AREA)
    return cv2.resize(photograph(rng, small, 0.35 + 0.8 * seen), (width, height))
