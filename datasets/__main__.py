"""Render labelled tables: to look at, to score on, or to train another detector with."""

import argparse
import json
import sys
from pathlib import Path

import cv2
import numpy as np

from juse.datasets.art import Art
from juse.datasets.drawn_deck import NAMES
from juse.datasets.glyphs import find_fonts
from juse.datasets.scenes import LabelledScene, make_scene

SIZE = 800
CARD_WIDTHS = (70.0, 140.0)  # pixels: a 1080p camera over a table for two to eight
STEEPEST_VIEW = np.radians(40)
WHOLLY_IN_VIEW = 0.9
CLASSES = (*NAMES, "back", "hand")


def write_tables(folder: Path, art: Art, count: int, seed: int) -> None:
    """Write `images/`, YOLO's `labels/` and `data.yaml`, and the `labels.json` for scoring."""
    labels = {}
    for part in ("images", "labels"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for number in range(count):
        rng = np.random.default_rng([seed, number])
        scene = make_scene(
            rng, art, SIZE, CARD_WIDTHS, STEEPEST_VIEW, strange_share=0, cardless_share=0
        )
        file = f"images/{number:05}.jpg"
        cv2.imencode(".jpg", scene.picture)[1].tofile(folder / file)
        (folder / f"labels/{number:05}.txt").write_text(_yolo_lines(scene))
        faces = [card for card in scene.cards if card.name != "back"]
        partly = [card.name for card in faces if card.in_view < WHOLLY_IN_VIEW]
        labels[file] = {
            "top": [card.name for card in faces if card.in_view >= WHOLLY_IN_VIEW],
            "covered": [*partly, *(name for name in scene.covered if name != "back")],
        }
    (folder / "labels.json").write_text(json.dumps(labels))
    (folder / "data.yaml").write_text(f"train: images\nval: images\nnames: {json.dumps(CLASSES)}\n")


def _yolo_lines(scene: LabelledScene) -> str:
    things = [(card.name, card.corners) for card in scene.cards]
    things += [("hand", hand.box[[[0, 0], [1, 0], [1, 1], [0, 1]], [0, 1]]) for hand in scene.hands]
    return "".join(
        f"{CLASSES.index(name)} {' '.join(f'{(n + 0.5) / SIZE:.5f}' for n in corners.ravel())}\n"
        for name, corners in things
    )


def main() -> None:
    parser = argparse.ArgumentParser("python -m juse.datasets", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="where to write")
    add("--count", type=int, default=100, help="how many tables (default 100)")
    add("--seed", type=int, default=0)
    add("--art", type=Path, help="a folder of decks, backs and surfaces")
    add("--decks", nargs="+", default=[], metavar="DECK", help="use only these decks of the art")
    add("--fonts", type=Path, help="a folder of fonts for the drawn decks")
    options = parser.parse_args()
    decks = [Path(options.art or "", "decks", deck) for deck in options.decks]
    for path in (options.art, options.fonts, *decks):
        if path and not path.is_dir():
            parser.error(f"{path} is not a folder")
    fonts = find_fonts(options.fonts) if options.fonts else ()
    art = Art(fonts, drawn_share=0) if decks else Art(fonts)
    if options.art:
        art.add_folder(options.art, keep=options.decks)
    write_tables(options.folder, art, options.count, options.seed)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(str(error))
