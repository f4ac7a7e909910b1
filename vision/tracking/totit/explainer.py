"""Explains a change in the centre.

A capture may show as a card laid on another, as a card laid beside it, or only as a card gone.
"""

import cmath
import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from juse.referee import Capture, Card, Centre, Direction, Event, Place, Recount, Undo, challenge
from juse.referee.rules.capturing import COPIES, hand_size
from juse.vision.geometry import Point, angle_between
from juse.vision.scene.observations import Showing, Site, View
from juse.vision.tracking.hypotheses import costs, weights
from juse.vision.tracking.hypotheses.hypothesis import Cause, Hypothesis, Told
from juse.vision.tracking.hypotheses.seats import side_of
from juse.vision.tracking.hypotheses.shortlist import Shortlist

SHOULDERS = 8.0  # card widths from the middle of the table
ARM_ERROR = 0.2  # radians by which an arm's side of the table is misjudged
UNEVEN = 0.3  # of the even spacing of seats, by which one is out
ELBOW_ROOM = 0.45  # radians between two players, at the least
BESIDE = 2.0  # card widths from the centre's outermost card, within which one is still laid there
UNSEEN_MOVE = 2.2  # seconds under cover in which a move can be made before the one that is seen
ONE_MOVE = 5.0  # seconds between laying a card down and taking it up with another
AN_ARM = 5  # cards that one arm hides, under which nobody else plays
CARDS_TRIED = 3


class CentreCircle(NamedTuple):
    middle: Point
    radius: float


class TotitExplainer:
    def __init__(
        self, hypothesis: Hypothesis, view: View, centre: CentreCircle, shortlist: Shortlist
    ) -> None:
        self.hypothesis, self.view, self.site, self._shortlist = (
            hypothesis,
            view,
            view.site,
            shortlist,
        )
        self._at = at = view.scene.places[view.site]
        self._beyond = max(0, math.dist(at, centre.middle) - centre.radius - BESIDE / 2)
        self._sides = [side_of(*arm, centre.middle, SHOULDERS) for arm in view.arms]

    def explain(self) -> None:
        if self.view.showing is Showing.FACE:
            self._explain_face()
        else:
            self._explain_bare_table()

    def _offer(self, hypothesis: Hypothesis | None, cost: float = 0.0) -> None:
        if hypothesis and self._shortlist.admits(hypothesis.cost + cost):
            self._shortlist.add(
                hypothesis._replace(cost=hypothesis.cost + cost, unchecked=frozenset())
            )

    def _offer_as(self, hypothesis: Hypothesis | None, card: Card | None, cost: float) -> None:
        self._offer(hypothesis, cost + costs.rereading(card, self.view.odds))

    # A face

    def _explain_face(self) -> None:
        hypothesis, view, site = self.hypothesis, self.view, self.site
        is_passing = view.glimpses or view.brief or view.struck or self._beyond > BESIDE / 2
        stray = costs.stray(view) / (1 + self._beyond)
        self._offer(hypothesis if is_passing else hypothesis.lapsing(view.time), stray)
        if pile := hypothesis.pile_at(site):
            nudged = weights.NUDGED * view.moved + weights.BROUGHT_BACK * view.brought
            self._offer_as(hypothesis, pile[-1], nudged)
        if view.struck:
            return
        if not view.glimpses:
            self._come_back()
        hypothesis = self._cleared(hypothesis)
        if site in hypothesis.discards:
            self._offer(
                hypothesis,
                weights.SHOWN_STACK + weights.SLID * (view.card not in hypothesis.pile_at(site)),
            )
        elif pile := hypothesis.pile_at(site):
            self._plays(hypothesis, takes=site)
            self._plays(hypothesis.vacating(site).costing(weights.CROWDED))
        elif not view.glimpses:
            self._plays(hypothesis.costing(min(costs.MARGIN, weights.BEYOND_CENTRE * self._beyond)))

    def _come_back(self) -> None:
        """The card has been here before: it was lifted, slid, uncovered or wrongly taken."""
        hypothesis, site, scene = self.hypothesis, self.site, self.view.scene
        told = _last_play(hypothesis)
        if told and isinstance(play := told.event, Capture):
            if (
                hypothesis.heap and hypothesis.heap[0] == site
            ):  # The card on it has been thought better of.
                again = _with(hypothesis.without(told), hypothesis, arrives=site)._replace(
                    heap=None
                )
                self._offer_as(
                    again, play.takes, weights.PUT_BACK + weights.CROWDED * bool(told.cost)
                )
            if not hypothesis.pile_at(site) or hypothesis.heap:
                undone = self._take_back(hypothesis, arrives=site)
                self._offer_as(undone, play.takes, weights.BEYOND_CENTRE * self._beyond)
                if (
                    undone and not hypothesis.heap
                ):  # Both are brought back, and the played one is on top.
                    self._offer_as(
                        undone, play.card, weights.BEYOND_CENTRE * self._beyond + weights.NUDGED
                    )
            if not hypothesis.heap and not hypothesis.pile_at(site) and self._beyond:
                stack = hypothesis.with_discard(play.seat, site)
                cost = weights.SHOWN_STACK + weights.BEYOND_CENTRE * max(0, 1 - self._beyond)
                self._offer_as(
                    stack,
                    max(play.card, play.takes, key=lambda c: self.view.odds.get(c, 0) if c else 0),
                    cost,
                )
        if (
            hypothesis.last
            and isinstance(hypothesis.last.event, Undo)
            and (pile := hypothesis.pile_at(site))
        ):
            self._offer_as(hypothesis, pile[-1], 0)
        if not hypothesis.pile_at(site):
            for number, (old, (card,)) in enumerate(
                zip(hypothesis.centre, hypothesis.position.centre, strict=True)
            ):
                if old is None or old in hypothesis.lifted or old in scene.hidden:
                    cost = weights.PUT_BACK if old == site or old is None else weights.MOVED_ASIDE
                    cost -= weights.GONE / 2 * (old in hypothesis.lifted)
                    self._offer_as(
                        hypothesis.putting_down(old).with_centre(number, site), card, cost
                    )

    def _plays(self, hypothesis: Hypothesis, takes: Site | None = None) -> None:
        view, read = self.view, list(islice(self.view.odds, CARDS_TRIED))
        unlisted = costs.unlisted(view.odds, CARDS_TRIED)
        for seat, seated in self._movers(hypothesis):
            for card in (*read, None):
                cost = _from_hand(hypothesis, card) + (
                    costs.reading(card, view.odds) if card else unlisted
                )
                cost += weights.ONE_GLIMPSE * (view.glimpses == 1)
                if not self._shortlist.admits(seated.cost + cost):
                    continue
                if takes:
                    after = _capture(seated, seat, card, takes, view.time)
                    if after and view.glimpses == 1 and after.has_fouled_since(hypothesis):
                        after = after.lapsing(view.time, Cause.GLIMPSED)
                    self._offer(after and after._replace(heap=(takes, card)), cost)
                else:
                    play = Place(seat, card, Centre(), time=view.time)
                    self._offer(_after(seated, play, self.site, arrives=self.site), cost)

    # Bare table

    def _explain_bare_table(self) -> None:
        hypothesis, site, time = self.hypothesis, self.site, self.view.time
        told = _last_play(hypothesis)
        if hypothesis.heap and hypothesis.heap[0] == site:
            self._offer(hypothesis._replace(heap=None))
        elif site not in hypothesis.centre or site in hypothesis.lifted:
            self._offer(hypothesis)
        else:
            self._offer(hypothesis.lifting(site), weights.GONE)
            if told and isinstance(told.event, Place) and told.site == site:
                self._offer(self._take_back(hypothesis, gone=site))
            if told and time - (told.event.time or 0) < ONE_MOVE:
                self._second_half(told)
            for seat, seated in self._movers(self._cleared(hypothesis)):
                captured = _capture(seated, seat, _only_lawful(seated, seat, site), site, time)
                self._offer(captured, costs.UNREAD + weights.UNSHOWN)

    def _second_half(self, told: Told) -> None:
        """What seemed a whole move was the first half of a capture."""
        hypothesis, site, play = self.hypothesis, self.site, told.event
        if isinstance(play, Place) and told.site:
            others = (
                hypothesis.lifted
                if told.site == site
                else {site}
                if told.site in hypothesis.lifted
                else ()
            )
            for other in others:
                before = _with(hypothesis.without(told), hypothesis, gone=told.site)
                before = before._replace(lifted=before.lifted - {other, told.site})
                self._offer(
                    _capture(before, play.seat, play.card, other, play.time or 0),
                    weights.LAID_BESIDE - weights.GONE,
                )
        elif isinstance(play, Capture) and hypothesis.heap:
            before = _with(
                hypothesis.without(told), hypothesis, arrives=hypothesis.heap[0]
            )._replace(heap=None)
            if math.dist(self._at, self.view.scene.places[hypothesis.heap[0]]) < BESIDE:
                self._offer(
                    _capture(before, play.seat, play.card, site, play.time or 0),
                    weights.MISSED_ITS_CARD,
                )

    # Shared steps

    def _cleared(self, hypothesis: Hypothesis) -> Hypothesis:
        """Before another move, the last one's cards are usually gone, or under a hand."""
        cost = weights.STILL_LIFTED * len(hypothesis.lifted - {self.site})
        if hypothesis.heap:
            cost += (
                0
                if hypothesis.heap[0] in (self.site, *self.view.scene.hidden)
                else weights.HEAP_LEFT
            )
        for site in hypothesis.lifted:
            hypothesis = hypothesis.vacating(site).lapsing(self.view.time)
        return hypothesis._replace(heap=None, cost=hypothesis.cost + cost)

    def _take_back(
        self, hypothesis: Hypothesis, *, arrives: Site | None = None, gone: Site | None = None
    ) -> Hypothesis | None:
        cost = (
            weights.TAKEN_BACK if challenge(hypothesis.position) else weights.TAKEN_BACK_FOR_NOTHING
        )
        undone = _after(hypothesis, Undo(time=self.view.time), None, arrives=arrives, gone=gone)
        return undone and undone._replace(heap=None, cost=undone.cost + cost)

    def _movers(self, hypothesis: Hypothesis) -> Iterator[tuple[int, Hypothesis]]:
        """Each seat that the arm may be from, and the hypothesis that then knows where it sits."""
        view = self.view
        spans = sorted(
            view.time - since for since in (view.hidden_from, *view.scene.hidden.values())
        )
        had_cover = (
            spans[-1] > 2 * UNSEEN_MOVE or sum(span > UNSEEN_MOVE for span in spans) > AN_ARM
        )
        for seat in range(len(hypothesis.homes)) if hypothesis.has_moved else [0]:
            if view.player not in (None, seat):
                continue
            is_after_unseen = (
                had_cover and hypothesis.has_moved and seat != hypothesis.position.to_move
            )
            seated = (
                hypothesis.lapsing(view.time, Cause.LONG_HIDDEN) if is_after_unseen else hypothesis
            )
            if view.player is None and self._sides:
                each = [_sitting(hypothesis, seat, side) for side in self._sides]
                home, side = (
                    complex(*hypothesis.homes[seat] or (0, 0)),
                    self._sides[each.index(min(each))],
                )
                home += side * (min(each) < weights.WRONG_SIDE or not home)
                seated = seated.with_home(seat, (home.real, home.imag)).costing(
                    costs.of_either(each)
                )
            if self._shortlist.admits(seated.cost):
                yield seat, seated


def _sitting(hypothesis: Hypothesis, seat: int, side: complex) -> float:
    """That `seat` sits on this side. A home is the sum of the sides that its arm has come from."""
    angle = cmath.phase(side)
    known = {other: math.atan2(at[1], at[0]) for other, at in enumerate(hypothesis.homes) if at}
    if seat in known:
        return min(
            weights.WRONG_SIDE,
            weights.OFF_SIDE * (angle_between(angle, known[seat]) / ARM_ERROR) ** 2,
        )
    if not known:
        return 0.0
    seats, way = (
        len(hypothesis.homes),
        1 if hypothesis.position.setup.direction is not Direction.COUNTER_CLOCKWISE else -1,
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


def _from_hand(hypothesis: Hypothesis, card: Card | None) -> float:
    position = hypothesis.position
    seen = position.centre.count((card,)) + sum(own.discard.count(card) for own in position.seats)
    return costs.UNREAD + (weights.THIRD_COPY * (seen >= COPIES) if card else weights.WILDCARD)


def _only_lawful(hypothesis: Hypothesis, seat: int, site: Site) -> Card | None:
    """On a player's first turn, only its twin can take a card."""
    position = hypothesis.position
    is_first = len(position.seats[seat].draw) == hand_size(len(position.seats))
    return next(iter(hypothesis.pile_at(site)), None) if is_first else None


def _last_play(hypothesis: Hypothesis) -> Told | None:
    """The move that a take-back would reverse."""
    frame = hypothesis.position.history
    return next(
        (told for told in hypothesis.told() if frame and told.before.index == frame.at), None
    )


def _capture(
    hypothesis: Hypothesis, seat: int, card: Card | None, site: Site, time: float
) -> Hypothesis | None:
    if site not in hypothesis.centre:
        return None
    (takes,) = hypothesis.position.centre[hypothesis.centre.index(site)]
    return _after(hypothesis, Capture(seat, card, takes, time=time), site, gone=site)


def _after(
    hypothesis: Hypothesis,
    event: Event,
    site: Site | None,
    *,
    arrives: Site | None = None,
    gone: Site | None = None,
) -> Hypothesis | None:
    after = hypothesis.then(event, site)
    if after is None:
        return None
    after = _with(after, hypothesis, arrives=arrives, gone=gone)
    if not isinstance(event, Undo) and after.position.setup.start is None:
        is_over = not any(own.draw for own in after.position.seats)
        for seat in range(len(after.homes) * is_over):
            after = after.then(Recount(seat, 0, time=event.time)) or after
    return after


def _with(
    hypothesis: Hypothesis,
    old: Hypothesis,
    *,
    arrives: Site | None = None,
    gone: Site | None = None,
) -> Hypothesis:
    """Give each card of the centre the site that it had in `old`, and a new one `arrives`."""
    lying = [
        pair
        for pair in zip(old.position.centre, old.centre, strict=True)
        if gone is None or pair[1] != gone
    ]
    sites: list[Site | None] = []
    for pile in hypothesis.position.centre:
        pair = next((pair for pair in lying if pair[0] == pile), None)
        if pair:
            lying.remove(pair)
        sites.append(pair[1] if pair else arrives)
        arrives = arrives if pair else None
    return hypothesis._replace(centre=tuple(sites), lifted=hypothesis.lifted - {gone})
