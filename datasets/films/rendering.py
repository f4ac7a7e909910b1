"""Drawing any moment of a performance. The still table is kept, and only what moves is redrawn."""

import cmath
from collections.abc import Sequence

import cv2
import numpy as np

from juse.datasets.canvas import Canvas, Finish
from juse.datasets.cut_out_hands import CutOutHand
from juse.datasets.films.actions import FilmPile
from juse.datasets.films.arms import DrawnArm
from juse.datasets.films.cover import HEAD, MUG
from juse.datasets.films.layout import Layout
from juse.datasets.films.performance import Cards, FilmMoment, Lying, towards
from juse.datasets.films.props import Props
from juse.datasets.hands import DrawnHand
from juse.datasets.shapes import (
    Colour,
    Image,
    Points,
    Rng,
    any_colour,
    ellipse,
    fill,
    heading,
    pick,
    project,
    rectangle,
    stroke,
)

FINISH = Finish(shadow=0.2, shadow_offset=(0.008, 0.013), edge=0.22)
LONGEST_CARD = 1.5  # card widths: a longer pattern is made narrower instead, and so still fits
NEARNESS = 0.3  # how much larger a card looks for each card width that it is lifted
SURFACE_SPAN = 1.3  # picture diagonals: the surface fills the picture, however it is turned
REDRAWN_WITHIN = 4.0  # card widths from a changed card: no other reaches into its patch
MOST_SHOWN = 6  # cards of a pile that is carried: those further down hardly show
HAIR: tuple[Colour, ...] = ((22, 24, 30), (35, 55, 90), (95, 150, 190), (175, 178, 182))
TEA: Colour = (25, 55, 105)


class Renderer:
    def __init__(
        self,
        rng: Rng,
        layout: Layout,
        props: Props,
        hands: Sequence[DrawnHand | CutOutHand],
        card_width: float,
        size: tuple[int, int],
    ) -> None:
        self._props, self._card_width, self._size = props, card_width, size
        facings = (np.arctan2(*(seat.rest - seat.shoulder)[::-1]) for seat in layout.seats)
        self._arms = [DrawnArm(*each, card_width) for each in zip(hands, facings, strict=True)]
        self._hair, self._shirt, self._china = pick(rng, HAIR), any_colour(rng), any_colour(rng)
        height, width = next(iter(props.faces.values()), props.back).shape[:2]
        self._card_size = np.array([1, height / width]) * min(1, LONGEST_CARD * width / height)
        scale = np.hypot(*layout.span) * SURFACE_SPAN / max(props.surface.shape[:2])
        middle = np.array(props.surface.shape[1::-1]) / 2
        cos, sin = heading(rng.uniform(0, 2 * np.pi)) * scale
        linear = np.array([[cos, -sin], [sin, cos]])
        self._to_table = np.vstack([np.column_stack([linear, -linear @ middle]), [0, 0, 1]])
        self._view: Points = np.zeros((3, 3))
        self._piles: dict[FilmPile, Cards] = {}

    def frame(self, moment: FilmMoment, view: Points) -> Image:
        """`view` is the homography from the table to the picture."""
        if not np.array_equal(view, self._view):
            self._aim(view)
        canvas = Canvas(self._still_picture(moment.piles), FINISH)
        for flight in moment.flights:
            for card in (*flight.at(moment.time)[-MOST_SHOWN:], *flight.over):
                canvas.lay_card(self._art(card), self._quad(card), card.height)
        for kind in ("mug", "arm", "head"):
            for mover, key in (each for each in moment.movers if each[0].kind == kind):
                if kind == "arm":
                    angle = cmath.phase(key.at - mover.shoulder)
                    self._arms[mover.seat].draw(canvas, self._view, _xy(key.at), angle, key.curl)
                else:
                    draw = self._draw_mug if kind == "mug" else self._draw_head
                    draw(canvas.picture, key.at, towards(key.at, mover.shoulder))
        return canvas.picture

    def _aim(self, view: Points) -> None:
        """Begin again from the bare table."""
        self._view, self._piles = view, {}
        self._bare = cv2.warpPerspective(
            self._props.surface, view @ self._to_table, self._size, borderMode=cv2.BORDER_REFLECT
        )
        self._still = Canvas(self._bare, FINISH)

    def _still_picture(self, piles: dict[FilmPile, Cards]) -> Image:
        """Redraw the patch of table around each pile that has changed."""
        for pile, cards in piles.items() if piles is not self._piles else ():
            changed = set(cards) ^ set(self._piles.get(pile, ()))
            if not changed:
                continue
            corners = np.concatenate([self._quad(card) for card in changed])
            if window := self._still.window(corners, self._card_width / 10):
                left, top, right, bottom = window
                patch = Canvas(self._bare[top:bottom, left:right], FINISH)
                near = (c for others in piles.values() for c in others if _is_near(c, changed))
                for card in near:
                    patch.lay_card(self._art(card), self._quad(card) - (left, top))
                self._still.picture[top:bottom, left:right] = patch.picture
        self._piles = piles
        return self._still.picture

    def _draw_mug(self, picture: Image, at: complex, back: complex) -> None:
        handle = rectangle(_xy(at + back * MUG), MUG, MUG / 3, cmath.phase(back))
        fill(picture, project(handle, self._view), self._china)
        fill(picture, project(ellipse(_xy(at), MUG), self._view), self._china)
        fill(picture, project(ellipse(_xy(at), MUG * 0.82), self._view), TEA)

    def _draw_head(self, picture: Image, at: complex, back: complex) -> None:
        body = rectangle(_xy(at + back * 3 * HEAD), 5 * HEAD, 2.6 * HEAD, cmath.phase(back))
        fill(picture, project(body, self._view), self._shirt)
        fill(picture, project(ellipse(_xy(at), HEAD), self._view), self._hair)
        strands = np.random.default_rng(0)
        for angle, length, tone in strands.uniform((0, 0.5, -22), (2 * np.pi, 1, 22), (160, 3)):
            strand = np.array([_xy(at + back * 0.6), _xy(at + cmath.rect(HEAD * length, angle))])
            blue, green, red = (int(np.clip(channel + tone, 0, 255)) for channel in self._hair)
            stroke(picture, project(strand, self._view), (blue, green, red), 2)

    def _art(self, card: Lying) -> Image:
        if not card.face_up:
            return self._props.back
        return self._props.faces[card.card] if card.card else self._props.joker

    def _quad(self, card: Lying) -> Points:
        width, height = self._card_size * (1 + NEARNESS * card.height)
        outline = rectangle(_xy(card.centre), width * card.breadth, height, card.angle)
        return project(outline, self._view)


def _is_near(card: Lying, others: set[Lying]) -> bool:
    return any(abs(card.centre - other.centre) < REDRAWN_WITHIN for other in others)


def _xy(at: complex) -> Points:
    return np.array([at.real, at.imag])
