from dataclasses import replace

import cv2
import numpy as np
import pytest

from juse.datasets.drawn_deck import NAMES
from juse.datasets.novelty import novelty_deck
from juse.referee import ITALIAN_DECK, Card
from juse.vision.decks.correcting import clear_crop
from juse.vision.decks.deck import FRENCH, DeckError
from juse.vision.decks.reading import reader_for
from juse.vision.detection.annotation import label
from juse.vision.detection.sightings import Sighting
from juse.vision.geometry import polygon, shift
from support.decks import STRANGE, alone, example, learned, ordinary, twins

CALLED_FROM = 0.99


@pytest.fixture(scope="module")
def reader():
    return reader_for(learned())


def name_of(reader, face):
    return label(reader.read(*alone(face)).sighting(held=False))


def test_every_card_is_named_surely_in_dim_warm_light_either_way_up(reader):
    for number, name in enumerate(NAMES):
        way = (1, -1)[number % 2]
        picture, corners = alone(STRANGE[name][::way, ::way], 70)
        reading = reader.read((picture * (0.35, 0.5, 0.6)).astype(np.uint8), corners)
        assert reading.odds[Card.parse(name)] > CALLED_FROM


def test_a_plain_back_is_a_back(reader):
    assert name_of(reader, STRANGE["back"]) == "back"


def test_what_is_no_card_of_the_deck_is_not_named(reader):
    strangers = [*novelty_deck(6, NAMES[:12]).values(), *list(ordinary().values())[::5]]
    strangers.append(np.random.default_rng(0).integers(0, 256, (140, 100, 3), np.uint8))
    assert {name_of(reader, face) for face in strangers} <= {"?", "back"}


@pytest.mark.parametrize("missed", [0.08, 0.4])
def test_an_outline_that_misses_an_end_of_the_card_is_mended(reader, missed):
    picture, corners = alone(STRANGE["7H"])
    short = np.array(corners)
    short[2:, 1] -= missed * (corners[2][1] - corners[1][1])
    reading = reader.read(picture, polygon(short))
    assert reading.sighting(held=False).card == Card.parse("7H")
    assert shift(reading.corners, corners) < 2


def test_a_finger_on_the_only_mark_leaves_no_grounds_for_a_call(reader):
    one, other, mark = twins()
    for name in (one, other):
        face = STRANGE[name].copy()
        x, y = (mark * face.shape[1::-1]).astype(int).tolist()
        cv2.line(face, (0, y), (x, y), (110, 140, 200), 64)
        assert max(reader.read(*alone(face)).odds.values(), default=0) < CALLED_FROM


def test_a_card_that_the_game_lacks_is_not_taken_for_one_that_it_has():
    reader = reader_for(learned(), ITALIAN_DECK)
    assert [name_of(reader, STRANGE[name]) for name in ("7H", "8H")] == ["7H", "?"]


def test_a_correction_overrules_the_lesson_and_the_latest_stands():
    corrections = example("2C", STRANGE["AC"]), example("3C", STRANGE["AC"])
    for count, name in ((1, "2C"), (2, "3C")):
        reader = reader_for(replace(learned(), corrections=corrections[:count]))
        assert name_of(reader, STRANGE["AC"]) == name
        assert name_of(reader, STRANGE["4C"]) == "4C"


def test_a_correction_of_a_built_in_deck_touches_only_that_card_and_allows_no_call():
    faces = ordinary()
    reader = reader_for(replace(FRENCH, corrections=(example("KD", faces["5S"]),)))
    assert [name_of(reader, faces[name]) for name in ("5S", "5C", "4S")] == ["KD", "5C", "4S"]
    assert reader.read(*alone(faces["5S"])).odds[Card.parse("KD")] < CALLED_FROM


@pytest.mark.parametrize(
    ("width", "blur", "held", "rows", "fault"),
    [
        (90, 0.5, True, None, "a hand is on it"),
        (40, 0.5, False, None, "too small"),
        (90, 3.0, False, None, "blurred"),
        (90, 0.5, False, 220, "out of view"),
    ],
)
def test_a_correction_needs_a_clear_crop(width, blur, held, rows, fault):
    picture, corners = alone(STRANGE["AC"], width)
    seen = Sighting(corners, face_up=True, held=held)
    with pytest.raises(DeckError, match=fault):
        clear_crop(cv2.GaussianBlur(picture, (0, 0), blur)[:rows], seen, [seen])
