"""The stock that scenes are made from: card faces, backs, table surfaces, hands and things."""

import csv
from collections.abc import Collection, Iterable, Sequence
from fnmatch import fnmatch
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from juse.datasets.cut_out_hands import UNIT, CutOutHand
from juse.datasets.drawn_deck import COURTS, NAMES, SUITS, DrawnDeck
from juse.datasets.hands import DrawnHand
from juse.datasets.modelled_hands import modelled_hand
from juse.datasets.shapes import Image, Points, Rng, any_colour, pick
from juse.datasets.unusual_decks import UnusualDeck

CARD_HEIGHT = 200  # pixels: twice what the reader is shown, so art is only ever shrunk
UNSEEN_STYLE = 600  # it and the next few hundred are never trained on
TRAINED_STYLES = (2_000, 10_000_000)  # each card has its own: a few hundred are learned by heart
PLAIN_SHARE = 0.07  # of backs: as many as there are phones and tiles, or they are passed over
DRAWN_SHARE = 0.6  # of French-suited faces, when other art is on hand
UNUSUAL_SHARE = 0.55  # of drawn decks
CUT_OUT_HANDS = 500  # each takes as long to dress as several scenes take, so they are used again
HAND_PHOTO_UNIT = 84  # pixels to the card width in a photo of a hand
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
        self.hands: list[Image] = []  # cut out of photos, with the fingers towards +x
        self.things: list[Image] = []  # cut-outs of anything that is no card and no hand
        self.first_hand = 0
        """Hands are numbered from here, so that each process can have its own."""
        self._cut_out_hand = lru_cache(maxsize=None)(self._dress_hand)
        self._drawn_share = drawn_share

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
        """Load a folder's `decks/`, `backs/`, `surfaces/`, `hands/`, `things/` and photos of rooms.

        Decks, hands and rooms whose names match a pattern in `skip` are left out. If `keep` names
        any decks, so are all other decks.
        """

        def is_wanted(path: Path) -> bool:
            return not any(fnmatch(path.stem, pattern) for pattern in skip)

        decks = filter(is_wanted, sorted(folder.glob("decks/*")))
        self.add_decks(deck for deck in decks if not keep or deck.name in keep)
        self.backs += [_card(path) for path in _pictures(folder / "backs")]
        self.surfaces += [read_image(path) for path in _pictures(folder / "surfaces")]
        self.hands += [_hand(path) for path in filter(is_wanted, _pictures(folder / "hands"))]
        self.things += [_cut_out(path) for path in _pictures(folder / "things")]
        if (folder / "boxes.csv").is_file():
            rooms = rooms_without_cards(folder)
            self.rooms += [room for file, room in rooms.items() if is_wanted(Path(file))]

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
        return name, self._drawn_deck(rng).face(name)

    def back(self, rng: Rng) -> Image:
        if rng.random() < PLAIN_SHARE:
            return np.full((CARD_HEIGHT, CARD_HEIGHT * 2 // 3, 3), any_colour(rng), np.uint8)
        if self.backs and rng.random() < 0.5:
            return np.ascontiguousarray(pick(rng, self.backs)[..., rng.permutation(3)])
        return self._drawn_deck(rng).back()

    def hand(self, rng: Rng) -> DrawnHand | CutOutHand:
        if rng.random() < 0.13:
            return DrawnHand.random(rng)
        return self._cut_out_hand(self.first_hand + int(rng.integers(CUT_OUT_HANDS)))

    def add_thing(self, rng: Rng, picture: Image, centre: Points, length: float) -> None:
        """Paint one of the things, `length` pixels long and at any angle."""
        thing = pick(rng, self.things)
        middle = np.array(thing.shape[1::-1]) / 2
        scale = length / max(thing.shape)
        placing = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(0, 360), scale)
        placing[:, 2] += centre - middle
        placed = cv2.warpAffine(thing, placing, picture.shape[1::-1])
        cover = placed[..., 3].astype(np.float32) / 255
        picture[:] = cv2.blendLinear(placed[..., :3].copy(), picture, cover, 1 - cover)

    def _dress_hand(self, seed: int) -> CutOutHand:
        rng = np.random.default_rng([seed, 7])
        is_photo = self.hands and rng.random() < 0.55
        return CutOutHand.dressed(
            rng, pick(rng, self.hands) if is_photo else modelled_hand(rng, UNIT)
        )

    def _drawn_deck(self, rng: Rng) -> DrawnDeck:
        seed = int(rng.integers(*TRAINED_STYLES))
        portraits = self._portrait if self.french else None
        if rng.random() >= UNUSUAL_SHARE:
            return DrawnDeck(seed, CARD_HEIGHT, self.fonts, portraits)
        add_thing = self.add_thing if self.things else None
        return UnusualDeck(seed, CARD_HEIGHT, self.fonts, portraits, add_thing)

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


def read_image(path: Path, mode: int = cv2.IMREAD_COLOR) -> Image:
    picture = cv2.imdecode(np.fromfile(path, np.uint8), mode)
    if picture is None:
        raise ValueError(f"{path} is not a picture")
    return picture


def _card(path: Path) -> Image:
    picture = read_image(path)
    width = round(picture.shape[1] * CARD_HEIGHT / picture.shape[0])
    return cv2.resize(picture, (width, CARD_HEIGHT), interpolation=cv2.INTER_AREA)


def _cut_out(path: Path) -> Image:
    picture = read_image(path, cv2.IMREAD_UNCHANGED)
    if picture.shape[2:] != (4,):
        raise ValueError(f"{path} must be cut out, on a transparent ground")
    return picture


def _hand(path: Path) -> Image:
    """In the photo, the fingers point left and the wrist leaves by the right edge."""
    photo, scale = _cut_out(path)[:, ::-1], UNIT / HAND_PHOTO_UNIT
    hand = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    columns = np.flatnonzero((hand[..., 3] > 200).sum(axis=0) > UNIT / 2)
    if not columns.size:
        raise ValueError(f"{path} shows no hand")
    return hand[:, columns[0] :]


def rooms_without_cards(folder: Path) -> dict[str, Image]:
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
    return photos
