"""Learn decks from rendered photos, and then read them on other tables in other light.

python -m benchmarks.learning ART [--decks NAME...] [--tables N] [--seed N] [--mistakes FOLDER]

A name is a folder of ART/decks, or `novelty` for the deck that `datasets.novelty` draws.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

import numpy as np

from juse.datasets.art import Art
from juse.datasets.drawn_deck import NAMES
from juse.datasets.lessons import lesson_photo, table_photo
from juse.datasets.novelty import novelty_deck
from juse.datasets.surroundings import surface
from juse.vision.decks.deck import LAYOUTS, Deck
from juse.vision.decks.finding import PlainBackFinder
from juse.vision.decks.lesson import Lesson
from juse.vision.decks.reading import reader_for
from juse.vision.detection.annotation import annotated, label
from juse.vision.detection.reader import Reader
from juse.vision.detection.survey import survey
from juse.vision.detection.weights import SHIPPED, Weights
from juse.vision.geometry import overlap, polygon
from juse.vision.sources.pictures import read_picture, write_picture

LESSON_SURFACE = "scopy-panno.jpg"  # kept off the tables of the test
CARD_WIDTHS = (60, 100)  # pixels, as under a webcam
STEEPEST_VIEW = np.radians(40)
CALLED_FROM = 0.99  # odds on which a foul may be called
FACES_A_TABLE = 8  # beside one back
TABLES = ("single", "piles", "fingers", "strangers")


class TimedReader:
    """Keeps the CPU seconds of each read, by whether it named a card."""

    def __init__(self, reader):
        self._reader, self.seconds = reader, {True: [], False: []}

    def read(self, picture, corners):
        began = time.process_time()
        reading = self._reader.read(picture, corners)
        self.seconds[reading.confidence > 0.5].append(time.process_time() - began)
        return reading


def faces_of(name, folder, seed):
    if name == "novelty":
        return novelty_deck(seed, NAMES)
    paths = {path.stem: path for path in (folder / "decks" / name).iterdir()}
    paths.setdefault("back", min((folder / "backs").iterdir()))
    return {side: read_picture(paths[side]) for side in (*NAMES, "back") if side in paths}


def learn(rng, faces, cloth, finder, reader) -> tuple[Deck, float]:
    """The deck, from two photos at any rotation, and the CPU seconds that learning it took."""
    layout = "french" if len(faces) > len(NAMES) else "italian"
    rows = [list(map(str, row)) for row in LAYOUTS[layout]]
    photos = [
        lesson_photo(rng, faces, [["back"], *half], cloth, 110, rng.uniform(0, 2 * np.pi), 0.25)
        for half in (rows[:2], rows[2:])
    ]
    began = time.process_time()
    lesson = Lesson("benchmark", layout, finder, reader)
    for photo in photos:
        lesson.add(photo)
    return lesson.deck(), time.process_time() - began


def tables(rng, art, faces, kind, count):
    """Every face comes up in turn. All but `single` tables are untidy, and seen at a slant."""
    names = [name for name in faces if name != "back"]
    dealt = []
    for _ in range(count):
        if len(dealt) < FACES_A_TABLE:
            dealt += rng.permutation(names).tolist()
        tops, dealt = rng.permutation([*dealt[:FACES_A_TABLE], "back"]), dealt[FACES_A_TABLE:]
        if kind == "fingers":
            tops = tops[:6]  # Two rows, so that no arm lies over another card.
        slant = 0 if kind == "single" else rng.uniform(0, STEEPEST_VIEW)
        cloth, width = surface(rng, art, 1400, 1400), rng.uniform(*CARD_WIDTHS)
        how = {"piles": kind in ("piles", "strangers"), "fingers": kind == "fingers"}
        yield table_photo(rng, faces, tops.tolist(), cloth, width, slant, **how)


def score(sightings, cards, *, strangers=False) -> Counter[str]:
    """A name is wrong unless that card is on top at that place."""
    result = Counter("backs" if card.name == "back" else "faces" for card in cards)
    unnamed = list(cards)
    for seen in sightings:
        there = [card for card in unnamed if overlap(seen.corners, polygon(card.corners)) > 0.6]
        right = [card for card in there if card.name == label(seen)]
        if right and not (strangers and seen.card):
            unnamed = [card for card in unnamed if card is not right[0]]
            result["right" if seen.card else "backs right"] += 1
            result["sure"] += max(seen.odds.values(), default=0) >= CALLED_FROM
        elif seen.card:
            result["wrong"] += 1
            result["sure and wrong"] += seen.odds[seen.card] >= CALLED_FROM
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("art", type=Path)
    parser.add_argument("--decks", nargs="+", default=["italian-trevisane-lowres", "novelty"])
    parser.add_argument("--kinds", nargs="+", default=TABLES, choices=TABLES)
    parser.add_argument("--tables", type=int, default=26, help="of each kind, for each deck")
    parser.add_argument("--seed", type=int, default=200)
    parser.add_argument("--models", type=Path, help="a folder of other weights")
    parser.add_argument("--mistakes", type=Path, help="a folder for the tables that have any")
    args = parser.parse_args()
    weights = Weights.in_folder(args.models) if args.models else SHIPPED
    finder, stock = PlainBackFinder(weights.finder), Reader(weights=weights.reader)
    surfaces = {path.name: read_picture(path) for path in sorted(args.art.glob("surfaces/*.jpg"))}
    cloth, art = surfaces.pop(LESSON_SURFACE), Art()
    art.surfaces = list(surfaces.values())
    for name in args.decks:
        faces = faces_of(name, args.art, args.seed)
        deck, seconds = learn(np.random.default_rng(args.seed), faces, cloth, finder, stock)
        reader = TimedReader(reader_for(deck, weights=weights.reader))
        print(f"{name}: learned in {seconds:.1f} CPU seconds")
        for kind in args.kinds:
            rng = np.random.default_rng([args.seed, TABLES.index(kind), 1])
            strangers = kind == "strangers"
            shown = novelty_deck(args.seed + 1, NAMES) if strangers else faces
            total = Counter()
            for number, (picture, cards) in enumerate(tables(rng, art, shown, kind, args.tables)):
                sightings = survey(picture, finder, reader).cards
                result = score(sightings, cards, strangers=strangers)
                total += result
                missed = not strangers and result["right"] < result["faces"]
                if args.mistakes and (missed or result["wrong"]):
                    args.mistakes.mkdir(parents=True, exist_ok=True)
                    target = args.mistakes / f"{name}-{kind}-{number}.png"
                    write_picture(target, annotated(picture, sightings))
            print(
                f"  {kind:9} {total['right']:4} of {total['faces']} right"
                f" ({total['right'] / total['faces']:.1%}), {total['sure']} of them sure;"
                f" {total['wrong']} wrong, {total['sure and wrong']} of them sure;"
                f" {total['backs right']} of {total['backs']} backs",
                flush=True,
            )
        named, unnamed = (np.median(reader.seconds[key] or 0) * 1000 for key in (True, False))
        print(f"  median read: {named:.1f} CPU ms for a card, {unnamed:.1f} for anything else")


if __name__ == "__main__":
    main()
