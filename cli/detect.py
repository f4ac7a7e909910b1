"""`juse detect`: name the top cards in photos."""

import argparse
import json
from pathlib import Path
from typing import Any

from juse.cli.reading import add_reading_arguments, deck_of, weights_of
from juse.referee import JuseError
from juse.vision.decks.finding import finder_for
from juse.vision.decks.reading import reader_for
from juse.vision.detection.annotation import annotated, label
from juse.vision.detection.sightings import Sighting
from juse.vision.detection.survey import survey
from juse.vision.sources.pictures import read_picture, write_picture


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("images", nargs="+", metavar="IMAGE", help="JPEG, PNG, WebP or HEIC")
    add_reading_arguments(parser)
    parser.add_argument(
        "--json", action="store_true", help="print the cards, their corners and the hands as JSON"
    )
    parser.add_argument(
        "--annotate",
        type=Path,
        metavar="PATH",
        help="write the picture with its cards marked: to this file, or into this folder",
    )


def run(args: argparse.Namespace) -> int:
    """A picture that cannot be read is reported once the others have been done."""
    targets = _targets(args.images, args.annotate)
    weights, deck = weights_of(args), deck_of(args)
    finder, reader = finder_for(deck, weights.finder), reader_for(deck, weights=weights.reader)
    entries: list[dict[str, Any]] = []
    for file, target in zip(args.images, targets, strict=True):
        entry: dict[str, Any] = {"file": file, "cards": [], "hands": []}
        entries.append(entry)
        try:
            picture = read_picture(file)
            sightings, hands = survey(picture, finder, reader)
            entry["cards"] = [_describe(seen) for seen in sightings]
            entry["hands"] = [
                {"box": hand.box, "confidence": round(score, 4)} for hand, score in hands
            ]
            if not args.json:
                print(f"{file}: {' '.join(map(label, sightings)) or 'no cards'}")
            if target:
                write_picture(target, annotated(picture, sightings, hands))
        except JuseError as error:
            entry["error"] = str(error)
    errors = [entry["error"] for entry in entries if "error" in entry]
    if args.json and len(errors) < len(entries):
        print(json.dumps(entries))
    if errors:
        raise JuseError(" ".join(errors))
    return 0


def _describe(seen: Sighting) -> dict[str, Any]:
    name = label(seen)
    return {
        "card": None if name == "?" else name,
        "confidence": seen.confidence,
        "corners": seen.corners,
    }


def _targets(images: list[str], annotate: Path | None) -> list[Path | None]:
    """Where each annotated picture goes. None takes the place of a photo, or of another."""
    if annotate is None:
        return [None] * len(images)
    taken = {Path(image).resolve() for image in images}
    if annotate.suffix and not annotate.is_dir():
        if len(images) > 1:
            raise JuseError(f"{annotate} can hold one picture: give --annotate a folder.")
        if annotate.resolve() in taken:
            raise JuseError(f"{annotate} is the photo itself: give --annotate another name.")
        return [annotate]
    try:
        annotate.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise JuseError(f"{annotate} cannot be made a folder: {error.strerror}.") from None
    targets: list[Path | None] = []
    for stem in (Path(image).stem for image in images):
        target, copies = annotate / f"{stem}-cards.jpg", 1
        while target.resolve() in taken:
            copies += 1
            target = annotate / f"{stem}-cards-{copies}.jpg"
        taken.add(target.resolve())
        targets.append(target)
    return targets
