"""A dealt table, as a camera that is mounted well or badly sees it."""

from dataclasses import dataclass

import cv2
import numpy as np

from juse.datasets.canvas import Canvas
from juse.datasets.films.actions import FilmPile
from juse.datasets.films.layout import Needs, lay_out
from juse.datasets.films.props import Props
from juse.datasets.films.rendering import FINISH
from juse.datasets.optics import add_noise
from juse.datasets.shapes import Image, Points, Rng, pick, project, rectangle
from juse.referee import Card

SPAN = (16.0, 9.6)  # card widths that the piles may spread over
DISTANCE = 15.0  # card widths from the camera to the table: about 95 cm
PILE_DEPTH = 4  # cards that show in a draw pile
NOISE = 3.0  # grey levels: a webcam in a living room
JPEG_QUALITY = 80


@dataclass(frozen=True)
class Mounting:
    card_width: float = 100.0
    """Pixels, in the middle of the picture."""
    slant: float = 0.0
    """Degrees from straight down."""
    blur: float = 0.0
    """The deviation of a Gaussian, in card widths."""
    light: float = 1.0
    """As a share of a good exposure. The noise stays as it is."""
    glare: float = 0.0
    """How far a lamp's reflection washes the middle of the table out to white, from 0 to 1."""
    shift: tuple[float, float] = (0.0, 0.0)
    """Card widths by which the table is off the picture's middle."""
    size: tuple[int, int] = (1920, 1080)


@dataclass(frozen=True)
class DealtTable:
    picture: Image
    faces: tuple[tuple[Card, Points], ...]
    draw_piles: tuple[Points, ...]
    """The corners of each, clockwise round the table."""


def dealt_table(
    rng: Rng, props: Props, mounting: Mounting, players: int = 4, centre: int = 1, discards: int = 0
) -> DealtTable:
    """A draw pile for each player, `centre` face-up cards, and so many discard piles."""
    layout = lay_out(rng, np.array(SPAN), Needs(players, centre, clockwise=True))
    view, cards = _view(mounting), list(props.faces)
    canvas = Canvas(cv2.resize(props.surface, mounting.size), FINISH)

    def lay(art: Image, pile: FilmPile, depth: int = 1) -> Points:
        at, angle = layout.piles[pile]
        length = art.shape[0] / art.shape[1]
        for _ in range(depth):
            place = at + mounting.shift + rng.normal(0, 0.02, 2)
            quad = project(rectangle(place, 1, length, angle + rng.normal(0, 0.02)), view)
            canvas.lay_card(art, quad)
        return quad

    backs = tuple(lay(props.back, FilmPile("draw", seat), PILE_DEPTH) for seat in range(players))
    piles = [FilmPile("centre", n) for n in range(centre)] + [
        FilmPile("discard", n) for n in range(discards)
    ]
    shown = [pick(rng, cards) for _ in piles]
    faces = tuple(
        (card, lay(props.faces[card], pile)) for card, pile in zip(shown, piles, strict=True)
    )
    return DealtTable(_photographed(rng, canvas.picture, mounting), faces, backs)


def _view(mounting: Mounting) -> Points:
    slant, width = np.radians(mounting.slant), mounting.card_width
    x, y = np.divide(mounting.size, 2)
    tilt = np.array([[1, 0, 0], [0, np.cos(slant), 0], [0, -np.sin(slant) / DISTANCE, 1]])
    view: Points = np.array([[width, 0, x], [0, width, y], [0, 0, 1]]) @ tilt
    return view


def _photographed(rng: Rng, picture: Image, mounting: Mounting) -> Image:
    if mounting.glare:
        across, down = (np.arange(side, dtype=np.float32) - side / 2 for side in mounting.size)
        reach = np.hypot(across, down[:, None]) / (4 * mounting.card_width)
        glare = np.clip(2 - 2 * reach, 0, 1) * np.float32(mounting.glare)
        picture = cv2.blendLinear(np.full_like(picture, 255), picture, glare, 1 - glare)
    if mounting.blur:
        picture = cv2.GaussianBlur(picture, (0, 0), mounting.blur * mounting.card_width)
    picture = add_noise(rng, cv2.convertScaleAbs(picture, alpha=mounting.light), NOISE)
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
