"""What only pixels can show: a mirror, the light, a head, and a card that is not read twice."""

import cv2
import numpy as np
import pytest

from juse.datasets.art import UNSEEN_STYLE, Art
from juse.datasets.canvas import Canvas, Finish
from juse.datasets.drawn_deck import DrawnDeck
from juse.datasets.shapes import rectangle
from juse.vision.detection.detector import Detector
from juse.vision.detection.finder import Finder
from juse.vision.detection.reader import Reader
from juse.vision.detection.reading_cache import ReadingCache
from juse.vision.geometry import depth, middle, polygon, projected
from juse.vision.sources.frames import Frame

DECK = DrawnDeck(UNSEEN_STYLE + 3, 400)
CARDS = ("7H", "JS", "4C", "QD", "2S")


def outline(number):
    return rectangle(np.array([110 + 180 * number, 270]), 90, 128, 0.1)


def table_with(cards=CARDS):
    canvas = Canvas(np.full((540, 960, 3), (70, 120, 50), np.uint8), Finish())
    for number, name in enumerate(cards):
        canvas.lay_card(DECK.face(name), outline(number))
    return canvas.picture


def last_look(*pictures):
    detector = Detector(Finder(), Reader())
    return [detector.look(Frame.from_bgr(each, n / 5)) for n, each in enumerate(pictures)][-1]


def names(look):
    return tuple(str(seen.card) for seen in sorted(look.sightings, key=lambda s: middle(s.corners)))


def test_a_mirrored_picture_is_read():
    mirrored = np.ascontiguousarray(table_with()[:, ::-1])
    assert names(last_look(mirrored, mirrored)) == CARDS[::-1]


def test_a_light_that_is_switched_on_changes_no_card_and_hides_nothing():
    lit, dim = table_with(), (table_with() * 0.45).astype(np.uint8)
    look = last_look(dim, dim, lit, lit, lit)
    assert (names(look), look.limbs) == (CARDS, ())


def test_a_head_hides_a_card_which_has_therefore_not_gone():
    bare = table_with()
    leaning = [cv2.circle(bare.copy(), (470, y), 170, (25, 25, 30), -1) for y in (150, 220, 260)]
    look = last_look(bare, bare, *leaning)
    assert "4C" not in names(look)
    assert depth((470, 270), look.limbs) > 0


class CountingReader(Reader):
    reads = 0

    def read(self, picture, corners):
        self.reads += 1
        return super().read(picture, corners)


@pytest.mark.parametrize(
    ("then", "gain", "reads"), [("7D", 1, 1), ("7D", 0.7, 1), ("8D", 1, 2), ("7H", 1, 2)]
)
def test_a_card_is_read_again_only_if_another_lies_in_its_place(then, gain, reads):
    reader = CountingReader()
    cache, corners = ReadingCache(reader), polygon(outline(0))
    cache.read(table_with(["7D"]), corners)
    reading = cache.read((table_with([then]) * gain).astype(np.uint8), corners)
    assert (str(next(iter(reading.odds))), reader.reads) == (then, reads)


def test_a_swaying_camera_shows_nothing_moving_and_each_card_where_it_now_is():
    cloth = cv2.GaussianBlur(np.random.default_rng(0).normal(0, 90, (540, 960)), (0, 0), 5)
    table = (table_with() + cloth[..., None]).clip(0, 255).astype(np.uint8)
    sways = [cv2.getRotationMatrix2D((0, 0), n / 5, 1 + n / 400) for n in range(6)]
    look = last_look(*(cv2.warpAffine(table, s, (960, 540), borderMode=1) for s in sways))
    assert (names(look), look.motion) == (CARDS, ())
    last = max(middle(seen.corners) for seen in look.sightings)
    assert last == pytest.approx(sways[-1] @ (830, 270, 1), abs=3)
    assert projected(last, np.reshape(look.sway, (3, 3))) == pytest.approx((830, 270), abs=3)


def test_an_arm_that_sweeps_over_a_plain_cloth_is_no_sway():
    pictures = []
    for step in range(5):
        canvas = Canvas(table_with(CARDS[:2]), Finish())
        Art().hand(np.random.default_rng(1)).draw(canvas, np.array([500 + 15 * step, 150]), 3, 90)
        pictures.append(canvas.picture)
    assert last_look(*pictures).sway is None


def test_cards_are_found_on_a_table_that_was_empty_and_in_a_stream_that_shrinks():
    small = cv2.resize(table_with(), (720, 405), interpolation=cv2.INTER_AREA)
    assert names(last_look(table_with(()), *[table_with()] * 12)) == CARDS
    assert names(last_look(table_with(), small, small)) == CARDS
