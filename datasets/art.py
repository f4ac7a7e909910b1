"""The stock that scenes are made from: card faces, backs and table surfaces."""

import csv
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from juse.datasets.drawn_deck import COURTS, NAMES, SUITS, DrawnDeck
from juse.datasets.shapes import Image, Rng, any_colour, pick

CARD_HEIGHT = 200  # pixels: twice what the reader is shown, so art is only ever shrunk
DRAWN_DECKS = 600  # styles: enough that none can be memorised, and 3 GB once all are drawn
DRAWN_SHARE = 0.42  # of French-suited faces, when other art is on hand
ITALIAN_SHARE = 0.17  # of all faces
OWN_SHARE = 0.4  # of all examples, when a user has labelled photos: the rest is not forgotten

Deck = dict[str, Image]


class Art:
    """Drawn decks, together with whatever pictures were loaded. It works with none."""

    def __init__(self, fonts: Sequence[Path] = (), drawn_share: float = DRAWN_SHARE) -> None:
        self.fonts = fonts
        self.french: list[Deck] = []
        self.italian: list[Deck] = []
        self.own_faces: list[tuple[str, Image]] = []  # cut out of a user's labelled photos
        self.backs: list[Image] = []
        self.jokers: list[Image] = []
        self.surfaces: list[Image] = []
        self.rooms: list[Image] = []
        self._drawn_share = drawn_share
        self._drawn_deck = lru_cache(maxsize=None)(self._draw_deck)
        self._drawn_card = lru_cache(maxsize=None)(self._draw_card)

    def add_decks(self, folders: Iterable[Path]) -> None:
        """Load decks, a folder each, with files named `10H.webp`, `back*` and `joker*`."""
        for folder in folders:
            pictures = {path.stem: _card(path) for path in _pictures(folder)}
            self.backs += [art for name, art in pictures.items() if name.startswith("back")]
            self.jokers += [art for name, art in pictures.items() if name.startswith("joker")]
            if deck := {name: art for name, art in pictures.items() if name in NAMES}:
                (self.french if len(deck) == len(NAMES) else self.italian).append(deck)

    def add_folder(
        self, folder: Path, keep: Collection[str] = (), skip: Collection[str] = ()
    ) -> None:
        """Load a folder's `decks/`, `backs/` and `surfaces/`, and its photos of rooms.

        Decks named in `skip` are left out and, if `keep` names any, so are all others.
        """
        decks = [deck for deck in sorted(folder.glob("decks/*")) if deck.name not in skip]
        self.add_decks(deck for deck in decks if not keep or deck.name in keep)
        self.backs += [_card(path) for path in _pictures(folder / "backs")]
        self.surfaces += [read_image(path) for path in _pictures(folder / "surfaces")]
        if (folder / "boxes.csv").is_file():
            self.rooms += _without_cards(folder)

    def face(self, rng: Rng) -> tuple[str, Image]:
        """Any card's name and picture. Courts and ornate aces, the hardest, come up more often."""
        if self.own_faces and rng.random() < OWN_SHARE:
            return pick(rng, self.own_faces)
        only_italian = not (self.french or self._drawn_share)
        if self.italian and (only_italian or rng.random() < ITALIAN_SHARE):
            return pick(rng, list(pick(rng, self.italian).items()))
        name = pick(rng, NAMES)
        if rng.random() < 0.24:
            name = pick(rng, (*COURTS, *COURTS, "A")) + name[-1]
        elif rng.random() < 0.03:
            name = "AS"
        if self.french and rng.random() >= self._drawn_share:
            return name, pick(rng, self.french)[name]
        return name, self._drawn_card(int(rng.integers(DRAWN_DECKS)), name)

    def back(self, rng: Rng) -> Image:
        if rng.random() < 0.1:
            return np.full((CARD_HEIGHT, CARD_HEIGHT * 2 // 3, 3), any_colour(rng), np.uint8)
        if self.backs and rng.random() < 0.6:
            return np.ascontiguousarray(pick(rng, self.backs)[..., rng.permutation(3)])
        return self._drawn_card(int(rng.integers(DRAWN_DECKS)), "back")

    def _draw_deck(self, seed: int) -> DrawnDeck:
        return DrawnDeck(seed, CARD_HEIGHT, self.fonts, self._portrait if self.french else None)

    def _draw_card(self, seed: int, name: str) -> Image:
        deck = self._drawn_deck(seed)
        return deck.back() if name == "back" else deck.face(name)

    def _portrait(self, rng: Rng, name: str) -> Image:
        """The middle of a court, often of another rank and sometimes of another suit."""
        rank = name[:-1] if rng.random() < 0.4 else pick(rng, COURTS)
        suit = name[-1] if rng.random() < 0.7 else pick(rng, SUITS)
        court = pick(rng, self.french)[rank + suit]
        height, width = court.shape[:2]
        side, end = round(width * rng.uniform(0.2, 0.26)), round(height * rng.uniform(0.08, 0.14))
        return court[end:-end, side:-side][:, :: pick(rng, (1, 1, -1))]


def _pictures(folder: Path) -> list[Path]:
    return sorted(p for p in folder.glob("*") if p.suffix.lower() in {".jpg", ".png", ".webp"})


def read_image(path: Path) -> Image:
    picture = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)
    if picture is None:
        raise ValueError(f"{path} is not a picture")
    return picture


def _card(path: Path) -> Image:
    picture = read_image(path)
    width = round(picture.shape[1] * CARD_HEIGHT / picture.shape[0])
    return cv2.resize(picture, (width, CARD_HEIGHT), interpolation=cv2.INTER_AREA)


def _without_cards(folder: Path) -> list[Image]:
    """Real photos as backgrounds, with each card in `boxes.csv` painted out."""
    photos: dict[str, Image] = {}
    with (folder / "boxes.csv").open(newline="") as table:
        for box in csv.DictReader(table):
            if box["file"] not in photos:
                photos[box["file"]] = read_image(folder / box["file"])
            photo = photos[box["file"]]
            left, top = (max(int(box[edge]) - 10, 0) for edge in ("xmin", "ymin"))
            hole = photo[top : int(box["ymax"]) + 10, left : int(box["xmax"]) + 10]
            rim = np.concatenate([hole[0], hole[-1], hole[:, 0], hole[:, -1]])
            hole[:] = np.median(rim, axis=0)
    return list(photos.values())
