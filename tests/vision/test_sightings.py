import json

import pytest

from juse.referee import Card, UnreadableError
from juse.vision.detection.sightings import Bounds, Hand, Look, Sighting
from juse.vision.geometry import scaling

CORNERS = ((0.0, 0.0), (10.0, 0.0), (10.0, 14.5), (0.0, 14.5))
ODDS = {Card.parse("10H"): 0.7, Card.parse("10D"): 0.25}


def test_a_look_survives_being_stored():
    hand = Hand((1, 2, 3, 4), (5, 6), (7, 8))
    look = Look(1.5, (Sighting(CORNERS, True, ODDS, 0.7, held=True),), (hand,), (CORNERS,), ())
    assert Look.from_json(json.loads(json.dumps(look.to_json()))) == look


def test_a_look_keeps_the_sway_the_bounds_and_a_backs_tint():
    back = Sighting(CORNERS, False, tint=(0.1, -0.3))
    look = Look(1.5, (back,), sway=tuple(range(9)), bounds=Bounds(CORNERS, CORNERS[:1]))
    assert Look.from_json(json.loads(json.dumps(look.to_json()))) == look


def test_a_look_that_was_steadied_is_stored_the_same_way_twice():
    look = Look(1, (Sighting(CORNERS, False),), limbs=(CORNERS,)).moved(scaling(1.2345))
    stored = json.dumps(look.to_json())
    assert json.dumps(Look.from_json(json.loads(stored)).to_json()) == stored


def test_a_look_as_the_first_release_stored_it_opens():
    seen = {"corners": CORNERS, "face_up": False, "odds": {}, "confidence": 1, "held": False}
    stored = {"format": 1, "time": 2, "sightings": [seen], "hands": [], "limbs": [], "motion": []}
    assert Look.from_json(stored) == Look(2, (Sighting(CORNERS, False),))


def test_a_look_of_a_later_format_is_refused():
    with pytest.raises(UnreadableError, match="newer"):
        Look.from_json(Look(0).to_json() | {"format": 2})


def test_a_doubtful_card_has_no_name():
    assert Sighting(CORNERS, True, ODDS, confidence=0.3).card is None
