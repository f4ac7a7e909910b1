"""The deck and the table top: drawn by the project, or loaded from a folder of art."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from juse.datasets.art import Art
from juse.datasets.drawn_deck import DrawnDeck, strange_face
from juse.datasets.shapes import Colour, Image, Rng, pick, smooth_noise
from juse.referee import Card, JuseError

DRAWN_HEIGHT = 400  # pixels: drawn large and shrunk, so that thin lines come out smooth
CLOTH_SIZE = 1400  # pixels each way
FELTS: tuple[Colour, ...] = ((74, 112, 34), (104, 84, 30), (52, 40, 118), (96, 62, 44))


@dataclass(frozen=True)
class Props:
    faces: dict[Card, Image]
    back: Image
    surface: Image
    joker: Image


def drawn_props(rng: Rng, cards: Collection[Card], style: int, fonts: Sequence[Path] = ()) -> Props:
    deck = DrawnDeck(style, DRAWN_HEIGHT, fonts)
    faces = {card: deck.face(str(card)) for card in cards}
    return Props(faces, deck.back(), _felt(rng), strange_face(rng))


def loaded_props(rng: Rng, cards: Collection[Card], folder: Path, deck: str) -> Props:
    """Take `decks/DECK`, one of `backs/` and one of `surfaces/` from a folder."""
    art = Art()
    try:
        art.add_folder(folder, keep=[deck])
    except (ValueError, cv2.error) as error:
        raise JuseError(f"cannot load the art in {folder}: {str(error).splitlines()[0]}") from None
    if not art.french + art.italian:
        raise JuseError(f"there are no card pictures in {folder / 'decks' / deck}")
    [faces] = art.french + art.italian
    if missing := sorted(card for card in cards if str(card) not in faces):
        raise JuseError(f"the deck {deck} has no {missing[0]}, which this game needs")
    back = pick(rng, art.backs) if art.backs else DrawnDeck(0).back()
    surface = pick(rng, art.surfaces) if art.surfaces else _felt(rng)
    joker = pick(rng, art.jokers) if art.jokers else strange_face(rng)
    return Props({card: faces[str(card)] for card in cards}, back, surface, joker)


def _felt(rng: Rng) -> Image:
    """Baize with a nap, under a lamp."""
    colour, size = pick(rng, FELTS), CLOTH_SIZE
    grains = ((0.04, 6), (0.015, 60), (0.05, size // 2))
    nap = sum(depth * smooth_noise(rng, size, size, cells) for depth, cells in grains)
    across = np.linspace(-1, 1, size, dtype=np.float32) ** 2
    light = 1.12 - 0.5 * (across[:, None] + across) + nap
    return cv2.merge([cv2.convertScaleAbs(light.clip(0), alpha=channel) for channel in colour])
