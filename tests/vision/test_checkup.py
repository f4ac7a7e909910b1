"""The live check, on rendered tables. They are small, to be quick, and so their cards are too."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from juse.datasets.drawn_deck import strange_face
from juse.datasets.films.props import drawn_props
from juse.datasets.mounting import Mounting, dealt_table
from juse.referee import FULL_DECK, GAMES
from juse.vision.checkup.advice import check_up
from juse.vision.checkup.findings import Fault, undealt
from juse.vision.detection.finder import Finder
from juse.vision.detection.reader import Reader
from juse.vision.sources.frames import Frame

GOOD = Mounting(card_width=68, size=(1280, 720))


@pytest.fixture(scope="module")
def props():
    return drawn_props(np.random.default_rng(1), FULL_DECK[3::9], 1001)


@pytest.fixture(scope="module")
def networks():
    return Finder(), Reader()


@pytest.fixture
def check(props, networks):
    def check(game="juse", players=None, seats=4, centre=1, props=props, **mounting):
        rng = np.random.default_rng(2)
        table = dealt_table(rng, props, replace(GOOD, **mounting), seats, centre)
        return table, check_up(Frame.from_bgr(table.picture, 0), *networks, GAMES[game], players)

    return check


def faults(checkup):
    return [finding.fault for finding in checkup.findings]


@pytest.mark.parametrize(("game", "centre", "way"), [("juse", 1, 1), ("ti-vitti", 0, -1)])
def test_a_good_picture_has_its_seats_in_order_of_play(check, game, centre, way):
    table, checkup = check(game, centre=centre, slant=20, light=0.6, blur=0.01)
    assert faults(checkup) == []
    piles = [pile.mean(axis=0) for pile in table.draw_piles][::way]
    lowest = int(np.argmax([y for _, y in piles]))
    assert np.array(checkup.seats) == pytest.approx(np.roll(piles, -lowest, axis=0), abs=8)


@pytest.mark.parametrize(
    ("mounting", "fault", "words"),
    [
        ({"card_width": 46}, Fault.SMALL, "Lower the camera to about 60%"),
        ({"card_width": 20}, Fault.SMALL, "Lower the camera"),
        ({"blur": 0.035}, Fault.BLUR, "blurred"),
        ({"light": 0.12}, Fault.DARK, "too dark"),
        ({"light": 0.0}, Fault.DARK, "covers the lens"),
        ({"glare": 0.88}, Fault.GLARE, "Glare washes out"),
        ({"glare": 1.0}, Fault.GLARE, "part of the table"),
        ({"slant": 58, "card_width": 74}, Fault.SLANT, "too slanted"),
        ({"shift": (0, 1.8)}, Fault.OUT_OF_VIEW, "partly out of view, at the bottom"),
    ],
)
def test_each_fault_is_named_and_no_other(check, mounting, fault, words):
    [finding] = check(**mounting)[1].findings
    assert finding.fault is fault
    assert words in f"{finding.what} {finding.remedy}"


def test_a_white_cloth_is_not_glare(check, props):
    cloth = replace(props, surface=np.full((8, 8, 3), 250, np.uint8))
    assert Fault.GLARE not in faults(check(props=cloth)[1])


def test_a_pile_that_is_wholly_out_of_view_is_missed_by_its_count(check):
    [finding] = check(players=4, seats=3)[1].findings
    assert finding.what == "A pile is out of view: there are 4 players and 3 draw piles."


def test_an_unfinished_deal_is_told(check):
    [finding] = check("muggins", centre=3)[1].findings
    assert finding.what == "Muggins begins with 4 face up in the centre, and Juse sees 3."


def test_a_deck_that_cannot_be_read_is_not_blamed_on_the_camera(check, props):
    rng = np.random.default_rng(0)
    strange = replace(props, faces={card: strange_face(rng) for card in props.faces})
    assert faults(check("muggins", centre=4, props=strange)[1]) == [Fault.STRANGE_DECK]


@pytest.mark.parametrize(
    ("size", "fault", "height"),
    [
        ((1920, 1080), Fault.NOT_DEALT, "80 to 160 cm"),
        ((640, 480), Fault.FEW_PIXELS, "about 50 cm"),
    ],
)
def test_a_bare_table_is_told_how_high_to_mount(networks, size, fault, height):
    frame = Frame.from_bgr(np.full((*size[::-1], 3), 90, np.uint8), 0)
    checkup = check_up(frame, *networks, GAMES["juse"], 4)
    assert faults(checkup) == [fault]
    assert height in checkup.mounting


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_table_that_is_no_deal_is_told_what_it_lacks(game):
    for piles, faces in product(range(12), range(3)):
        finding = undealt(game, piles, faces)
        assert finding or (piles in game.players and faces >= game.dealt_to_centre(piles))
