"""Explains a change in the centre.

A capture may show as a card laid on another, as a card laid beside it, or only as a card gone.
"""

import cmath
import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from juse import referee
from juse.referee import Capture, Card, Direction, Event, Place, Recount, Undo, challenge
from juse.referee.games.totit import COPIES
from juse.vision.geometry import Point, angle_between
from juse.vision.scene.observations import Showing, Site, View
from juse.vision.tracking import costs, weights
from juse.vision.tracking.seats import side_of
from juse.vision.tracking.shortlist import Shortlist
from juse.vision.tracking.story import Cause, Story, Told

SHOULDERS = 8.0  # card widths from the middle of the table
ARM_ERROR = 0.2  # radians by which an arm's side of the table is misjudged
UNEVEN = 0.3  # of the even spacing of seats, by which one is out
ELBOW_ROOM = 0.45  # radians between two players, at the least
BESIDE = 2.0  # card widths from the centre's outermost card, within which one is still laid there
UNSEEN_MOVE = 2.2  # seconds under cover in which a move can be made before the one that is seen
ONE_MOVE = 5.0  # seconds between laying a card down and taking it up with another
AN_ARM = 5  # cards that one arm hides, under which nobody else plays
CARDS_TRIED = 3


class Centre(NamedTuple):
    middle: Point
    radius: float


class Inquiry:
    def __init__(self, story: Story, view: View, centre: Centre, shortlist: Shortlist) -> None:
        self.story, self.view, self.site, self._shortlist = story, view, view.site, shortlist
        self._at = at = view.scene.places[view.site]
        self._beyond = max(0, math.dist(at, centre.middle) - centre.radius - BESIDE / 2)
        self._sides = [side_of(*arm, centre.middle, SHOULDERS) for arm in view.arms]

    def explain(self) -> None:
        if self.view.showing is Showing.FACE:
            self._explain_face()
        else:
            self._explain_bare_table()

    def _offer(self, story: Story | None, cost: float = 0.0) -> None:
        if story and self._shortlist.admits(story.cost + cost):
            self._shortlist.add(story._replace(cost=story.cost + cost, unchecked=frozenset()))

    def _offer_as(self, story: Story | None, card: Card | None, cost: float) -> None:
        self._offer(story, cost + costs.rereading(card, self.view.odds))

    # A face

    def _explain_face(self) -> None:
        story, view, site = self.story, self.view, self.site
        is_passing = view.glimpses or view.brief or view.struck or self._beyond > BESIDE / 2
        stray = costs.stray(view) / (1 + self._beyond)
        self._offer(story if is_passing else story.lapsing(view.time), stray)
        if pile := story.pile_at(site):
            nudged = weights.NUDGED * view.moved + weights.BROUGHT_BACK * view.brought
            self._offer_as(story, pile[-1], nudged)
        if view.struck:
            return
        if not view.glimpses:
            self._come_back()
        story = self._cleared(story)
        if site in story.discards:
            self._offer(
                story, weights.SHOWN_STACK + weights.SLID * (view.card not in story.pile_at(site))
            )
        elif pile := story.pile_at(site):
            self._plays(story, takes=site)
            self._plays(story.vacating(site).costing(weights.CROWDED))
        elif not view.glimpses:
            self._plays(story.costing(min(costs.MARGIN, weights.BEYOND_CENTRE * self._beyond)))

    def _come_back(self) -> None:
        """The card has been here before: it was lifted, slid, uncovered or wrongly taken."""
        story, site, scene = self.story, self.site, self.view.scene
        told = _last_play(story)
        if told and isinstance(play := told.event, Capture):
            if story.heap and story.heap[0] == site:  # The card on it has been thought better of.
                again = _with(story.without(told), story, arrives=site)._replace(heap=None)
                self._offer_as(
                    again, play.takes, weights.PUT_BACK + weights.CROWDED * bool(told.cost)
                )
            if not story.pile_at(site) or story.heap:
                undone = self._take_back(story, arrives=site)
                self._offer_as(undone, play.takes, weights.BEYOND_CENTRE * self._beyond)
                if (
                    undone and not story.heap
                ):  # Both are brought back, and the played one is on top.
                    self._offer_as(
                        undone, play.card, weights.BEYOND_CENTRE * self._beyond + weights.NUDGED
                    )
            if not story.heap and not story.pile_at(site) and self._beyond:
                stack = story.with_discard(play.seat, site)
                cost = weights.SHOWN_STACK + weights.BEYOND_CENTRE * max(0, 1 - self._beyond)
                self._offer_as(
                    stack,
                    max(play.card, play.takes, key=lambda c: self.view.odds.get(c, 0) if c else 0),
                    cost,
                )
        if story.last and isinstance(story.last.event, Undo) and (pile := story.pile_at(site)):
            self._offer_as(story, pile[-1], 0)
        if not story.pile_at(site):
            for number, (old, (card,)) in enumerate(
                zip(story.centre, story.position.centre, strict=True)
            ):
                if old is None or old in story.lifted or old in scene.hidden:
                    cost = weights.PUT_BACK if old == site or old is None else weights.MOVED_ASIDE
                    cost -= weights.GONE / 2 * (old in story.lifted)
                    self._offer_as(story.putting_down(old).with_centre(number, site), card, cost)

    def _plays(self, story: Story, takes: Site | None = None) -> None:
        view, read = self.view, list(islice(self.view.odds, CARDS_TRIED))
        unlisted = costs.unlisted(view.odds, CARDS_TRIED)
        for seat, seated in self._movers(story):
            for card in (*read, None):
                cost = _from_hand(story, card) + (
                    costs.reading(card, view.odds) if card else unlisted
                )
                cost += weights.ONE_GLIMPSE * (view.glimpses == 1)
                if not self._shortlist.admits(seated.cost + cost):
                    continue
                if takes:
                    after = _capture(seated, seat, card, takes, view.time)
                    if after and view.glimpses == 1 and after.has_fouled_since(story):
                        after = after.lapsing(view.time, Cause.GLIMPSED)
                    self._offer(after and after._replace(heap=(takes, card)), cost)
                else:
                    play = Place(seat, card, referee.Centre(), time=view.time)
                    self._offer(_after(seated, play, self.site, arrives=self.site), cost)

    # Bare table

    def _explain_bare_table(self) -> None:
        story, site, time = self.story, self.site, self.view.time
        told = _last_play(story)
        if story.heap and story.heap[0] == site:
            self._offer(story._replace(heap=None))
        elif site not in story.centre or site in story.lifted:
            self._offer(story)
        else:
            self._offer(story.lifting(site), weights.GONE)
            if told and isinstance(told.event, Place) and told.site == site:
                self._offer(self._take_back(story, gone=site))
            if told and time - (told.event.time or 0) < ONE_MOVE:
                self._second_half(told)
            for seat, seated in self._movers(self._cleared(story)):
                captured = _capture(seated, seat, None, site, time)
                self._offer(captured, costs.UNREAD + weights.UNSHOWN)

    def _second_half(self, told: Told) -> None:
        """What seemed a whole move was the first half of a capture."""
        story, site, play = self.story, self.site, told.event
        if isinstance(play, Place) and told.site:
            others = (
                story.lifted if told.site == site else {site} if told.site in story.lifted else ()
            )
            for other in others:
                before = _with(story.without(told), story, gone=told.site)
                before = before._replace(lifted=before.lifted - {other, told.site})
                self._offer(
                    _capture(before, play.seat, play.card, other, play.time or 0),
                    weights.LAID_BESIDE - weights.GONE,
                )
        elif isinstance(play, Capture) and story.heap:
            before = _with(story.without(told), story, arrives=story.heap[0])._replace(heap=None)
            if math.dist(self._at, self.view.scene.places[story.heap[0]]) < BESIDE:
                self._offer(
                    _capture(before, play.seat, play.card, site, play.time or 0),
                    weights.MISSED_ITS_CARD,
                )

    # Shared steps

    def _cleared(self, story: Story) -> Story:
        """Before another move, the last one's cards are usually gone, or under a hand."""
        cost = weights.STILL_LIFTED * len(story.lifted - {self.site})
        if story.heap:
            cost += (
                0 if story.heap[0] in (self.site, *self.view.scene.hidden) else weights.HEAP_LEFT
            )
        for site in story.lifted:
            story = story.vacating(site).lapsing(self.view.time)
        return story._replace(heap=None, cost=story.cost + cost)

    def _take_back(
        self, story: Story, *, arrives: Site | None = None, gone: Site | None = None
    ) -> Story | None:
        cost = weights.TAKEN_BACK if challenge(story.position) else weights.TAKEN_BACK_FOR_NOTHING
        undone = _after(story, Undo(time=self.view.time), None, arrives=arrives, gone=gone)
        return undone and undone._replace(heap=None, cost=undone.cost + cost)

    def _movers(self, story: Story) -> Iterator[tuple[int, Story]]:
        """Each seat that the arm may be from, and the story that has learned so where it sits."""
        view = self.view
        spans = sorted(
            view.time - since for since in (view.hidden_from, *view.scene.hidden.values())
        )
        had_cover = (
            spans[-1] > 2 * UNSEEN_MOVE or sum(span > UNSEEN_MOVE for span in spans) > AN_ARM
        )
        for seat in range(len(story.homes)) if story.has_moved else [0]:
            if view.player not in (None, seat):
                continue
            is_after_unseen = had_cover and story.has_moved and seat != story.position.to_move
            seated = story.lapsing(view.time, Cause.LONG_HIDDEN) if is_after_unseen else story
            if view.player is None and self._sides:
                each = [_sitting(story, seat, side) for side in self._sides]
                home, side = (
                    complex(*story.homes[seat] or (0, 0)),
                    self._sides[each.index(min(each))],
                )
                home += side * (min(each) < weights.WRONG_SIDE or not home)
                seated = seated.with_home(seat, (home.real, home.imag)).costing(
                    costs.of_either(each)
                )
            if self._shortlist.admits(seated.cost):
                yield seat, seated


def _sitting(story: Story, seat: int, side: complex) -> float:
    """That `seat` sits on this side. A home is the sum of the sides that its arm has come from."""
    angle = cmath.phase(side)
    known = {other: math.atan2(at[1], at[0]) for other, at in enumerate(story.homes) if at}
    if seat in known:
        return min(
            weights.WRONG_SIDE,
            weights.OFF_SIDE * (angle_between(angle, known[seat]) / ARM_ERROR) ** 2,
        )
    if not known:
        return 0.0
    seats, way = (
        len(story.homes),
        1 if story.position.setup.direction is not Direction.COUNTER_CLOCKWISE else -1,
    )
    step = way * math.tau / seats
    expected = cmath.phase(
        sum(cmath.rect(1, at + (seat - other) * step) for other, at in known.items())
    )
    is_crowded = any(angle_between(angle, at) < ELBOW_ROOM for at in known.values())
    spread = math.hypot(UNEVEN * step, ARM_ERROR)
    return (
        weights.NEW_SEAT
        + weights.ELBOW_TO_ELBOW * is_crowded
        + min(
            weights.UNEVEN_SEAT, weights.OFF_SIDE * (angle_between(angle, expected) / spread) ** 2
        )
    )


def _from_hand(story: Story, card: Card | None) -> float:
    position = story.position
    seen = position.centre.count((card,)) + sum(own.discard.count(card) for own in position.seats)
    return costs.UNREAD + (weights.THIRD_COPY * (seen >= COPIES) if card else weights.WILDCARD)


def _last_play(story: Story) -> Told | None:
    """The move that a take-back would reverse."""
    frame = story.position.history
    return next((told for told in story.told() if frame and told.before.index == frame.at), None)


def _capture(story: Story, seat: int, card: Card | None, site: Site, time: float) -> Story | None:
    if site not in story.centre:
        return None
    (takes,) = story.position.centre[story.centre.index(site)]
    return _after(story, Capture(seat, card, takes, time=time), site, gone=site)


def _after(
    story: Story,
    event: Event,
    site: Site | None,
    *,
    arrives: Site | None = None,
    gone: Site | None = None,
) -> Story | None:
    after = story.then(event, site)
    if after is None:
        return None
    after = _with(after, story, arrives=arrives, gone=gone)
    if not isinstance(event, Undo) and after.position.setup.start is None:
        is_over = not any(own.draw for own in after.position.seats)
        for seat in range(len(after.homes) * is_over):
            after = after.then(Recount(seat, 0, time=event.time)) or after
    return after


def _with(
    story: Story, old: Story, *, arrives: Site | None = None, gone: Site | None = None
) -> Story:
    """Give each card of the centre the site that it had in `old`, and a new one `arrives`."""
    lying = [
        pair
        for pair in zip(old.position.centre, old.centre, strict=True)
        if gone is None or pair[1] != gone
    ]
    sites: list[Site | None] = []
    for pile in story.position.centre:
        pair = next((pair for pair in lying if pair[0] == pile), None)
        if pair:
            lying.remove(pair)
        sites.append(pair[1] if pair else arrives)
        arrives = arrives if pair else None
    return story._replace(centre=tuple(sites), lifted=story.lifted - {gone})
