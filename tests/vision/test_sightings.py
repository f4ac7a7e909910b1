import json

import pytest

from juse.referee import Card, UnreadableError
from juse.vision.detection.sightings import Hand, Look, Sighting

CORNERS = ((0.0, 0.0), (10.0, 0.0), (10.0, 14.5), (0.0, 14.5))
ODDS = {Card.parse("10H"): 0.7, Card.parse("10D"): 0.25}


def test_a_look_survives_being_stored():
    hand = Hand((1, 2, 3, 4), (5, 6), (7, 8))
    look = Look(1.5, (Sighting(CORNERS, True, ODDS, 0.7, held=True),), (hand,), (CORNERS,), ())
    assert Look.from_json(json.loads(json.dumps(look.to_json()))) == look


def test_a_look_of_a_later_format_is_refused():
    with pytest.raises(UnreadableError, match="newer"):
        Look.from_json(Look(0).to_json() | {"format": 2})


def test_a_doubtful_card_has_no_name():
    assert Sighting(CORNERS, True, ODDS, confidence=0.3).card is None
