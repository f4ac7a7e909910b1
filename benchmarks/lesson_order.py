"""How often a rendered lesson is refused for its order: laid rightly, and with each kind of slip.

python -m benchmarks.lesson_order ART [--decks NAME...] [--lessons N] [--slips N] [--seed N]

Each lesson is photographed and read once. A slip is then made by moving those pictures about.
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.learning import LESSON_SURFACE, faces_of
from juse.datasets.drawn_deck import NAMES
from juse.datasets.lessons import lesson_photo
from juse.vision.decks import crops
from juse.vision.decks.deck import LAYOUTS, DeckError
from juse.vision.decks.finding import PlainBackFinder
from juse.vision.decks.order import LaidCard, misplaced
from juse.vision.decks.rows import in_rows, laid_out
from juse.vision.detection.reader import Reader
from juse.vision.sources.pictures import read_picture

UNSEEN = ["anglo", "tigullio", "italian-trevisane-lowres", "novelty"]
CARD_WIDTHS = (60, 110)  # pixels


def read_lesson(rng, faces, cloth, finder, reader):
    """From two photos. Raises `DeckError` or `ValueError` if the rows are not all found."""
    rows, laid = LAYOUTS["french" if len(faces) > len(NAMES) else "italian"], []
    for half in (rows[:2], rows[2:]):
        names = [["back"], *([*map(str, row)] for row in half)]
        view = rng.uniform(*CARD_WIDTHS), rng.uniform(0, 2 * np.pi), 0.25
        photo = lesson_photo(rng, faces, names, cloth, *view)
        for places, found in zip(half, in_rows(laid_out(photo, finder))[1], strict=True):
            for place, corners in zip(places, found, strict=True):
                crop = crops.crop_of(photo, corners)
                laid.append(LaidCard.of(place, crop, reader.read(crop, crops.outline_in(crop))))
    return laid


def slipped(rng, slip, cards):
    """Which card lies in each place."""
    order = np.arange(cards).reshape(4, -1)
    if slip == "two cards":
        pair = rng.choice(cards, 2, replace=False)
        order.flat[pair] = pair[::-1]
    elif slip == "two rows":
        pair = rng.choice(4, 2, replace=False)
        order[pair] = order[pair[::-1]]
    elif slip == "an ace last":
        row = rng.integers(4)
        order[row] = np.roll(order[row], -1)
    return order.ravel()


def is_refused(laid, order):
    deck = [card.place for card in laid]
    moved = [laid[at]._replace(place=place) for at, place in zip(order, deck, strict=True)]
    return bool(misplaced(moved[: len(deck) // 2], deck) or misplaced(moved, deck))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("art", type=Path)
    parser.add_argument("--decks", nargs="+", default=UNSEEN)
    parser.add_argument("--lessons", type=int, default=10, help="of each deck")
    parser.add_argument("--slips", type=int, default=20, help="of each kind, in each lesson")
    parser.add_argument("--seed", type=int, default=300)
    args = parser.parse_args()
    finder, reader = PlainBackFinder(), Reader()
    cloth = read_picture(args.art / "surfaces" / LESSON_SURFACE)
    slips = {"no slip": 1} | dict.fromkeys(["two cards", "two rows", "an ace last"], args.slips)
    for name in args.decks:
        refused, tried = Counter(), Counter()
        for seed in range(args.seed, args.seed + args.lessons):
            rng = np.random.default_rng(seed)
            try:
                laid = read_lesson(rng, faces_of(name, args.art, seed), cloth, finder, reader)
            except (DeckError, ValueError):
                print(f"{name}: the rows of lesson {seed} were not all found")
                continue
            for slip in Counter(slips).elements():
                tried[slip] += 1
                refused[slip] += is_refused(laid, slipped(rng, slip, len(laid)))
        counts = ", ".join(f"{slip} {refused[slip]} of {tried[slip]}" for slip in slips)
        print(f"{name}: refused with {counts}", flush=True)


if __name__ == "__main__":
    main()
