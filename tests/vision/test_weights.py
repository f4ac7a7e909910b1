"""The shipped weights on a small seeded set of rendered tables, in drawn decks that they never saw.

Raise these floors when better weights land. They sit a little below what is measured, because
rendering differs slightly between machines.
"""

from collections import Counter

import numpy as np
import pytest

from juse.datasets.__main__ import write_tables
from juse.datasets.art import UNSEEN_STYLE, Art
from juse.datasets.canvas import Canvas, Finish
from juse.datasets.drawn_deck import NAMES, DrawnDeck
from juse.datasets.shapes import pick, rectangle
from juse.vision.detection.finder import Finder
from juse.vision.detection.reader import Reader
from juse.vision.detection.survey import survey
from juse.vision.geometry import polygon, shift
from support.photos import measure

MISSES, WRONG = 10, 2  # of 132 cards, on tables with stripes of shadow, coloured light and wear


class UnseenDecks(Art):
    def face(self, rng):
        name = pick(rng, NAMES)
        return name, DrawnDeck(UNSEEN_STYLE + int(rng.integers(50))).face(name)


@pytest.fixture(scope="module")
def networks():
    return Finder(), Reader()


def on_cloth(*cards):
    """Each card is a name, a centre, a width and an angle."""
    canvas = Canvas(np.full((480, 640, 3), (60, 100, 40), np.uint8), Finish())
    for name, centre, width, angle in cards:
        quad = rectangle(np.array(centre), width, 1.42 * width, angle)
        canvas.lay_card(DrawnDeck(UNSEEN_STYLE + 3, 400).face(name), quad)
    return canvas.picture


def test_the_weights_have_not_got_worse(networks, tmp_path):
    write_tables(tmp_path, UnseenDecks(), count=40, seed=7)
    total = sum((result for _, result, _ in measure(tmp_path, *networks)), Counter())
    assert total["cards"] > 80
    assert total["named"] >= total["cards"] - MISSES, total
    assert total["wrong"] <= WRONG, total


@pytest.mark.parametrize("width", [40, 100, 280])
def test_true_corners_are_found_at_any_size(networks, width):
    [seen] = survey(on_cloth(("8D", (320, 240), width, 0.3)), *networks).cards
    true = polygon(rectangle(np.array([320, 240]), width, 1.42 * width, 0.3))
    assert str(seen.card) == "8D"
    assert shift(seen.corners, true) < 0.04 * width


def test_only_the_top_of_a_fan_is_listed(networks):
    fan = on_cloth(*((name, (250 + 45 * n, 240), 110, n / 8) for n, name in enumerate(NAMES[3:7])))
    assert [str(seen.card) for seen in survey(fan, *networks).cards] == [NAMES[6]]


def test_a_card_that_shows_one_index_is_known_to_be_covered_and_mostly_named(networks):
    corners, named = polygon(rectangle(np.array([300, 240]), 110, 156)), 0
    for name in NAMES:
        picture = on_cloth((name, (300, 240), 110, 0), ("3H", (350, 270), 110, 0))
        reading = networks[1].read(picture, corners)
        assert reading.covered > 0.9
        named += str(reading.sighting(held=False).card) == name
    assert named >= 35


def test_bare_cloth_is_no_card(networks):
    corners = polygon(rectangle(np.array([300, 240]), 110, 156))
    assert networks[1].read(on_cloth(), corners).is_card < 0.1
