"""Score `juse detect` on what was left out of training: photos of hands, deck styles and rooms.

python -m benchmarks.stand_ins REAL [--models FOLDER] [--fonts FOLDER] [--mistakes SHEET.png]

REAL holds `hands/` and `pinochle/`. The hands and the rooms are photographs. The unusual decks are
drawn, and are laid in those rooms.
"""

import argparse
import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

import cv2
import numpy as np

from benchmarks.photos import sheet_of
from juse.datasets.art import Art, read_image, rooms_without_cards
from juse.datasets.canvas import Canvas, Finish
from juse.datasets.cut_out_hands import CutOutHand
from juse.datasets.drawn_deck import NAMES
from juse.datasets.glyphs import find_fonts
from juse.datasets.optics import photograph
from juse.datasets.printed_tables import printed_table
from juse.datasets.shapes import Image, Rng, heading, pick, rectangle
from juse.datasets.unusual_decks import UnusualDeck
from juse.vision.detection.annotation import annotated
from juse.vision.detection.finder import Finder
from juse.vision.detection.reader import Reader
from juse.vision.detection.survey import Survey, survey
from juse.vision.detection.weights import SHIPPED, Weights
from juse.vision.geometry import depth, inside, middle, polygon
from juse.vision.sources.pictures import write_picture
from support.photos import tile_of

HELD_OUT_ROOMS = ("IMG_25[0-4]*", "cam_image[34]*")
TRAINED_HANDS = ("*-[01]??", "*-2[01]?")
FIRST_STYLE = 10_000_000
PICTURES = 60  # of each kind that is made
SIZE = (960, 540)
BLUE_CAST = (1.0, 0.8, 0.55)


class StandIns:
    def __init__(self, real: Path, weights: Weights, fonts: Path | None) -> None:
        self._real, self._networks = real, (Finder(weights.finder), Reader(weights=weights.reader))
        self._art = Art(find_fonts(fonts) if fonts else ())
        self._art.add_folder(real, keep=["none"], skip=TRAINED_HANDS)
        self._rooms = {
            file: room
            for file, room in rooms_without_cards(real / "pinochle").items()
            if any(fnmatch(file, pattern) for pattern in HELD_OUT_ROOMS)
        }

    def measure(self) -> Iterator[tuple[str, Counter[str], Image, Survey]]:
        for file in self._rooms:
            yield "real rooms", *self._real_room(file)
        for number in range(PICTURES):
            rng = np.random.default_rng([1, number])
            yield "hands", *self._hands(rng)
            yield "unusual decks", *self._deck(rng, FIRST_STYLE + number)
            yield "printed tables", *self._printed(rng)

    def _real_room(self, file: str) -> tuple[Counter[str], Image, Survey]:
        """Its author boxed each card, and gave its rank. No hand is in view."""
        with (self._real / "pinochle/boxes.csv").open(newline="") as table:
            rows = [row for row in csv.DictReader(table) if row["file"] == file]
        picture = read_image(self._real / "pinochle" / file)
        found, result = survey(picture, *self._networks), Counter[str]()
        boxes = [
            tuple(float(row[edge]) for edge in ("xmin", "ymin", "xmax", "ymax")) for row in rows
        ]
        for seen in found.cards:
            result["phantoms"] += not any(inside(middle(seen.corners), box) for box in boxes)
        return result + Counter({"pictures": 1, "false hands": len(found.hands)}), picture, found

    def _hands(self, rng: Rng) -> tuple[Counter[str], Image, Survey]:
        canvas, width = self._room(rng), rng.uniform(40, 100)
        backs = []
        for side in (-1, 1):
            angle = rng.normal(np.pi / 2 + side * np.pi / 2, 0.6)
            fingertip = np.array(SIZE) * (
                0.5 + side * rng.uniform(0.05, 0.3),
                rng.uniform(0.3, 0.7),
            )
            hand = CutOutHand.dressed(rng, pick(rng, self._art.hands))
            outline = hand.draw(canvas, fingertip, angle, width)
            backs.append(tuple(outline.mean(axis=0) - heading(angle) * width * 0.3))
        picture = photograph(rng, canvas.picture, 1.5)
        found = survey(picture, *self._networks)
        backs = [back for back in backs if inside(back, (0, 0, *SIZE))]
        caught = sum(any(inside(back, each.hand.box) for each in found.hands) for back in backs)
        result = Counter(pictures=1, wanted=len(backs), found=caught, phantoms=len(found.cards))
        return result, picture, found

    def _deck(self, rng: Rng, style: int) -> tuple[Counter[str], Image, Survey]:
        canvas, width = self._room(rng), rng.uniform(60, 110)
        deck, laid = UnusualDeck(style, 300, self._art.fonts), []
        for number, name in enumerate(rng.choice(NAMES, 4, replace=False)):
            centre = np.array(SIZE) * (0.14 + 0.24 * number, rng.uniform(0.3, 0.7))
            quad = rectangle(centre, width, 1.42 * width, rng.uniform(0, 2 * np.pi))
            canvas.lay_card(deck.face(name), quad)
            laid.append((name, polygon(quad)))
        picture = photograph(rng, cv2.transform(canvas.picture, np.diag(BLUE_CAST)), 1.2)
        found, result = survey(picture, *self._networks), Counter(pictures=1, wanted=len(laid))
        for seen in found.cards:
            true = next(
                (name for name, quad in laid if depth(middle(seen.corners), [quad]) > 0), None
            )
            is_wrong = seen.card is not None and str(seen.card) != true
            result.update(found=str(seen.card) == true, wrong=is_wrong, phantoms=true is None)
        return result, picture, found

    def _printed(self, rng: Rng) -> tuple[Counter[str], Image, Survey]:
        width = rng.uniform(50, 110)
        picture = photograph(rng, printed_table(rng, self._art, SIZE, (width, 1.42 * width)), 1.2)
        found = survey(picture, *self._networks)
        counts = {"pictures": 1, "phantoms": len(found.cards), "false hands": len(found.hands)}
        return Counter(counts), picture, found

    def _room(self, rng: Rng) -> Canvas:
        room = pick(rng, list(self._rooms.values()))
        room = room if room.shape[1] > room.shape[0] else np.rot90(room)
        return Canvas(cv2.resize(room, SIZE), Finish.random(rng))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real", type=Path)
    parser.add_argument("--models", type=Path, help="a folder of weights")
    parser.add_argument("--fonts", type=Path, help="a folder of fonts for the drawn decks")
    parser.add_argument("--mistakes", type=Path, help="write a sheet of them to this picture")
    args = parser.parse_args()
    weights = Weights.in_folder(args.models) if args.models else SHIPPED
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    tiles = []
    for kind, result, picture, found in StandIns(args.real, weights, args.fonts).measure():
        totals[kind].update(result)
        faults = result["wrong"] + result["phantoms"] + result["false hands"]
        if faults or result["found"] < result["wanted"]:
            tiles.append(tile_of(annotated(picture, *found), kind))
    if args.mistakes and tiles:
        write_picture(args.mistakes, sheet_of(tiles))
    for kind, total in totals.items():
        print(f"{kind:15}", ", ".join(f"{name} {count}" for name, count in total.items()))


if __name__ == "__main__":
    main()
