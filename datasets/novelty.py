"""A deck unlike any that the models were trained on, after Javanese ceki cards."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from juse.datasets.shapes import Colour, Image, Rng, ellipse, fill, pick, rectangle, stroke, vary

WIDTH, HEIGHT = 224, 392  # pixels: narrower than a bridge card
MARK = 0.12  # card widths across: all that tells the cards of one family apart
FAMILY_SIZES = (1, 1, 1, 2, 3)  # so over half of the cards have a near twin
_BANDS = 5


def novelty_deck(seed: int, names: Sequence[str]) -> dict[str, Image]:
    """A face for each name, and a `back`: ink patterns with no index, rank or suit.

    The cards of a family share one drawing. One has no mark, and the others a dot or a cross.
    """
    rng = np.random.default_rng([seed, 2])
    paper, ink = vary(rng, (222, 238, 244), 8), vary(rng, (30, 26, 26), 10)
    faces: list[Image] = []
    while len(faces) < len(names):
        drawing = _drawing(rng, paper, ink)
        spot = rng.uniform(0.28, 0.72, 2) * (WIDTH, HEIGHT)
        radius = MARK * WIDTH / 2
        fill(drawing, ellipse(spot, 1.7 * radius), paper)
        dotted, crossed = drawing.copy(), drawing.copy()
        fill(dotted, ellipse(spot, radius), (40, 40, 190))
        for angle in (np.pi / 4, -np.pi / 4):
            fill(crossed, rectangle(spot, 2.4 * radius, 0.7 * radius, angle), ink)
        faces += [drawing, crossed, dotted][: pick(rng, FAMILY_SIZES)]
    deck = {name: faces[at] for name, at in zip(names, rng.permutation(len(names)), strict=True)}
    return deck | {"back": np.full((HEIGHT, WIDTH, 3), vary(rng, (50, 170, 225), 20), np.uint8)}


def _drawing(rng: Rng, paper: Colour, ink: Colour) -> Image:
    """Bands of ornament in a frame, with the right half a mirror of the left."""
    card = np.full((HEIGHT, WIDTH, 3), paper, np.uint8)
    left, top = 0.12 * WIDTH, 0.07 * HEIGHT
    shares = np.cumsum([0, *rng.uniform(1, 2.2, _BANDS)])
    edges = top + shares / shares[-1] * (HEIGHT - 2 * top)
    for upper, lower in pairwise(edges):
        band = card[round(upper) : round(lower), round(left) : WIDTH // 2]
        colours = (paper, ink) if rng.random() < 0.75 else (ink, paper)
        band[:] = colours[0]
        pick(rng, (_hatch, _rings, _meander, _lozenges))(rng, band, colours[1])
        stroke(card, np.array([[left, lower], [WIDTH / 2, lower]]), ink, 3)
    card[:, WIDTH // 2 :] = cv2.flip(card[:, : WIDTH // 2], 1)
    frame = rectangle(np.array([WIDTH, HEIGHT]) / 2, WIDTH - 2 * left, HEIGHT - 2 * top)
    stroke(card, frame, ink, 4, closed=True)
    return card


def _hatch(rng: Rng, band: Image, ink: Colour) -> None:
    height, width = band.shape[:2]
    lean = rng.uniform(-1, 1) * height
    for x in np.arange(-height, width + height, rng.uniform(16, 34)):
        stroke(band, np.array([[x, 0], [x + lean, height]]), ink, 5)


def _rings(rng: Rng, band: Image, ink: Colour) -> None:
    centre = rng.uniform(0.2, 1, 2) * band.shape[1::-1]
    for radius in np.arange(8, rng.uniform(25, 70), rng.uniform(12, 20)):
        stroke(band, ellipse(centre, radius), ink, 5, closed=True)


def _meander(rng: Rng, band: Image, ink: Colour) -> None:
    turns = rng.uniform(0.1, 1, (6, 2)) * band.shape[1::-1]
    xs, ys = np.repeat(turns, 2, axis=0).T
    stroke(band, np.c_[xs[1:], ys[:-1]], ink, rng.uniform(4, 8))


def _lozenges(rng: Rng, band: Image, ink: Colour) -> None:
    for centre in rng.uniform(0.1, 1, (rng.integers(2, 6), 2)) * band.shape[1::-1]:
        side = rng.uniform(10, 26)
        fill(band, rectangle(centre, side, side, np.pi / 4), ink)
