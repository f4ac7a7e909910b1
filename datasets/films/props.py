"""The deck and the table top: drawn by the project, or loaded from a folder of art."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from pathlib import Path

import cv2
import numpy as np

from juse.datasets.art import Art
from juse.datasets.drawn_deck import DrawnDeck, strange_face
from juse.datasets.printed_tables import print_felt
from juse.datasets.shapes import Colour, Image, Rng, pick, smooth_noise
from juse.datasets.unusual_decks import UnusualDeck
from juse.referee import Card, JuseError

DRAWN_HEIGHT = 400  # pixels: drawn large and shrunk, so that thin lines come out smooth
CLOTH_SIZE = 1400  # pixels each way
PRINT_SIZE = 2100  # pixels each way: lettering stays sharp
PRINTS = 4  # each way on a printed cloth: one is about 7 card widths across, so several show
UNTRAINED_DECKS = 10_000_000  # training numbers its drawn decks from far below this
FELTS: tuple[Colour, ...] = ((74, 112, 34), (104, 84, 30), (52, 40, 118), (96, 62, 44))


@dataclass(frozen=True)
class Props:
    faces: dict[Card, Image]
    back: Image
    surface: Image
    joker: Image
    hands: Sequence[Image] = ()
    """Photos of hands, for a film with real ones."""


def drawn_props(rng: Rng, cards: Collection[Card], style: int, fonts: Sequence[Path] = ()) -> Props:
    deck = DrawnDeck(style, DRAWN_HEIGHT, fonts)
    faces = {card: deck.face(str(card)) for card in cards}
    return Props(faces, deck.back(), _felt(rng), strange_face(rng))


def loaded_props(rng: Rng, cards: Collection[Card], folder: Path, deck: str) -> Props:
    """Take `decks/DECK`, one of `backs/` and one of `surfaces/` from a folder."""
    art = _loaded(folder, keep=[deck])
    if not art.french + art.italian:
        raise JuseError(f"there are no card pictures in {folder / 'decks' / deck}")
    [faces] = art.french + art.italian
    if missing := sorted(card for card in cards if str(card) not in faces):
        raise JuseError(f"the deck {deck} has no {missing[0]}, which this game needs")
    back = pick(rng, art.backs) if art.backs else DrawnDeck(0).back()
    surface = pick(rng, art.surfaces) if art.surfaces else _felt(rng)
    joker = pick(rng, art.jokers) if art.jokers else strange_face(rng)
    return Props({card: faces[str(card)] for card in cards}, back, surface, joker)


def hand_photos(folder: Path, pattern: str = "*") -> list[Image]:
    """Those in a folder's `hands/` whose names match."""
    others = [path.stem for path in folder.glob("hands/*") if not fnmatch(path.stem, pattern)]
    art = _loaded(folder, skip=[*others, *(deck.stem for deck in folder.glob("decks/*"))])
    if not art.hands:
        raise JuseError(f"there are no photos of hands in {folder / 'hands'}")
    return art.hands


def with_unusual_deck(props: Props, seed: int) -> Props:
    deck = UnusualDeck(UNTRAINED_DECKS + seed)
    faces = {card: deck.face(str(card)) for card in props.faces}
    return replace(props, faces=faces, back=deck.back())


def with_printed_cloth(rng: Rng, props: Props, card_widths: float) -> Props:
    """A felt so many `card_widths` across, with the ink of several gaming tables on it."""
    cloth, side = cv2.resize(_felt(rng), (PRINT_SIZE, PRINT_SIZE)), PRINT_SIZE // PRINTS
    for row, column in np.ndindex(PRINTS, PRINTS):
        part = cloth[row * side : (row + 1) * side, column * side : (column + 1) * side]
        printed = np.full_like(part, part[0, 0])
        width = PRINT_SIZE / card_widths * rng.uniform(1, 1.15)
        print_felt(rng, Art(), printed, (width, width * 1.42))
        is_ink = abs(printed - np.median(printed[::8, ::8], axis=(0, 1))).max(axis=2) > 40
        part[is_ink] = printed[is_ink]
    return replace(props, surface=cloth)


def _loaded(folder: Path, keep: Collection[str] = (), skip: Collection[str] = ()) -> Art:
    art = Art()
    try:
        art.add_folder(folder, keep, skip)
    except (ValueError, cv2.error) as error:
        raise JuseError(f"cannot load the art in {folder}: {str(error).splitlines()[0]}") from None
    return art


def _felt(rng: Rng) -> Image:
    """Baize with a nap, under a lamp."""
    colour, size = pick(rng, FELTS), CLOTH_SIZE
    grains = ((0.04, 6), (0.015, 60), (0.05, size // 2))
    nap = sum(depth * smooth_noise(rng, size, size, cells) for depth, cells in grains)
    across = np.linspace(-1, 1, size, dtype=np.float32) ** 2
    light = 1.12 - 0.5 * (across[:, None] + across) + nap
    return cv2.merge([cv2.convertScaleAbs(light.clip(0), alpha=channel) for channel in colour])
