"""Drawn decks unlike the everyday one: for low vision, for casinos' cameras, and for children."""

from collections.abc import Callable, Sequence
from pathlib import Path

import cv2
import numpy as np

from juse.datasets.drawn_deck import COURTS, NAMES, DrawnDeck, Portraits
from juse.datasets.glyphs import lettering
from juse.datasets.shapes import Image, Points, Rng, any_colour, ellipse, fill, pick, stroke, vary

LAYOUTS = ("giant corners", "giant middle", "rank over suit", "picture")
BLUE, GREEN, ORANGE = (190, 80, 20), (50, 135, 20), (20, 140, 240)
FOUR_COLOURS = ((GREEN, BLUE), (BLUE, GREEN), (GREEN, ORANGE), (BLUE, ORANGE))  # clubs, diamonds

AddThing = Callable[[Rng, Image, Points, float], None]
"""Prints a picture of something at a place and a size."""


class UnusualDeck(DrawnDeck):
    """Its number cards mostly have no pips to count."""

    def __init__(
        self,
        seed: int,
        height: int = 200,
        fonts: Sequence[Path] = (),
        portraits: Portraits | None = None,
        add_thing: AddThing | None = None,
    ) -> None:
        super().__init__(seed, height, fonts, portraits)
        rng = np.random.default_rng([seed, 4])
        self.layout = pick(rng, (LAYOUTS[0], LAYOUTS[0], *LAYOUTS))
        self._add_thing = add_thing
        self._boldness = pick(rng, (0, 1, 1, 2, 3))
        if rng.random() < 0.25:
            clubs, diamonds = pick(rng, FOUR_COLOURS)
            self._inks |= {"C": vary(rng, clubs, 25), "D": vary(rng, diamonds, 25)}
        if rng.random() < 0.15:
            self._paper = vary(rng, (215, 228, 232), 24)
        elif rng.random() < 0.04:
            self._paper = vary(rng, (30, 28, 28), 8)
            self._inks |= dict.fromkeys("CS", vary(rng, (215, 220, 220), 25))
        # Lengths are shares of the card's height.
        self._giant = rng.uniform(0.2, 0.43)
        self._giant_shape = rng.uniform(0.5, 0.85)
        self._giant_sign = rng.uniform(0.5, 0.95)
        self._sign_places = pick(rng, (("below",), ("below",), ("beside",), ("below", "beside")))
        self._middle = pick(rng, ("bare", "bare", "sign", "small", "small", "barcode", "emblem"))
        self._edge_codes, self._small_indices = rng.random() < 0.3, rng.random() < 0.7

    def face(self, name: str) -> Image:
        rank, suit = name[:-1], name[-1]
        rng = np.random.default_rng([self._seed, 5, NAMES.index(name)])
        card = np.full((self._height, self._width, 3), self._paper, np.uint8)
        if self.layout == "giant corners":
            self._fill_middle(card, rng, name)
        elif self.layout == "giant middle":
            self._rank(card, name, 0, 0, self._giant * 1.3)
        elif self.layout == "rank over suit":
            size = 0.22 + self._giant / 2
            self._rank(card, name, 0, -size * 0.52, size * 0.92)
            self._upright_sign(card, suit, 0, size * 0.55, size * (0.4 + self._giant_sign / 2))
        else:
            self._picture(card, rng)
        for _ in range(2):
            if self._edge_codes:
                self._barcode(card, rng, self._width / self._height / 2 - 0.05, -0.2, 0.05, 0.3)
            if self.layout == "giant corners":
                self._giant_index(card, name)
            elif self._small_indices or self.layout != "rank over suit":
                self._index(card, rank, suit)
            card = np.ascontiguousarray(card[::-1, ::-1])
        return card

    def back(self) -> Image:
        card, rng = super().back(), np.random.default_rng([self._seed, 6])
        side = int(rng.integers(4, 14))
        if rng.random() < 0.6:
            card[:], card[side:-side, side:-side] = self._paper, any_colour(rng)
        if self._add_thing:
            self._add_thing(rng, card, np.array(card.shape[1::-1]) / 2, rng.uniform(60, 125))
        return card

    def _rank_width(self, rank: str, height: float) -> float:
        stretch = {"10": 1.45, "1": 0.55, "J": 0.8}.get(self._letters.get(rank, rank), 1)
        return min(height * self._giant_shape * stretch, 0.5 * self._width / self._height + 0.1)

    def _rank(self, card: Image, name: str, x: float, y: float, height: float) -> None:
        rank = name[:-1]
        mask = lettering(self._letters.get(rank, rank), self._font, self._boldness)
        self._print(
            card, mask, x, y, (self._rank_width(rank, height), height), self._inks[name[-1]]
        )

    def _upright_sign(self, card: Image, suit: str, x: float, y: float, height: float) -> None:
        size = height * self._pip_shape, height
        self._print(card, self._signs[suit], x, y, size, self._inks[suit])

    def _giant_index(self, card: Image, name: str) -> None:
        half_width, inset = self._width / self._height / 2, self._index_inset[0]
        height = self._giant if "beside" in self._sign_places else min(self._giant, 0.36)
        width = self._rank_width(name[:-1], height)
        top = self._index_inset[1] - 0.5
        self._rank(card, name, inset + width / 2 - half_width, top + height / 2, height)
        sign = min(height * self._giant_sign, 0.27)
        if "beside" in self._sign_places:
            size = min(sign, 2 * (half_width - inset) - width)
            self._upright_sign(
                card, name[-1], half_width - inset - size / 2, top + height / 2, size
            )
        if self._sign_places == ("below",) or ("below" in self._sign_places and height < 0.27):
            x, y = inset + sign / 2 - half_width, top + height + sign / 2 + 0.015
            self._upright_sign(card, name[-1], x, y, sign)

    def _fill_middle(self, card: Image, rng: Rng, name: str) -> None:
        """What little room giant indices leave."""
        room = max(0.22, 1 - 2.2 * self._giant)
        middle = np.array(card.shape[1::-1]) / 2
        if self._middle == "sign":
            self._upright_sign(card, name[-1], 0, 0, room * 0.5)
        elif self._middle == "barcode":
            self._barcode(card, rng, 0, 0, 0.2, room * 0.7)
        elif self._middle == "emblem":
            colour = any_colour(np.random.default_rng(self._seed))
            stroke(card, ellipse(middle, room * self._height * 0.2), colour, 5, closed=True)
        elif self._middle == "small" and (name[:-1] in COURTS or self._giant < 0.3):
            whole = super().face(name)
            height, width = (round(share * self._height) for share in self._panel[::-1])
            x, y = middle.astype(int)
            panel = whole[y - height : y + height + 1, x - width : x + width + 1]
            height, width = round(room * self._height * 0.55), round(self._width * 0.2)
            card[y - height : y + height, x - width : x + width] = cv2.resize(
                panel, (2 * width, 2 * height), interpolation=cv2.INTER_AREA
            )

    def _barcode(
        self, card: Image, rng: Rng, x: float, y: float, width: float, height: float
    ) -> None:
        bars = (rng.random((24, 1)) < 0.5).astype(np.uint8) * 255
        self._print(card, bars, x, y, (width, height), (30, 30, 30))

    def _picture(self, card: Image, rng: Rng) -> None:
        middle = np.array(card.shape[1::-1]) / 2
        if self._framed_pips or self._edge_codes:
            fill(
                card,
                ellipse(middle, tuple(np.multiply(self._panel, self._height))),
                any_colour(rng),
            )
        if self._add_thing:
            self._add_thing(rng, card, middle, self._width * rng.uniform(0.6, 0.95))
        else:
            for spot in rng.normal(0, self._width / 8, (7, 2)):
                fill(card, ellipse(middle + spot, rng.uniform(6, 24)), any_colour(rng))
