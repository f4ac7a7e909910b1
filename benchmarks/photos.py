"""Score `juse detect` on a folder of photos with a `labels.json`.

python -m benchmarks.photos FOLDER [--mistakes SHEET.png]
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from juse import models
from juse.referee import FULL_DECK, ITALIAN_DECK
from juse.vision.detection.finder import Finder
from juse.vision.detection.reader import Reader
from juse.vision.detection.weights import Weights
from juse.vision.sources.frames import Pixels
from juse.vision.sources.pictures import write_picture
from support.photos import measure

MOST_TILES = 48


def sheet_of(tiles: list[Pixels]) -> Pixels:
    tiles = tiles[:MOST_TILES] + [np.zeros_like(tiles[0])] * (-len(tiles[:MOST_TILES]) % 4)
    return np.vstack([np.hstack(tiles[row : row + 4]) for row in range(0, len(tiles), 4)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--mistakes", type=Path, help="write a sheet of them to this picture")
    parser.add_argument("--models", type=Path, default=models.FOLDER, help="a folder of weights")
    parser.add_argument("--italian", action="store_true", help="name only a 40-card deck's cards")
    args = parser.parse_args()
    if not (args.folder / "labels.json").is_file():
        parser.error(f"{args.folder} has no labels.json")
    weights = Weights.in_folder(args.models)
    finder = Finder(weights.finder)
    reader = Reader(ITALIAN_DECK if args.italian else FULL_DECK, weights.reader)
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    tiles = []
    for file, result, tile in measure(args.folder, finder, reader):
        totals[str(Path(file).parent)] += result
        tiles += [] if tile is None else [tile]
    if args.mistakes and tiles:
        write_picture(args.mistakes, sheet_of(tiles))
    if len(totals) > 1:
        totals["all"] = sum(totals.values(), Counter())
    for group, total in totals.items():
        named, wrong, cards = total["named"], total["wrong"], max(1, total["cards"])
        print(
            f"{group:16} {named:4} of {cards:4} named ({named / cards:6.1%}),"
            f" {wrong:3} wrong ({wrong / cards:.1%})"
        )


if __name__ == "__main__":
    main()
