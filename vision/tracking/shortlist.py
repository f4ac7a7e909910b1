"""The few likeliest stories, out of the many that are proposed."""

import math
from collections.abc import Hashable, Iterable

from juse.vision.tracking.story import Story

MOST_STORIES = 24
FOR_EACH_SEATING = 8  # stories, or doubts about cards would crowd out the true seating
MARGIN = 7.0  # a story that costs this much more than the likeliest is given up


class Shortlist:
    """For what follows from `before`. It holds `breadth` times the usual number of stories."""

    def __init__(self, breadth: int, before: Iterable[Story]) -> None:
        seatings = len({(story.seating, story.first) for story in before})
        self._most = max(MOST_STORIES, FOR_EACH_SEATING * seatings) * breadth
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
        if not self.admits(story.cost):
            return
        table = story.table
        rival = self._stories.setdefault(table, story)
        if story.cost < rival.cost:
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
