"""Runs the live check for the set-up page."""

from threading import Lock, Timer
from typing import NamedTuple

from juse.referee import Game
from juse.vision.checkup.advice import Checkup, check_up
from juse.vision.checkup.quality import ANY_SHAPES, USUAL_SHAPES
from juse.vision.decks.deck import Deck
from juse.vision.decks.finding import finder_for
from juse.vision.decks.reading import reader_for
from juse.vision.detection.finder import Finder
from juse.vision.detection.mirror import EitherWay
from juse.vision.detection.reader import Reader
from juse.vision.detection.sightings import Bounds
from juse.vision.detection.weights import Weights
from juse.vision.sources.frames import Frame
from juse.web.shapes.setup import CheckupJson
from juse.web.views.play_area import describe_area
from juse.web.views.position import describe_cards

# The models are dropped this long after the last check, since a game needs the memory.
KEEP_SECONDS = 10.0


class _Loaded(NamedTuple):
    deck: Deck
    finder: Finder
    reader: Reader


class Inspector:
    """For any thread. It makes one check at a time, however many pages ask."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._lock = Lock()
        self._loaded: _Loaded | None = None
        self._last: tuple[tuple[object, ...], CheckupJson] | None = None
        self._dropping: Timer | None = None

    def check(
        self, frame: Frame, deck: Deck, game: Game, players: int | None, bounds: Bounds
    ) -> CheckupJson:
        with self._lock:
            asked = frame, deck, game, players, bounds
            if self._last is None or self._last[0] != asked:
                _, finder, reader = self._load(deck)
                shapes = USUAL_SHAPES if deck.layout == "french" else ANY_SHAPES
                checkup = check_up(frame, finder, EitherWay(reader), game, players, shapes, bounds)
                self._last = asked, _describe(checkup, frame.size, bounds)
            if self._dropping:
                self._dropping.cancel()
            self._dropping = Timer(KEEP_SECONDS, self.rest)
            self._dropping.daemon = True
            self._dropping.start()
            return self._last[1]

    def rest(self) -> None:
        """Drop the models. The next check loads them again."""
        with self._lock:
            self._loaded = self._last = None

    def _load(self, deck: Deck) -> _Loaded:
        if self._loaded is None or self._loaded.deck is not deck:
            finder = finder_for(deck, self._weights.finder)
            self._loaded = _Loaded(deck, finder, reader_for(deck, (), self._weights.reader))
        return self._loaded


def _describe(checkup: Checkup, size: tuple[int, int], bounds: Bounds) -> CheckupJson:
    return {
        "size": size,
        "findings": [
            {"fault": fault, "what": what, "remedy": remedy, "where": [*where]}
            for fault, what, remedy, where in checkup.findings
        ],
        "mounting": checkup.mounting,
        "cards": describe_cards(checkup.cards),
        "seats": [(round(x / size[0], 4), round(y / size[1], 4)) for x, y in checkup.seats],
        "play_area": describe_area(checkup.play_area, bounds),
    }
