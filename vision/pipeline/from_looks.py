"""Follows one game from looks at its table: the scene observes them, and the tracker explains."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from juse.referee import Card, GameLog
from juse.referee.core.message import joined
from juse.vision.checkup.findings import undealt
from juse.vision.detection.sightings import Look
from juse.vision.geometry import Point, Polygon
from juse.vision.scene.observations import Showing
from juse.vision.scene.observer import Observations, Observer
from juse.vision.tracking.calling.piles import Role
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.vision.tracking.tracker import Tracker


@dataclass(frozen=True, slots=True)
class PileView:
    """Where a pile lies in the picture."""

    corners: Polygon
    role: Role
    seat: int | None = None
    top: Card | None = None
    doubtful: bool = False
    """It is face up, and its top card or its owner is not known for sure."""


class Referee:
    """`places` are the pixels at which the tracker's names sit, in the first new look."""

    def __init__(self, tracker: Tracker, places: Sequence[Point] = ()) -> None:
        self.tracker, self.observer, self.places = tracker, Observer(), places
        self.lacking = ""
        """Until a deal is found: what is seen, and what is lacking."""
        self.nearest_to_a_deal = ""
        """That, when the table held the most cards."""
        self._most_cards = -1

    @property
    def piles(self) -> tuple[PileView, ...]:
        in_picture = self.observer.in_picture
        return tuple(PileView(in_picture(pile.site), *pile[1:]) for pile in self.tracker.piles)

    def see(self, look: Look) -> list[tuple[float, Polygon]]:
        """Take in one look. Returns when and where each newly seen face was let go."""
        landings = self.tracker.see(observed := self._observe(look))
        self.lacking = "" if self.tracker.log.setup else self._lacking(observed)
        return [(view.time, self.observer.in_picture(view.site)) for view in landings]

    def resume(self, looks: Iterable[Look]) -> None:
        self.tracker.resume(map(self._observe, looks))

    def _lacking(self, observed: Observations) -> str:
        sides = Counter(view.showing for view in observed.views.values())
        piles, faces = sides[Showing.BACK], sides[Showing.FACE]
        finding = undealt(self.tracker.terms.game, piles, faces)
        lacking = joined([finding.what, finding.remedy]) if finding else ""
        if piles + faces > self._most_cards:
            self._most_cards, self.nearest_to_a_deal = piles + faces, lacking
        return lacking

    def _observe(self, look: Look) -> Observations:
        observed = self.observer.observe(look)
        self.tracker.places = self.observer.on_table(self.places)
        return observed


def follow_afresh(
    terms: GameTerms, looks: Iterable[Look], places: Sequence[Point] = (), *, is_whole: bool = True
) -> GameLog:
    """The log of one deal, calls and all. Unless the game `is_whole`, the last calls still wait."""
    referee, now = Referee(Tracker(GameLog(), terms), places), 0.0
    for look in looks:
        referee.see(look)
        now = look.time
        if referee.tracker.is_over:
            return referee.tracker.log
    if is_whole:
        referee.tracker.finish(now)
    return referee.tracker.log
