"""Table tops, and the things on them that are not cards."""

import cv2
import numpy as np

from juse.datasets.art import Art
from juse.datasets.drawn_deck import MAKERS_WORDS, SUITS
from juse.datasets.glyphs import lettering, stamp, suit_sign
from juse.datasets.shapes import (
    Colour,
    Image,
    Points,
    Rng,
    any_colour,
    ellipse,
    fill,
    heading,
    log_uniform,
    pick,
    rectangle,
    smooth_noise,
    stroke,
    vary,
)
from juse.datasets.textures import patterned, view_of, wood

CLOTHS: tuple[Colour, ...] = ((50, 90, 30), (40, 25, 150), (22, 22, 22), (228, 232, 232))


def surface(rng: Rng, art: Art, width: int, height: int) -> Image:
    """A photographed surface or room, or a cloth, plain or patterned."""
    choice = rng.random()
    if art.rooms and choice < 0.22:
        return view_of(rng, pick(rng, art.rooms), width, height)
    if art.surfaces and choice < 0.62:
        view = view_of(rng, pick(rng, art.surfaces), width, height)
        return np.ascontiguousarray(view[..., rng.permutation(3)]) if choice < 0.36 else view
    if rng.random() < 0.2:
        return wood(rng, width, height)
    colour = vary(rng, pick(rng, CLOTHS), 18) if rng.random() < 0.6 else any_colour(rng)
    cloth = np.full((height, width, 3), colour, np.uint8)
    if rng.random() < 0.4:
        cloth = patterned(rng, cloth)
    folds = 1 + rng.uniform(0, 0.15) * smooth_noise(rng, width, height, int(rng.integers(3, 30)))
    return cv2.multiply(cloth, cv2.merge([folds] * 3), dtype=cv2.CV_8U)


def add_clutter(rng: Rng, art: Art, picture: Image, centre: Points, card_width: float) -> None:
    """Put one thing that is no card on the table."""
    choice = rng.random()
    if art.things and rng.random() < 0.4:
        art.add_thing(rng, picture, centre, card_width * log_uniform(rng, 0.7, 4))
    elif choice < 0.3:
        _round_thing(rng, picture, centre, card_width * rng.uniform(0.25, 0.8))
    elif choice < 0.6:
        _flat_thing(rng, picture, centre, card_width)
    elif choice < 0.92:
        _print(rng, art, picture, centre, card_width)
    else:
        size = card_width * rng.uniform(0.3, 1.4)
        sign = suit_sign(pick(rng, SUITS), rng)
        stamp(picture, sign, (centre[0], centre[1]), (size, size), pick(rng, CLOTHS))


def _round_thing(rng: Rng, picture: Image, centre: Points, radius: float) -> None:
    """A chip, a mug or a saucer."""
    white = vary(rng, (235, 235, 235), 15)
    body, trim = (any_colour(rng), white)[:: pick(rng, (1, -1))]
    fill(picture, ellipse(centre, radius), body)
    for angle in np.linspace(0, 2 * np.pi, pick(rng, (0, 1, 6, 8)), endpoint=False):
        fill(
            picture,
            rectangle(centre + heading(angle) * radius * 0.85, radius / 3, radius / 3, angle),
            trim,
        )
    fill(picture, ellipse(centre, radius * rng.uniform(0.4, 0.85)), pick(rng, (trim, CLOTHS[2])))


def _flat_thing(rng: Rng, picture: Image, centre: Points, card_width: float) -> None:
    """A phone, a napkin, a keyboard or a score sheet."""
    width, angle = card_width * rng.uniform(1.1, 3.5), rng.uniform(0, np.pi)
    height = width * pick(rng, (1.0, 1.4, 2.1, 4.0))
    colour = pick(rng, (any_colour(rng), vary(rng, CLOTHS[2], 12), vary(rng, CLOTHS[3], 15)))
    quad = rectangle(centre, width, height, angle)
    fill(picture, quad, colour)
    ink = pick(rng, (any_colour(rng), CLOTHS[2]))
    for down in np.linspace(0.1, 0.9, pick(rng, (0, 0, 5, 12))):
        start = quad[0] + (quad[3] - quad[0]) * down
        scrawl = start + (quad[1] - quad[0]) * np.linspace(0.1, rng.uniform(0.4, 0.9), 14)[:, None]
        stroke(picture, scrawl + rng.normal(0, card_width / 40, scrawl.shape), ink, 1)


def _print(rng: Rng, art: Art, picture: Image, centre: Points, card_width: float) -> None:
    """Lines of print, as on a box or a magazine."""
    ink = pick(rng, (any_colour(rng), *CLOTHS))
    height = card_width * log_uniform(rng, 0.1, 0.9)
    for line in range(rng.integers(1, 4)):
        words = pick(rng, (*MAKERS_WORDS, "A4 80g", "39", "K2", "Quality 100"))
        mask = lettering(words, pick(rng, art.fonts) if art.fonts else None)
        size = height * mask.shape[1] / mask.shape[0], height
        stamp(picture, mask, (centre[0], centre[1] + line * height * 1.4), size, ink)
