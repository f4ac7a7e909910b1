"""How well the likeliest story has lately explained the table."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from juse.vision.tracking.story import Story

MOVES = 10  # over which the cost is averaged
FEWEST = 5  # moves: until there are so many, usual ones stand in for the rest
USUAL = 4.0  # the cost of a lawful move with a card that has not been seen before
POOR = 7.0  # a move's mean cost, which the messiest game that is followed rightly seldom reaches


class Fit:
    """A story that has the seats or the piles' owners wrong pays for it at nearly every move."""

    def __init__(self) -> None:
        self._costs: deque[tuple[float, float]] = deque([(-math.inf, 0.0)], maxlen=MOVES + 2)
        """When each of the last moves was made, and the story's cost just after it."""

    def add(self, story: Story) -> None:
        for play, _ in story.plays(1):
            while self._costs and self._costs[-1][0] >= (play.time or 0):
                self._costs.pop()
            self._costs.append((play.time or 0, story.cost))

    def is_poor(self, blind: Sequence[tuple[float, float]]) -> bool:
        return self.mean_cost(blind) > POOR

    def mean_cost(self, blind: Sequence[tuple[float, float]], before: float = math.inf) -> float:
        """What it costs to catch up after a `blind` spell is no fault of the story's."""
        costs = [
            cost - earlier
            for (since, earlier), (made, cost) in pairwise(self._costs)
            if made < before and not any(start < made and since < end for start, end in blind)
        ]
        return fmean(costs + [USUAL] * (FEWEST - len(costs)))
