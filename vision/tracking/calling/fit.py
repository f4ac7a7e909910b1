"""How well the likeliest hypothesis has lately explained the table."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from juse.referee import Event
from juse.vision.tracking.hypotheses.hypothesis import COMPARED, Hypothesis

MOVES = 10  # over which the cost is averaged
KEPT = 3 * MOVES  # a foul may be weighed again many moves later
FEWEST = 5  # moves: until there are so many, usual ones stand in for the rest
USUAL = 4.0  # the cost of a lawful move with a card that has not been seen before
FLICKER = 3.0  # the most that a card costs which has only been nudged, or misread for a moment
POOR = 7.0  # a move's mean cost, which the messiest game that is followed rightly seldom reaches


class Fit:
    """A hypothesis that has the seats or the piles' owners wrong pays at nearly every move."""

    def __init__(self) -> None:
        self._costs: deque[tuple[float, float]] = deque([(-math.inf, 0.0)], maxlen=KEPT)
        """When each of the last moves was made, and what moves and lapses had cost by then."""
        self._told: Hypothesis | None = None
        self._others = 0.0
        """What flicker and fidgeting have cost, which every hypothesis pays."""

    def add(self, hypothesis: Hypothesis) -> None:
        told, self._told = self._told, hypothesis
        if told and _last_move(told) == _last_move(hypothesis) and told.lapses == hypothesis.lapses:
            self._others += min(FLICKER, hypothesis.cost - told.cost)
        for play, _ in hypothesis.plays(1):
            while self._costs and self._costs[-1][0] >= (play.time or 0):
                self._costs.pop()
            self._costs.append((play.time or 0, hypothesis.cost - self._others))

    def is_poor(self, blind: Sequence[tuple[float, float]]) -> bool:
        return self.mean_cost(blind) > POOR

    def mean_cost(self, blind: Sequence[tuple[float, float]], before: float = math.inf) -> float:
        """What it costs to catch up after a `blind` spell is no fault of the hypothesis's."""
        moves = [each for each in self._costs if each[0] < before][-MOVES - 1 :]
        costs = [
            cost - earlier
            for (since, earlier), (made, cost) in pairwise(moves)
            if not any(start < made and since < end for start, end in blind)
        ]
        return fmean(costs + [USUAL] * (FEWEST - len(costs)))


def _last_move(hypothesis: Hypothesis) -> Event | None:
    return next((play for play, _ in hypothesis.plays(COMPARED)), None)
