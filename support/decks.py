"""Rendered photos of a strange deck, for the tests of learning one."""

from functools import cache

import av
import cv2
import numpy as np

from juse.datasets.drawn_deck import NAMES, DrawnDeck
from juse.datasets.lessons import lesson_photo
from juse.datasets.novelty import novelty_deck
from juse.vision.decks.crops import crop_of
from juse.vision.decks.deck import LAYOUTS, Deck, Example, side_named

STRANGE = novelty_deck(5, NAMES)
GREEN, BROWN = (50, 90, 30), (40, 60, 100)


@cache
def ordinary():
    deck = DrawnDeck(23)
    return {name: deck.face(name) for name in NAMES} | {"back": deck.back()}


def rows_of(layout):
    return [[str(card) for card in row] for row in LAYOUTS[layout]]


def photo(rows, faces=STRANGE, colour=GREEN, seed=0, **view):
    cloth = np.full((8, 8, 3), colour, np.uint8)
    return lesson_photo(
        np.random.default_rng(seed), faces, rows, cloth, **{"card_width": 80} | view
    )


def lesson(rows, **how):
    """A photo of rows, with the face-down card above them."""
    return photo([["back"], *rows], **how)


def alone(face, width=90):
    """A picture of one upright card on a cloth, and its true corners."""
    height = round(width * face.shape[0] / face.shape[1])
    card = cv2.resize(face, (width, height), interpolation=cv2.INTER_AREA)
    picture = cv2.copyMakeBorder(card, *[100] * 4, cv2.BORDER_CONSTANT, value=BROWN)
    left, top, right, bottom = 99.5, 99.5, 99.5 + width, 99.5 + height
    return picture, ((left, top), (right, top), (right, bottom), (left, bottom))


def example(name, face):
    return Example(side_named(name), crop_of(*alone(face, 120)))


@cache
def learned(name="ceki", layout="french"):
    """The strange deck, as a perfect lesson would leave it."""
    sides = ["back", *(side for row in rows_of(layout) for side in row)]
    return Deck(name, layout, tuple(example(side, STRANGE[side]) for side in sides))


def twins():
    """Two cards of the strange deck that differ only in a mark, and where the mark is."""
    pairs = ((one, other) for one in NAMES for other in NAMES if one < other)
    for one, other in pairs:
        differs = (STRANGE[one] != STRANGE[other]).any(axis=2)
        if differs.mean() < 0.01:
            return one, other, np.argwhere(differs).mean(axis=0)[::-1] / differs.shape[::-1]
    raise AssertionError("the strange deck has no twins")


def still_video(path, picture, seconds=1):
    height, width = (side // 2 * 2 for side in picture.shape[:2])
    with av.open(str(path), "w") as video:
        settings = {"crf": "14", "preset": "ultrafast"}
        stream = video.add_stream("libx264", 2, settings, width=width, height=height)
        for _ in range(2 * seconds):
            frame = av.VideoFrame.from_ndarray(picture[:height, :width].copy(), "bgr24")
            video.mux(stream.encode(frame))
        video.mux(stream.encode())
    return path
