"""What the tracker must be told about Totit."""

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from juse.referee import Capture, Direction, Foul, Seen, Setup, Snapshot, start
from juse.vision.geometry import Point, angle_between, middle
from juse.vision.scene.observations import Showing, Site, View, Visit
from juse.vision.tracking import costs, weights
from juse.vision.tracking.calls import LANDED_FOR, LONGEST_WAIT
from juse.vision.tracking.clues import Clue, InSight
from juse.vision.tracking.family import Terms, likely_names
from juse.vision.tracking.seats import side_of
from juse.vision.tracking.shortlist import Shortlist
from juse.vision.tracking.story import Story
from juse.vision.tracking.totit.plays import BESIDE, SHOULDERS, Centre, Inquiry

ONE_DEALER = 0.6  # radians within which two arms may be the same player's
FEWEST_CARDS = 4  # in the centre of a game that is under way


class Totit:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._centre = Centre((0.0, 0.0), 0.0)

    def is_dealt(self, view: View, opening: Mapping[Site, View], story: Story | None) -> bool:
        """Until 18 lie there, every new card that one and the same arm brings is dealt."""
        faces, before = _faces(opening), opening.get(view.site)
        if view.showing is not Showing.FACE or (before and before.showing is Showing.FACE):
            return False
        plays = [play for play, _ in story.plays(3)] if story else []
        has_begun = (
            (story and story.lifted) or len(plays) > 1 or any(isinstance(p, Capture) for p in plays)
        )
        if has_begun or not self._is_short(faces):
            return False
        if story is None or not view.arms:
            return story is None or not plays
        dealt = (each for each in faces.values() if each.brought and each.arms)
        if plays and story.homes[0]:
            dealer = complex(*story.homes[0])
        elif last := max(dealt, key=lambda each: each.time, default=None):
            dealer = self._side(last)
        else:
            return False  # It is a move, unless the same arm brings the next card too.
        return angle_between(cmath.phase(dealer), cmath.phase(self._side(view))) < ONE_DEALER

    def _side(self, view: View) -> complex:
        return sum((side_of(*arm, self._centre.middle, SHOULDERS) for arm in view.arms), 0j)

    def was_there(self, view: View, opening: Mapping[Site, View], story: Story) -> bool:
        is_short = self._is_short(_faces(opening)) and view.showing is Showing.FACE
        return is_short and not view.brought and view.arm is None

    def openings(self, opening: Mapping[Site, View], early: Sequence[Clue]) -> list[Story]:
        faces = _faces(opening)
        if len(faces) < FEWEST_CARDS:
            return []
        places = [view.scene.places[site] for site, view in faces.items()]
        at = middle(places)
        self._centre = Centre(at, max(math.dist(at, place) for place in places))
        starts = [(len(faces) == self._terms.game.dealt_to_centre(2), 0.0)]
        stacks = sum(view.showing is Showing.BACK for view in opening.values())
        if starts[0][0] and stacks > 1:
            starts.append((False, weights.UNDER_WAY))
        return list(self._stories(faces, starts))

    def _stories(
        self, faces: Mapping[Site, View], starts: list[tuple[bool, float]]
    ) -> Iterator[Story]:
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
                yield Story(
                    position, total, nowhere, nowhere, tuple(cards), nowhere, seats, (way, is_fresh)
                )

    def _is_short(self, faces: Mapping[Site, View]) -> bool:
        game = self._terms.game
        return len(faces) < game.dealt_to_centre(game.players[0])

    def reseat(self, view: View, before: Sequence[Story], after: Sequence[Story]) -> bool:
        return False

    def seats(self, story: Story, places: Mapping[Site, Point]) -> Sequence[Point | None]:
        centre, reach = complex(*self._centre.middle), self._centre.radius + BESIDE
        ways = (home and cmath.rect(reach, cmath.phase(complex(*home))) for home in story.homes)
        return [((centre + way).real, (centre + way).imag) if way else None for way in ways]

    def may_be_a_move(self, view: View) -> bool:
        return view.showing is not Showing.BACK and not view.same

    def explain(self, story: Story, clue: View | Visit, shortlist: Shortlist) -> None:
        if isinstance(clue, View) and not clue.same:
            Inquiry(story, clue, self._centre, shortlist).explain()
        else:
            shortlist.keep(story)

    def is_ripe(self, foul: Foul, story: Story, table: InSight, now: float) -> bool:
        made = foul.time or 0
        unseen = story.lifted or any(
            since < made and site in story.centre for site, since in table.hidden.items()
        )
        return now - made > (LONGEST_WAIT if unseen else LANDED_FOR)


def _faces(views: Mapping[Site, View]) -> dict[Site, View]:
    return {site: view for site, view in views.items() if view.showing is Showing.FACE}
