"""Reads cards whether or not the camera mirrors its picture, as many webcams do."""

import math
from dataclasses import replace

from juse.referee import Card
from juse.vision.detection.reader import Reading, Reads
from juse.vision.detection.reading_cache import ReadingCache
from juse.vision.geometry import Polygon
from juse.vision.sources.frames import Pixels

# Each card votes with the logarithm of how much less doubt one way leaves: about 3 for a French
# card the right way round, and 1 for an Italian one, which has no index.
LEANING = 1.5
DECIDED = 9.0
LEAST_DOUBT = 0.002
VOTES_FROM = 0.9  # the confidence, either way, from which a card is clear enough to vote
MOST_VOTERS = 20  # cards, after which a deck that looks the same both ways is left in peace


class EitherWay:
    """Reads each card both ways, until it is clear which is right."""

    def __init__(self, reader: Reads) -> None:
        self._plain, self._mirrored = ReadingCache(reader), ReadingCache(reader)
        self._votes: dict[Card, float] = {}

    def read(self, picture: Pixels, corners: Polygon) -> Reading:
        lead = sum(self._votes.values())
        reading = self._read(picture, corners, mirrored=lead > LEANING)
        is_decided = abs(lead) > DECIDED or len(self._votes) >= MOST_VOTERS
        if is_decided or reading.face < 0.5 or reading.held > 0.5:
            return reading
        other = self._read(picture, corners, mirrored=lead <= LEANING)
        plain, mirrored = (other, reading) if lead > LEANING else (reading, other)
        surer = max(plain, mirrored, key=lambda each: each.confidence)
        if surer.confidence > VOTES_FROM:
            doubts = [1 + LEAST_DOUBT - each.confidence for each in (plain, mirrored)]
            self._votes[next(iter(surer.odds))] = math.log(doubts[0] / doubts[1])
        return mirrored if sum(self._votes.values()) > LEANING else plain

    def _read(self, picture: Pixels, corners: Polygon, *, mirrored: bool) -> Reading:
        if not mirrored:
            return self._plain.read(picture, corners)
        reading = self._mirrored.read(picture, corners[::-1])
        return replace(reading, corners=reading.corners[::-1])
