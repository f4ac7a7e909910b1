"""What a room adds to the picture of a table: the floor, another game, and the light."""

import math
from collections.abc import Collection, Iterable, Iterator

import cv2
import numpy as np

from juse.datasets.films.actions import FilmPile
from juse.datasets.films.conditions import SHOW_THE_FLOOR, Condition
from juse.datasets.films.layout import Layout
from juse.datasets.optics import add_noise, blind
from juse.datasets.shapes import Image, Points, Rng, fill, pick, project, rectangle, turn, vary

RIM = 0.7  # card widths of table beyond the seating's span: what waits off it is still unseen
FLOOR = (62, 72, 84)  # blue, green and red, give or take
GAP = (0.3, 0.7)  # card widths of floor that show between two tables
NEXT_DEPTH = 8.0  # card widths of the next table: more than any picture shows
NEXT_PILE = (1.4, 1.9)  # card widths from its edge to its nearest player's pile
STRIPE_PITCH = (1.2, 3.0)  # card widths: one or two edges of shadow cross most cards
STRIPE_DEPTH = (0.55, 0.75)  # share of the light that a slat takes
STRIPE_DRIFT = (0.01, 0.03)  # card widths a second, as the sun moves
STRIPE_UNIT = 48  # pixels to the card width: a shadow's edge is softer than that
BLUE_CAST = ((1.0, 0.75, 0.5), (1.1, 0.88, 0.68))  # least and most of blue, green and red
NIGHT_GAIN = (0.45, 0.7)  # share of the brightness
NIGHT_NOISE = (4.0, 7.0)  # grey levels
SMEAR = 0.06  # picture widths of blur while the camera is carried
RESIZED_TO = (2 / 3, 3 / 4)  # of each side, as from 1080p to 720p, or from 720p to 540p


class Room:
    def __init__(
        self, rng: Rng, conditions: Collection[Condition], layout: Layout, midway: float
    ) -> None:
        self._rng, self._conditions, self._midway = rng, conditions, midway
        self._table = layout.span + 2 * RIM
        self._floor, self._gap = vary(rng, FLOOR, 18), rng.uniform(*GAP)
        self._cast = np.diag(rng.uniform(*BLUE_CAST))
        self._night = rng.uniform(*NIGHT_GAIN), rng.uniform(*NIGHT_NOISE)
        self._smaller, self._begins_smaller = pick(rng, RESIZED_TO), rng.random() < 0.5
        self._drift = rng.uniform(*STRIPE_DRIFT) * pick(rng, (-1, 1))
        self._stripes = self._draw_stripes() if Condition.SUN_STRIPES in conditions else None

    def place_next(self, other: Layout, side: int) -> Points:
        """From another table's lengths to this one's, with its first seat towards this game."""
        home = other.piles.get(FilmPile("draw")) or other.piles[FilmPile("stack")]
        angle = side * math.pi / 2 - home.angle + self._rng.uniform(-0.3, 0.3)
        out = self._table[0] / 2 + self._gap + self._rng.uniform(*NEXT_PILE)
        place = np.array([side * out, self._rng.uniform(-0.2, 0.2) * self._table[1]])
        axes = turn(np.eye(2), angle).T
        return np.vstack([np.column_stack([axes, place - axes @ home.centre]), [0, 0, 1]])

    def furnish(self, table: Image, view: Points, next_table: Image | None, side: int) -> Image:
        """Cut each table's picture to its top, and show the floor round them."""
        if SHOW_THE_FLOOR.isdisjoint(self._conditions):
            return table
        picture = np.empty_like(table)
        cv2.rectangle(picture, (0, 0), table.shape[1::-1], self._floor, -1)
        beside = np.array([side * ((self._table[0] + NEXT_DEPTH) / 2 + self._gap), 0])
        tops = rectangle(np.zeros(2), *self._table), rectangle(beside, NEXT_DEPTH, self._table[1])
        for shown, top in zip((table, next_table), tops, strict=True):
            if shown is not None:
                inside = np.zeros(table.shape[:2], np.uint8)
                fill(inside, project(top, view), (255, 255, 255))
                cv2.copyTo(shown, inside, picture)
        return picture

    def light(self, picture: Image, view: Points, time: float, carried: float) -> Image:
        size = picture.shape[1::-1]
        if self._stripes is not None:
            corner = -len(self._stripes) / STRIPE_UNIT / 2
            x, y = corner + self._drift * time * self._across
            to_table = np.array([[1 / STRIPE_UNIT, 0, x], [0, 1 / STRIPE_UNIT, y], [0, 0, 1]])
            light = cv2.warpPerspective(
                self._stripes, view @ to_table, size, borderMode=cv2.BORDER_REFLECT
            )
            picture = cv2.multiply(picture, cv2.merge([light] * 3), scale=1 / 255)
        if Condition.UNUSUAL_DECK in self._conditions:
            picture = cv2.transform(picture, self._cast)
        if carried:
            smear = SMEAR * size[0] * carried
            picture = cv2.blur(picture, (1 + round(smear), 1 + round(smear / 3)))
        return picture

    def stream(self, pictures: Iterable[tuple[float, Image]]) -> Iterator[tuple[float, Image]]:
        """What the camera sends of its pictures, which may change midway."""
        for time, seen in pictures:
            picture, is_late = seen, time >= self._midway
            if Condition.RESIZED in self._conditions and is_late != self._begins_smaller:
                size = [2 * round(side * self._smaller / 2) for side in picture.shape[1::-1]]
                picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
            if Condition.NIGHT_MODE in self._conditions and is_late:
                gain, noise = self._night
                grey = cv2.convertScaleAbs(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), alpha=gain)
                picture = cv2.cvtColor(add_noise(self._rng, grey, noise), cv2.COLOR_GRAY2BGR)
            yield time, picture

    def _draw_stripes(self) -> Image:
        """The light on a square of table twice as long as the game's. Notes the way across them."""
        side, rng = round(2 * self._table.max() * STRIPE_UNIT), self._rng
        pitch, depth = rng.uniform(*STRIPE_PITCH) * STRIPE_UNIT, rng.uniform(*STRIPE_DEPTH)
        light = blind(rng, side, side, pitch, depth)
        slopes = np.array(np.gradient(light[: round(pitch), : round(pitch)])[::-1]).reshape(2, -1)
        self._across = np.linalg.eigh(slopes @ slopes.T)[1][:, -1]
        return cv2.convertScaleAbs(light, alpha=255)
