"""Spoil rendered tables in one way at a time: when do the models fail, and when does set-up warn?

python -m benchmarks.checkup [--art FOLDER --decks NAME...] [--photos FOLDER]
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

from juse.datasets.art import UNSEEN_STYLE
from juse.datasets.films.props import drawn_props, loaded_props
from juse.datasets.mounting import Mounting, dealt_table
from juse.referee import FULL_DECK, GAMES
from juse.vision.checkup.advice import check_up
from juse.vision.checkup.findings import Fault
from juse.vision.detection.finder import Finder
from juse.vision.detection.reader import Reader
from juse.vision.detection.survey import survey
from juse.vision.geometry import overlap, polygon
from juse.vision.sources.frames import Frame
from juse.vision.sources.pictures import read_picture

STEPS = (
    ("card_width", Fault.SMALL, (100, 60, 50, 42, 34)),
    ("blur", Fault.BLUR, (0.02, 0.03, 0.04, 0.06)),
    ("light", Fault.DARK, (0.25, 0.15, 0.06, 0.03)),
    ("glare", Fault.GLARE, (0.7, 0.85, 0.96, 1.0)),
    ("slant", Fault.SLANT, (45, 55, 62, 70)),
)
OF_THE_PICTURE = {fault for _, fault, _ in STEPS}
UNSEEN_DECKS = 3


def sweep(decks, finder, reader) -> None:
    print(f"{'':18}{'faces named':>12}{'tables warned':>15}{'of another fault':>18}")
    for name, fault, values in STEPS:
        for value in values:
            total = Counter()
            for seed, props in enumerate(decks):
                discards = 0 if fault is Fault.GLARE else 4  # The glare lies on the centre.
                mounting = Mounting(**{name: value})
                table = dealt_table(np.random.default_rng(seed), props, mounting, 4, 4, discards)
                seen = survey(table.picture, finder, reader).cards
                checkup = check_up(
                    Frame.from_bgr(table.picture, 0), finder, reader, GAMES["muggins"]
                )
                found = {finding.fault for finding in checkup.findings} & OF_THE_PICTURE
                total.update(warned=int(fault in found), other=int(bool(found - {fault})))
                for card, corners in table.faces:
                    there = (s.card for s in seen if overlap(s.corners, polygon(corners)) > 0.5)
                    total.update(faces=1, named=int(card in there))
            named, warned = f"{total['named']}/{total['faces']}", f"{total['warned']}/{len(decks)}"
            print(f"{name:11}{value:<7}{named:>12}{warned:>15}{total['other']:>18}", flush=True)


def on_photos(folder: Path, finder, reader) -> None:
    paths, warned = sorted(folder.rglob("*.jpg")), Counter()
    for path in paths:
        checkup = check_up(Frame.from_bgr(read_picture(path), 0), finder, reader, GAMES["juse"])
        warned.update(f.fault.value for f in checkup.findings if f.fault in OF_THE_PICTURE)
    print(f"Warnings on {len(paths)} photos: {dict(warned)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--art", type=Path, help="a folder of decks, backs and surfaces")
    parser.add_argument("--decks", nargs="+", default=[], help="the decks of it to add")
    parser.add_argument("--photos", type=Path, help="real photos, to count warnings on")
    args = parser.parse_args()
    rng, networks = np.random.default_rng(0), (Finder(), Reader())
    decks = [drawn_props(rng, FULL_DECK, UNSEEN_STYLE + style) for style in range(UNSEEN_DECKS)]
    sweep(decks + [loaded_props(rng, FULL_DECK, args.art, name) for name in args.decks], *networks)
    if args.photos:
        on_photos(args.photos, *networks)


if __name__ == "__main__":
    main()
