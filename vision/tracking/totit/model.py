"""What the tracker must be told about Totit."""

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from juse.referee import Capture, Direction, Foul, Seen, Setup, Snapshot, start
from juse.vision.geometry import Point, angle_between, middle
from juse.vision.scene.observations import Showing, Site, View, Visit
from juse.vision.tracking.hypotheses import costs, weights
from juse.vision.tracking.hypotheses.clues import Clue, InSight
from juse.vision.tracking.hypotheses.game_model import (
    LANDED_FOR,
    LONGEST_WAIT,
    GameTerms,
    likely_names,
)
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis
from juse.vision.tracking.hypotheses.seats import side_of
from juse.vision.tracking.hypotheses.shortlist import Shortlist
from juse.vision.tracking.totit.explainer import BESIDE, SHOULDERS, CentreCircle, TotitExplainer

ONE_DEALER = 0.6  # radians within which two arms may be the same player's
FEWEST_CARDS = 4  # in the centre of a game that is under way


class TotitModel:
    def __init__(self, terms: GameTerms) -> None:
        self._terms = terms
        self._centre = CentreCircle((0.0, 0.0), 0.0)

    def is_dealt(
        self, view: View, opening: Mapping[Site, View], hypothesis: Hypothesis | None
    ) -> bool:
        """Until 18 lie there, every new card that one and the same arm brings is dealt."""
        faces, before = _faces(opening), opening.get(view.site)
        if view.showing is not Showing.FACE or (before and before.showing is Showing.FACE):
            return False
        plays = [play for play, _ in hypothesis.plays(3)] if hypothesis else []
        has_begun = (
            (hypothesis and hypothesis.lifted)
            or len(plays) > 1
            or any(isinstance(p, Capture) for p in plays)
        )
        if has_begun or not self._is_short(faces):
            return False
        if hypothesis is None or not view.arms:
            return hypothesis is None or not plays
        dealt = (each for each in faces.values() if each.brought and each.arms)
        if plays and hypothesis.homes[0]:
            dealer = complex(*hypothesis.homes[0])
        elif last := max(dealt, key=lambda each: each.time, default=None):
            dealer = self._side(last)
        else:
            return False  # It is a move, unless the same arm brings the next card too.
        return angle_between(cmath.phase(dealer), cmath.phase(self._side(view))) < ONE_DEALER

    def _side(self, view: View) -> complex:
        return sum((side_of(*arm, self._centre.middle, SHOULDERS) for arm in view.arms), 0j)

    def was_there(self, view: View, opening: Mapping[Site, View], hypothesis: Hypothesis) -> bool:
        is_short = self._is_short(_faces(opening)) and view.showing is Showing.FACE
        return is_short and not view.brought and view.arm is None

    def openings(self, opening: Mapping[Site, View], early: Sequence[Clue]) -> list[Hypothesis]:
        faces = _faces(opening)
        if len(faces) < FEWEST_CARDS:
            return []
        places = [view.scene.places[site] for site, view in faces.items()]
        at = middle(places)
        self._centre = CentreCircle(at, max(math.dist(at, place) for place in places))
        starts = [(len(faces) == self._terms.game.dealt_to_centre(2), 0.0)]
        stacks = sum(view.showing is Showing.BACK for view in opening.values())
        if starts[0][0] and stacks > 1:
            starts.append((False, weights.UNDER_WAY))
        return list(self._hypotheses(faces, starts))

    def _hypotheses(
        self, faces: Mapping[Site, View], starts: list[tuple[bool, float]]
    ) -> Iterator[Hypothesis]:
        terms, game = self._terms, self._terms.game
        counts = [len(terms.names)] if len(terms.names) in game.players else game.players
        for (cards, cost), seats, (is_fresh, surprise) in product(
            likely_names(faces), counts, starts
        ):
            tops, nowhere = tuple(cards.values()), (None,) * seats
            setup = Setup(game.name, terms.players(seats), tops, terms.options, camera=True)
            if not is_fresh:
                setup = replace(setup, centre=(), start=Snapshot((Seen(),) * seats, tops))
            for way in (None, Direction.COUNTER_CLOCKWISE)[: 1 + (seats > 2)]:
                position = start(replace(setup, direction=way))
                total = cost + surprise + (costs.OTHER_DIRECTION if way else 0)
                yield Hypothesis(
                    position, total, nowhere, nowhere, tuple(cards), nowhere, seats, (way, is_fresh)
                )

    def _is_short(self, faces: Mapping[Site, View]) -> bool:
        game = self._terms.game
        return len(faces) < game.dealt_to_centre(game.players[0])

    def reseat(self, view: View, before: Sequence[Hypothesis], after: Sequence[Hypothesis]) -> bool:
        return False

    def seats(self, hypothesis: Hypothesis, places: Mapping[Site, Point]) -> Sequence[Point | None]:
        centre, reach = complex(*self._centre.middle), self._centre.radius + BESIDE
        ways = (
            home and cmath.rect(reach, cmath.phase(complex(*home))) for home in hypothesis.homes
        )
        return [((centre + way).real, (centre + way).imag) if way else None for way in ways]

    def may_be_a_move(self, view: View) -> bool:
        return view.showing is not Showing.BACK and not view.same

    def explain(self, hypothesis: Hypothesis, clue: View | Visit, shortlist: Shortlist) -> None:
        if isinstance(clue, View) and not clue.same:
            TotitExplainer(hypothesis, clue, self._centre, shortlist).explain()
        else:
            shortlist.keep(hypothesis)

    def is_ripe(self, foul: Foul, hypothesis: Hypothesis, table: InSight, now: float) -> bool:
        made = foul.time or 0
        unseen = hypothesis.lifted or any(
            since < made and site in hypothesis.centre for site, since in table.hidden.items()
        )
        return now - made > (LONGEST_WAIT if unseen else LANDED_FOR)


def _faces(views: Mapping[Site, View]) -> dict[Site, View]:
    return {site: view for site, view in views.items() if view.showing is Showing.FACE}
