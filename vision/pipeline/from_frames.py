"""From frames to a game's log, with the piles and the pictures that a page shows."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from juse.referee import GameLog
from juse.vision.decks.deck import FRENCH, Deck
from juse.vision.decks.finding import detector_for
from juse.vision.detection.detector import LOOK_EVERY
from juse.vision.detection.sightings import Bounds, Look
from juse.vision.detection.weights import SHIPPED, Weights
from juse.vision.geometry import Point, Polygon
from juse.vision.pipeline.from_looks import PileView, Referee
from juse.vision.scene.observer import PlayArea
from juse.vision.sources.frames import Frame, Pixels
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.vision.tracking.tracker import Tracker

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
    """The cards have been gathered and are being dealt again, which is for another pipeline."""
    landings: tuple[tuple[float, Polygon], ...] = ()
    """When each newly seen face was let go, and where it lies in this frame."""
    play_area: PlayArea = field(default_factory=PlayArea)
    lacking: str = ""
    """Until a deal is found: what is seen, and what is lacking."""


class Pipeline:
    """`deck` is asked at every frame, so that a correction takes effect during the game.

    `places` say where each of the named sits, as shares of the picture's width and height. It looks
    at a frame if `every` seconds have passed since the last look.
    """

    def __init__(
        self,
        log: GameLog,
        terms: GameTerms,
        deck: Callable[[], Deck] = lambda: FRENCH,
        weights: Weights = SHIPPED,
        places: Sequence[Point] = (),
        every: float = LOOK_EVERY,
    ) -> None:
        self._terms, self._places, self._every = terms, places, every
        self._referee = Referee(Tracker(log, terms))
        self._bounds: Bounds | None = None
        self._deck, self._weights = deck, weights
        self._deck_read: Deck | None = None
        self._landings: deque[tuple[float, Callable[[], Pixels], Polygon]]
        self._landings = deque(maxlen=LANDINGS_KEPT)
        self._shown = {*log.calls, *log.questions}
        self._time = 0.0

    def set_thinking_time(self, seconds: float, unhurried: Iterable[int] = ()) -> None:
        """The seats in `unhurried` have no limit."""
        thinking_time = self._terms.thinking_time
        thinking_time.seconds, thinking_time.unhurried = seconds, frozenset(unhurried)

    @property
    def nearest_to_a_deal(self) -> str:
        """What was lacking when the table held the most cards."""
        return self._referee.nearest_to_a_deal

    def set_bounds(self, bounds: Bounds) -> None:
        """In shares of the picture's sides. They stay with the table if the camera moves."""
        self._bounds = bounds

    def resume(self, looks: Iterable[Look]) -> None:
        """Go on with a stored game, before any frame is fed. Later frames follow on its clock."""
        self._referee.resume(looks)

    def feed(self, frame: Frame) -> Update:
        self._time = frame.time
        if (deck := self._deck()) is not self._deck_read:
            self._read_by(deck)
        look = self._detector.look(frame)
        if look is None:
            return Update(frame.time, None, (), {})
        referee, (width, height) = self._referee, frame.size
        referee.places = [(x * width, y * height) for x, y in self._places]
        if bounds := self._bounds:
            look, self._bounds = replace(look, bounds=bounds.scaled(width, height)), None
        update, area = self.see(look, frame), referee.observer.play_area
        return replace(update, piles=referee.piles, play_area=area, lacking=referee.lacking)

    def see(self, look: Look, frame: Frame | None) -> Update:
        """For a look that was made elsewhere. Without its frame, calls have no evidence."""
        self._time, landings = look.time, tuple(self._referee.see(look))
        if frame:
            self._landings += [(time, frame.packed(), corners) for time, corners in landings]
        is_over = self._referee.tracker.is_over
        return Update(look.time, look, (), self._new_evidence(), is_over, landings)

    def finish(self) -> Update:
        """Call what was still waiting to be called."""
        self._referee.tracker.finish(self._time)
        return Update(self._time, None, self._referee.piles, self._new_evidence())

    def _read_by(self, deck: Deck) -> None:
        self._deck_read = deck
        cards = self._terms.game.deck(self._terms.options)
        self._detector = detector_for(deck, cards, self._weights, self._every)

    def _new_evidence(self) -> dict[int, Evidence]:
        evidence = {}
        log = self._referee.tracker.log
        times = {entry: call.time or 0 for entry, call in log.calls.items()}
        for entry, moment in (
            times | {n: asked.time for n, asked in log.questions.items()}
        ).items():
            if entry not in self._shown and self._landings:
                self._shown.add(entry)
                apart = [abs(time - moment) for time, _, _ in self._landings]
                _, unpacked, corners = self._landings[apart.index(min(apart))]
                evidence[entry] = Evidence(unpacked(), corners)
        return evidence
