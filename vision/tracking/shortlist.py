"""The few likeliest stories, out of the many that are proposed."""

import math
from collections.abc import Hashable

from juse.vision.tracking.costs import MARGIN
from juse.vision.tracking.story import Story

MOST_STORIES = 24


class Shortlist:
    """It holds `breadth` times the usual number of stories."""

    def __init__(self, breadth: float) -> None:
        self._most = round(MOST_STORIES * breadth)
        self._margin = MARGIN + math.log(breadth)
        self._stories: dict[Hashable, Story] = {}
        self._limit = math.inf

    @property
    def stories(self) -> list[Story]:
        """The likeliest first."""
        admitted = (story for story in self._stories.values() if story.cost <= self._limit)
        return sorted(admitted, key=lambda story: story.cost)[: self._most]

    def admits(self, cost: float) -> bool:
        """Ask before working a story out: most are too unlikely to be worth it."""
        return cost <= self._limit and cost < math.inf

    def add(self, story: Story) -> None:
        """Stories that reach one table add up, and the likelier is told."""
        if self.admits(story.cost):
            rival = self._stories.get(table := story.table)
            self._put(table, _summed(story, rival) if rival else story)

    def add_reordered(self, story: Story) -> None:
        """The same acts in another order are no further evidence."""
        if self.admits(story.cost):
            rival = self._stories.get(table := story.table)
            self._put(table, rival if rival and rival.cost <= story.cost else story)

    def _put(self, table: Hashable, story: Story) -> None:
        self._stories[table] = story
        self._limit = min(self._limit, story.cost + self._margin)
        if len(self._stories) > self._most:
            self._limit = min(
                self._limit, sorted(each.cost for each in self._stories.values())[self._most - 1]
            )

    def keep(self, story: Story) -> None:
        """Add a story that a clue has not changed, and that so differs from all the others."""
        if story.cost <= self._limit:
            self._stories[id(story)] = story
            self._limit = min(self._limit, story.cost + self._margin)


def _summed(one: Story, other: Story) -> Story:
    likelier, rest = (one, other) if one.cost < other.cost else (other, one)
    if (share := 1 / (1 + math.exp(likelier.cost - rest.cost))) == 1:
        return likelier
    # As a mean less an entropy, the sum tells the fitting how much each story's acts count.
    entropy = -share * math.log(share) - (1 - share) * math.log(1 - share)
    return likelier._replace(cost=share * likelier.cost + (1 - share) * rest.cost - entropy)
