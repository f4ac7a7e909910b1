"""How well the likeliest story has lately explained the table."""

import math
from collections import deque

from juse.vision.tracking.story import Story

MOVES = 10  # over which the cost is averaged
FEWEST = 5  # moves: until there are so many, usual ones stand in for the rest
USUAL = 4.0  # the cost of a lawful move with a card that has not been seen before
POOR = 6.0  # a move's mean cost, which the messiest game that is followed rightly seldom reaches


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

    def is_poor(self, before: float = math.inf) -> bool:
        costs = [cost for made, cost in self._costs if made < before] or [0.0]
        moves = len(costs) - 1
        return costs[-1] - costs[0] + USUAL * max(0, FEWEST - moves) > POOR * max(moves, FEWEST)
