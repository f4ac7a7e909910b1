"""Keeps the likeliest hypotheses alive, so that a later clue can overturn an earlier reading."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from operator import attrgetter
from typing import TypeGuard

from juse.vision.scene.observations import View, Visit
from juse.vision.tracking.hypotheses import costs, weights
from juse.vision.tracking.hypotheses.clues import Clue, Word
from juse.vision.tracking.hypotheses.game_model import GameModel
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis
from juse.vision.tracking.hypotheses.shortlist import Shortlist
from juse.vision.tracking.search.corrections import obeying

REVISABLE = 120  # clues, or some 20 moves, that a better reading or an answer can be put in among
REORDERED = 8  # earlier changes that a change seen late may have come before
AHEAD = 2  # changes that may together have come before an earlier one
ONE_MOVE = 1.5  # seconds for which a site is hidden by a single move
SEATING_MARGIN = 10.0  # the cost by which a seating falls behind for good: more than a foul or two
OTHER_SEATINGS = 0.25  # of the usual number of hypotheses, for each seating but the likeliest
AT_ONCE = 0.3  # seconds within which the order of two views means nothing
_COST = attrgetter("cost")


@dataclass
class _Point:
    """The moment before a clue."""

    clue: Clue | None = None
    hypotheses: dict[frozenset[View], list[Hypothesis]] = field(default_factory=dict)
    """By which later views they have explained already."""


class BeamSearch:
    """A card that stayed under a hand may have been played before others that were seen first."""

    def __init__(self, openings: Iterable[Hypothesis], model: GameModel, breadth: float) -> None:
        self._model, self._breadth = model, breadth
        self._points = [_Point(None, {frozenset(): sorted(openings, key=_COST)})]

    @property
    def hypotheses(self) -> list[Hypothesis]:
        """The likeliest first."""
        return self._points[-1].hypotheses[frozenset()]

    @property
    def views(self) -> list[View]:
        """Those that can still be revised, oldest first."""
        return [point.clue for point in self._points if isinstance(point.clue, View)]

    def add(self, clue: Clue) -> None:
        before, number = self.hypotheses, len(self._points) - 1
        self._points[number].clue = clue
        hypotheses = self._after(before, clue)
        if self._is_change(clue) and not _is_plain(before[0], hypotheses[0], clue):
            hypotheses = self._merged(hypotheses, self._passing(number, frozenset({clue})))
        self._points = [
            *self._points[-REVISABLE:],
            _Point(None, {frozenset(): _seated(hypotheses)}),
        ]

    def keep_only(self, hypotheses: list[Hypothesis]) -> None:
        self._points[-1].hypotheses[frozenset()] = hypotheses

    def revise(self, old: Clue, new: Clue) -> None:
        """Explain everything since `old` again, with `new` in its place."""
        number = next((n for n, point in enumerate(self._points) if point.clue is old), None)
        if number is not None:
            later = [point.clue for point in self._points[number + 1 :] if point.clue]
            del self._points[number + 1 :]
            for clue in (new, *later):
                self.add(clue)

    def _is_change(self, clue: Clue | None) -> TypeGuard[View]:
        return isinstance(clue, View) and self._model.may_be_a_move(clue)

    def _passing(self, number: int, ahead: frozenset[View]) -> list[Hypothesis]:
        """The hypotheses at a point that took every view of `ahead` before the clue before it."""
        clue = self._points[number - 1].clue if number else None
        if clue is None or not all(self._may_pass(view, number - 1) for view in ahead):
            return []
        hypotheses = self._after(self._having(number - 1, ahead), clue)
        if self._is_change(clue):
            lateness = sum(view.time > clue.time + AT_ONCE for view in ahead)
            hypotheses = [
                hypothesis.costing(weights.OUT_OF_ORDER * lateness) for hypothesis in hypotheses
            ]
            if len(ahead) < AHEAD:
                hypotheses = self._merged(hypotheses, self._passing(number - 1, ahead | {clue}))
        return hypotheses

    def _having(self, number: int, ahead: frozenset[View]) -> list[Hypothesis]:
        """The hypotheses at a point that have also explained the later views `ahead`."""
        point = self._points[number]
        if ahead not in point.hypotheses:
            ways = [self._passing(number, ahead)]
            if self._is_change(point.clue):
                for view in sorted(ahead, key=lambda view: view.time):
                    if not any(_must_follow(other, view) for other in ahead - {view}):
                        rest = self._having(number, ahead - {view})
                        ways.append(self._after(rest, self._brought_forward(view, number)))
            point.hypotheses[ahead] = self._merged(*ways)
        return point.hypotheses[ahead]

    def _may_pass(self, view: View, number: int) -> bool:
        """Whether `view` can have come about before the clue at a point."""
        clues = [point.clue for point in self._points[number:] if point.clue]
        passed = clues[: clues.index(view)]
        if sum(map(self._is_change, passed)) > REORDERED or len(passed) > REVISABLE / 2:
            return False
        if self._is_change(last := passed[0]):
            return not _must_follow(view, last)
        return isinstance(last, Visit) or (isinstance(last, View) and last.site != view.site)

    def _brought_forward(self, view: View, number: int) -> View:
        clues = [point.clue for point in self._points[number:] if isinstance(point.clue, View)]
        passed = clues[: clues.index(view)]
        hidden = {**passed[0].scene.hidden, **view.scene.hidden}
        hidden |= {each.site: each.hidden_from for each in reversed(passed)}
        hidden.pop(view.site, None)
        time = max(view.hidden_from, min(view.time, passed[0].time - AT_ONCE))
        scene = replace(view.scene, hidden=hidden)
        return replace(view, time=time, late=view.time - time, scene=scene)

    def _after(self, hypotheses: list[Hypothesis], clue: Clue) -> list[Hypothesis]:
        if isinstance(clue, Word):
            return [obeying(hypothesis, clue) for hypothesis in hypotheses]
        after = []
        for group, shortlist in self._by_seating(hypotheses):
            for hypothesis in group:
                if not shortlist.admits(
                    hypothesis.cost - weights.FOUL
                ):  # A second thought refunds it.
                    break
                self._model.explain(hypothesis, clue, shortlist)
            after.append(shortlist.hypotheses)
        return _hopeful(after) or hypotheses

    def _merged(self, *ways: list[Hypothesis]) -> list[Hypothesis]:
        if len(some := [hypotheses for hypotheses in ways if hypotheses]) < 2:
            return some[0] if some else []
        merged = []
        for group, shortlist in self._by_seating(sorted(chain(*some), key=_COST)):
            for hypothesis in group:
                shortlist.add_reordered(hypothesis)
            merged.append(shortlist.hypotheses)
        return _hopeful(merged)

    def _by_seating(
        self, hypotheses: list[Hypothesis]
    ) -> Iterator[tuple[list[Hypothesis], Shortlist]]:
        """Each has its own shortlist, or doubts about cards would crowd out the true seating."""
        groups: defaultdict[Hashable, list[Hypothesis]] = defaultdict(list)
        for hypothesis in hypotheses:
            groups[hypothesis.seating, hypothesis.first].append(hypothesis)
        for rank, group in enumerate(groups.values()):
            yield group, Shortlist(min(self._breadth, OTHER_SEATINGS) if rank else self._breadth)


def _hopeful(groups: list[list[Hypothesis]]) -> list[Hypothesis]:
    """The hypotheses of each seating that is not far behind, the likeliest first."""
    least = min((group[0].cost for group in groups if group), default=0)
    kept = (group for group in groups if group and group[0].cost < least + SEATING_MARGIN)
    return sorted(chain(*kept), key=_COST)


def _must_follow(view: View, other: View) -> bool:
    return view.hidden_from >= other.time or (view.site == other.site and view.time > other.time)


def _is_plain(before: Hypothesis, after: Hypothesis, view: View) -> bool:
    """Whether all has lately gone as it should, so that no other order could do better."""
    since = view.hidden_from
    fouled = any((foul.time or 0) >= since for foul in after.position.fouls[-1:])
    lapsed = any(lapse.time >= since for lapse in after.lapses[-1:])
    is_quick = view.time - since < ONE_MOVE
    is_cheap = after.cost - before.cost <= costs.PLAIN
    return is_quick and is_cheap and not fouled and not lapsed


def _seated(hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    """A doubt about the seats that nothing can settle would block all calls.

    Any later turn can settle the direction, so the likeliest guess each way round is kept.
    """
    best = hypotheses[0]
    if not best.is_seated:
        return hypotheses
    alike = [hypothesis for hypothesis in hypotheses if hypothesis.seating == best.seating]
    firsts = {each.position.setup.direction: each.first for each in reversed(alike)}
    return [hypothesis for hypothesis in alike if hypothesis.first in firsts.values()]
