"""Scores the models on a folder of photos with a `labels.json`."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from juse.vision.detection.annotation import annotated
from juse.vision.detection.finder import Finder
from juse.vision.detection.reader import Reader
from juse.vision.detection.survey import survey
from juse.vision.sources.frames import Pixels
from juse.vision.sources.pictures import read_picture

TILE = 480  # pixels


def score(names: list[str], top: list[str], covered: list[str]) -> Counter[str]:
    """A name is wrong if it is of no card in view. Each unreadable covered card excuses one."""
    named = (Counter(names) & Counter(top)).total()
    strangers = (Counter(names) - Counter(top) - Counter(covered)).total()
    return Counter(cards=len(top), named=named, wrong=max(0, strangers - covered.count("?")))


def measure(
    folder: Path, finder: Finder, reader: Reader
) -> Iterator[tuple[str, Counter[str], Pixels | None]]:
    """Each photo's name and score, and a tile for the sheet if it has a mistake."""
    for file, truth in json.loads((folder / "labels.json").read_text()).items():
        picture = read_picture(folder / file)
        sightings = survey(picture, finder, reader).cards
        names = [str(seen.card) for seen in sightings if seen.card]
        result = score(names, truth["top"], truth["covered"])
        missed = Counter(truth["top"]) - Counter(names)
        if missed or result["wrong"]:
            caption = f"{file}: missed {' '.join(missed) or 'none'}, {result['wrong']} wrong"
            yield file, result, tile_of(annotated(picture, sightings), caption)
        else:
            yield file, result, None


def tile_of(picture: Pixels, caption: str) -> Pixels:
    scale = TILE / max(picture.shape[:2])
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    tile = np.zeros((TILE + 24, TILE, 3), np.uint8)
    tile[24 : 24 + small.shape[0], : small.shape[1]] = small
    cv2.putText(tile, caption, (4, 17), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255, 255, 255))
    return tile
