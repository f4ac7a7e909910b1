"""From frames to a game's log, with the piles and the pictures that a page shows."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from juse.referee import GAMES, GameLog
from juse.vision.decks.deck import FRENCH, Deck
from juse.vision.decks.reading import reader_for
from juse.vision.detection.detector import Detector
from juse.vision.detection.finder import Finder
from juse.vision.detection.sightings import Look
from juse.vision.detection.weights import SHIPPED, Weights
from juse.vision.geometry import Point, Polygon
from juse.vision.sources.frames import Frame, Pixels
from juse.vision.tracking.patience import THINKING_TIME, Patience
from juse.vision.tracking.piles import PileView
from juse.vision.tracking.tracker import Tracker

__all__ = ["Evidence", "PileView", "Pipeline", "Update"]

LANDINGS_KEPT = 14  # more than are played between a move and a call or a question about it


@dataclass(frozen=True, slots=True)
class Evidence:
    """The table when a card had just been let go, and where that card lay."""

    picture: Pixels
    corners: Polygon


@dataclass(frozen=True, slots=True)
class Update:
    time: float
    look: Look | None
    """`None` for a frame between looks."""
    piles: tuple[PileView, ...]
    evidence: Mapping[int, Evidence]
    """For each call or question just made, by the id of its entry."""
    is_over: bool = False
    """The cards have been gathered and are being dealt again: call `next_deal`."""
    landings: tuple[tuple[float, Polygon], ...] = ()
    """When each newly seen face was let go, and where it lies in this frame."""


class Pipeline:
    """`deck` is asked at every frame, so that a correction takes effect during the game.

    `places` say where each of `names` sits, as shares of the picture's width and height.
    """

    def __init__(
        self,
        log: GameLog,
        game: str,
        names: Sequence[str] = (),
        deck: Callable[[], Deck] = lambda: FRENCH,
        weights: Weights = SHIPPED,
        options: Collection[str] = (),
        thinking_time: float = THINKING_TIME,
        places: Sequence[Point] = (),
    ) -> None:
        self._places = places
        self._patience = Patience(thinking_time)
        self._tracker = Tracker(log, game, names, self._patience, options)
        self._cards = GAMES[game].deck(frozenset(options))
        self._deck, self._weights, self._finder = deck, weights, Finder(weights.finder)
        self._read_by(deck())
        self._landings: deque[tuple[float, Frame, Polygon]] = deque(maxlen=LANDINGS_KEPT)
        self._shown = {*log.calls, *log.questions}
        self._time = 0.0

    def set_thinking_time(self, seconds: float, unhurried: Iterable[int] = ()) -> None:
        """The seats in `unhurried` have no limit."""
        self._patience.seconds, self._patience.unhurried = seconds, frozenset(unhurried)

    def resume(self, looks: Iterable[Look]) -> None:
        """Go on with a stored game, before any frame is fed. Later frames follow on its clock."""
        self._tracker.resume(looks)

    def feed(self, frame: Frame) -> Update:
        self._time = frame.time
        if (deck := self._deck()) is not self._deck_read:
            self._read_by(deck)
        look = self._lookout.look(frame)
        if look is None:
            return Update(frame.time, None, (), {})
        tracker, (width, height) = self._tracker, frame.size
        tracker.places = [(x * width, y * height) for x, y in self._places]
        landings = tuple(tracker.see(look))
        self._landings += [(time, frame, corners) for time, corners in landings]
        evidence = self._new_evidence()
        return Update(frame.time, look, tracker.piles, evidence, tracker.is_over, landings)

    def next_deal(self, log: GameLog) -> None:
        """Follow the next game into another log."""
        self._tracker, self._shown = self._tracker.next_deal(log), set()

    def finish(self) -> Update:
        """Call what was still waiting to be called."""
        self._tracker.finish(self._time)
        return Update(self._time, None, self._tracker.piles, self._new_evidence())

    def _read_by(self, deck: Deck) -> None:
        self._deck_read = deck
        reader = reader_for(deck, self._cards, self._weights.reader)
        self._lookout = Detector(self._finder, reader)

    def _new_evidence(self) -> dict[int, Evidence]:
        evidence = {}
        log = self._tracker.log
        times = {entry: call.time or 0 for entry, call in log.calls.items()}
        for entry, moment in (
            times | {n: asked.time for n, asked in log.questions.items()}
        ).items():
            if entry not in self._shown and self._landings:
                self._shown.add(entry)
                apart = [abs(time - moment) for time, _, _ in self._landings]
                _, frame, corners = self._landings[apart.index(min(apart))]
                evidence[entry] = Evidence(frame.bgr(), corners)
        return evidence
