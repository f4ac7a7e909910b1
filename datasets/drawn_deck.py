"""Decks that the project draws itself. Each seed is another printer's house style."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from juse.datasets.glyphs import lettering, stamp, suit_sign
from juse.datasets.shapes import (
    Colour,
    Image,
    Rng,
    any_colour,
    ellipse,
    fill,
    pick,
    rectangle,
    stroke,
    vary,
)

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)
COURTS = ("J", "Q", "K")

_FOUR = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX = (*_FOUR, (-1, 0), (1, 0))
_EIGHT = (*_FOUR, (-1, -1 / 3), (1, -1 / 3), (-1, 1 / 3), (1, 1 / 3))
PIP_PLACES: dict[str, tuple[tuple[float, float], ...]] = {
    "2": ((0, -1), (0, 1)),
    "3": ((0, -1), (0, 0), (0, 1)),
    "4": _FOUR,
    "5": (*_FOUR, (0, 0)),
    "6": _SIX,
    "7": (*_SIX, (0, -0.5)),
    "8": (*_SIX, (0, -0.5), (0, 0.5)),
    "9": (*_EIGHT, (0, 0)),
    "10": (*_EIGHT, (0, -2 / 3), (0, 2 / 3)),
}
GERMAN = {"J": "B", "Q": "D"}
FRENCH = {"A": "1", "J": "V", "Q": "D", "K": "R"}
ROBES: tuple[Colour, ...] = ((40, 40, 200), (150, 70, 30), (40, 190, 235), (30, 30, 30))

Portraits = Callable[[Rng, str], Image]
"""Gives a picture to print on the named court card."""


class DrawnDeck:
    """52 faces and a back in one style.

    With `portraits`, courts borrow pictures from elsewhere, so that only the index names them.
    """

    def __init__(
        self,
        seed: int,
        height: int = 200,
        fonts: Sequence[Path] = (),
        portraits: Portraits | None = None,
    ) -> None:
        rng = np.random.default_rng([seed, 1])
        self._seed, self._portraits = seed, portraits
        self._height, self._width = height, round(height * rng.uniform(0.65, 0.73))
        self._paper = vary(rng, (246, 249, 250), 6)
        self._font = pick(rng, fonts) if fonts else None
        self._boldness = pick(rng, (0, 0, 1, 1, 2))
        self._letters = pick(rng, [{}] * 14 + [GERMAN, FRENCH])
        self._signs = {suit: suit_sign(suit, rng) for suit in SUITS}
        red, black = vary(rng, (40, 30, 205), 28), vary(rng, (24, 22, 22), 14)
        self._inks = {"C": black, "D": red, "H": red, "S": black}
        if rng.random() < 0.05:
            self._inks |= {"C": vary(rng, (50, 130, 20), 25), "D": vary(rng, (200, 90, 20), 25)}
        jumbo = rng.random() < 0.2
        self._four_corners = rng.random() < 0.3
        # Lengths from here on are shares of the card's height.
        self._index_height = rng.uniform(0.13, 0.2) if jumbo else rng.uniform(0.062, 0.115)
        self._index_width = min(self._index_height * rng.uniform(0.5, 0.85), 0.125)
        self._index_inset = rng.uniform(0.018, 0.042), rng.uniform(0.03, 0.06)
        self._index_sign = self._index_width * rng.uniform(0.8, 1.15)
        self._pip = rng.uniform(0.085, 0.12) if jumbo else rng.uniform(0.135, 0.195)
        self._pip_shape = rng.uniform(0.78, 1.0)
        gutter = self._index_inset[0] + self._index_width + rng.uniform(0, 0.02)
        self._panel = self._width / height / 2 - gutter, rng.uniform(0.36, 0.43) - 0.09 * jumbo
        self._frame = pick(rng, (black, black, (170, 90, 40), vary(rng, (60, 150, 190), 40), None))
        self._framed_pips = rng.random() < (0.6 if jumbo else 0.05)
        self._court_signs = rng.random() < 0.75

    def face(self, name: str) -> Image:
        rank, suit = name[:-1], name[-1]
        rng = np.random.default_rng([self._seed, 2, NAMES.index(name)])
        card = np.full((self._height, self._width, 3), self._paper, np.uint8)
        if rank in COURTS:
            self._court(card, rng, name)
        elif rank == "A":
            self._ace(card, rng, suit)
        else:
            self._pips(card, rng, rank, suit)
        for _ in range(2):
            self._index(card, rank, suit)
            card = np.ascontiguousarray(card[::-1, ::-1])
        return card

    def back(self) -> Image:
        rng = np.random.default_rng([self._seed, 3])
        ground = pick(rng, (vary(rng, (40, 30, 170), 30), (140, 60, 30), any_colour(rng)))
        cell = max(3, round(self._height * rng.uniform(0.02, 0.12)))
        motif = np.full((cell, cell, 3), ground, np.uint8)
        for _ in range(rng.integers(1, 4)):
            stroke(motif, rng.uniform(0, cell, (3, 2)), pick(rng, (self._paper, ground)), cell / 9)
        motif = np.hstack([motif, motif[:, ::-1]])
        motif = np.vstack([motif, motif[::-1]])
        card = np.tile(motif, (self._height // cell, self._width // cell, 1))
        card = card[: self._height, : self._width].copy()
        middle = np.array([self._width, self._height]) / 2
        for radius in sorted(rng.uniform(0.05, 0.22, rng.integers(0, 3)), reverse=True):
            fill(card, ellipse(middle, radius * self._height), ground)
            stroke(card, ellipse(middle, radius * self._height), self._paper, 2, closed=True)
        if rng.random() < 0.85:
            border = rectangle(middle - 0.5, self._width, self._height)
            stroke(card, border, self._paper, self._height * rng.uniform(0.04, 0.11), closed=True)
        return card

    def _print(
        self, card: Image, mask: Image, x: float, y: float, size: tuple[float, float], ink: Colour
    ) -> None:
        """Stamp a mask at an offset from the card's centre."""
        unit = self._height
        centre = self._width / 2 + x * unit, (0.5 + y) * unit
        stamp(card, mask, centre, (size[0] * unit, size[1] * unit), ink)

    def _sign(self, card: Image, suit: str, x: float, y: float, height: float) -> None:
        sign = self._signs[suit] if y < 0.02 else self._signs[suit][::-1]
        width = height * self._pip_shape * (0.85 if suit == "D" else 1)
        self._print(card, sign, x, y, (width, height), self._inks[suit])

    def _index(self, card: Image, rank: str, suit: str) -> None:
        text = self._letters.get(rank, rank)
        mask = lettering(text, self._font, self._boldness)
        width = self._index_width * {"10": 1.25, "1": 0.55, "J": 0.75}.get(text, 1)
        left = self._index_inset[0] + self._index_width / 2 - self._width / self._height / 2
        y = self._index_inset[1] + self._index_height / 2 - 0.5
        below = y + self._index_height / 2 + self._index_sign * 0.6 + 0.012
        for x in (left, -left) if self._four_corners else (left,):
            self._print(card, mask, x, y, (width, self._index_height), self._inks[suit])
            self._sign(card, suit, x, below, self._index_sign * 1.15)

    def _draw_frame(self, card: Image) -> None:
        if self._frame:
            width, height = np.array(self._panel) * 2 * self._height
            panel = rectangle(np.array([self._width, self._height]) / 2, width, height)
            stroke(card, panel, self._frame, self._height / 220, closed=True)

    def _pips(self, card: Image, rng: Rng, rank: str, suit: str) -> None:
        pip = min(self._pip, self._panel[1] * 0.45) if rank in ("9", "10") else self._pip
        across = max(self._panel[0] - pip * 0.45, pip * 0.8)
        down = self._panel[1] - pip * 0.58
        places = _EIGHT if rank == "8" and rng.random() < 0.15 else PIP_PLACES[rank]
        for x, y in places:
            self._sign(card, suit, x * across, y * down, pip)
        if self._framed_pips:
            self._draw_frame(card)

    def _ace(self, card: Image, rng: Rng, suit: str) -> None:
        if rng.random() > (0.8 if suit == "S" else 0.12):
            self._sign(card, suit, 0, 0, self._pip * rng.uniform(1, 1.8))
            return
        ink, size = self._inks[suit], rng.uniform(0.3, 0.52)
        middle = np.array([self._width, self._height]) / 2
        self._sign(card, suit, 0, rng.uniform(-0.08, 0), size)
        for _ in range(pick(rng, (0, 0, 2, 5, 9))):  # a crest, which may hide the sign's shape
            centre, reach = rng.normal(0, size / 5, 2), size * rng.uniform(0.08, 0.35)
            crest = ellipse(centre, reach)[:: pick(rng, (1, 1, 4, 7))]
            colour = pick(rng, (ink, ink, self._paper, any_colour(rng)))
            for side in (-1, 1):
                fill(card, crest * (side, 1) * self._height + middle, colour)
                stroke(card, crest * (side, 1) * self._height + middle, ink, 1, closed=True)
        for _ in range(rng.integers(3, 40)):  # filigree, cut into the sign or wreathed about it
            curl = ellipse(rng.normal(0, size / 6, 2), rng.uniform(0.01, size / 4))
            colour = self._paper if rng.random() < 0.8 else ink
            for side in (-1, 1):
                arc = curl[: rng.integers(10, 28)] * (side, 1)
                stroke(card, arc * self._height + middle, colour, 1)
        for line in range(rng.integers(0, 4)):  # the maker's name
            words = lettering(pick(rng, MAKERS_WORDS), self._font)
            y = pick(rng, (1, 1, -1)) * (size / 2 + 0.03 + 0.05 * line)
            self._print(card, words, 0, y, (rng.uniform(0.2, 0.4), rng.uniform(0.02, 0.05)), ink)

    def _court(self, card: Image, rng: Rng, name: str) -> None:
        half_width, half_height = (round(share * self._height) for share in self._panel)
        if self._portraits and rng.random() < 0.88:
            picture = self._portraits(rng, name)
        else:
            picture = _figure(rng, name[:-1], self._paper)
        x, y = self._width // 2, self._height // 2
        panel = card[y - half_height : y + half_height, x - half_width : x + half_width]
        panel[:] = cv2.resize(picture, panel.shape[1::-1], interpolation=cv2.INTER_AREA)
        self._draw_frame(card)
        if self._court_signs:
            size = self._pip * 0.85
            across = (self._panel[0] - size * 0.5) * pick(rng, (-1, -1, -1, 1))
            for side in (1, -1):
                place = side * across, side * (size * 0.65 - self._panel[1])
                clearing = np.add((x, y), np.multiply(place, self._height))
                fill(card, ellipse(clearing, size * self._height * 0.52), self._paper)
                self._sign(card, name[-1], *place, size)


MAKERS_WORDS = ("PLAYING CARDS", "No. 27", "Trade Mark", "LINEN FINISH", "Carte da gioco", "1908")


def _figure(rng: Rng, rank: str, paper: Colour) -> Image:
    """A double-headed court figure in a patterned robe."""
    half = np.full((150, 180, 3), paper, np.uint8)
    dark, gold = ROBES[3], ROBES[2]
    robe = np.array([[8, 150], [22, 100], [70, 78], [110, 78], [158, 100], [172, 150]])
    cloth = np.full_like(half, pick(rng, ROBES[:2]))
    for _ in range(14):
        band = rng.uniform((0, 70), (180, 160), (2, 2))
        colour, width = pick(rng, (*ROBES, paper)), rng.uniform(2, 11)
        stroke(cloth, band, colour, width)
        stroke(cloth, band * (-1, 1) + (180, 0), colour, width)
    inside = np.zeros(half.shape[:2], np.uint8)
    fill(inside, robe, (255, 255, 255))
    half[inside > 127] = cloth[inside > 127]
    stroke(half, robe, dark, 2)
    fill(half, ellipse((90, 58), (29, 34 if rank == "Q" else 22)), pick(rng, (gold, dark)))
    fill(half, ellipse((90, 57), (19, 24)), (205, 225, 250))
    if rank == "K":
        fill(half, np.array([[72, 68], [108, 68], [90, 98]]), (170, 170, 170))
    for feature in ([[79, 53], [85, 53]], [[95, 53], [101, 53]], [[85, 69], [95, 69]]):
        stroke(half, np.array(feature), dark, 2)
    crown = [[68, 38], [62, 8], [78, 22], [90, 4], [102, 22], [118, 8], [112, 38]]
    hat = np.array([[66, 40], [62, 20], [122, 14], [114, 40]] if rank == "J" else crown)
    fill(half, hat, ROBES[0] if rank == "J" else gold)
    stroke(half, hat, dark, 2, closed=True)
    return np.vstack([half, half[::-1, ::-1]])


def strange_face(rng: Rng) -> Image:
    """A card of no known game: scribbles in framed panels, any of which could pass for an edge."""
    card = np.full((200, 136, 3), vary(rng, (225, 235, 240), 18), np.uint8)
    inks = (ROBES[3], ROBES[3], any_colour(rng))
    side = rng.uniform(4, 20)
    cuts = np.sort([side, 200 - side, *rng.uniform(35, 165, rng.integers(0, 3))])
    for top, bottom in pairwise(cuts):
        panel = rectangle(np.array([68, (top + bottom) / 2]), 136 - 2 * side, bottom - top)
        if rng.random() < 0.2:
            fill(card, panel, pick(rng, inks))
        stroke(card, panel, inks[0], rng.uniform(1, 4), closed=True)
        for _ in range(rng.integers(0, 9)):
            path = rng.uniform(panel[0], panel[2], (rng.integers(2, 5), 2))
            shape = ellipse(path[0], rng.uniform(3, 16)) if rng.random() < 0.4 else path
            stroke(card, shape, pick(rng, inks), rng.uniform(1, 7), closed=True)
    return card
