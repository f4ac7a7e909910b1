"""The few likeliest stories, out of the many that are proposed."""

import math
from collections.abc import Hashable

from juse.vision.tracking.story import Story

MOST_STORIES = 24
MARGIN = 9.0  # a story that costs this much more than the likeliest is given up


class Shortlist:
    def __init__(self) -> None:
        self._stories: dict[Hashable, Story] = {}
        self._limit = math.inf

    @property
    def stories(self) -> list[Story]:
        """The likeliest first."""
        admitted = (story for story in self._stories.values() if story.cost <= self._limit)
        return sorted(admitted, key=lambda story: story.cost)[:MOST_STORIES]

    def admits(self, cost: float) -> bool:
        """Ask before working a story out: most are too unlikely to be worth it."""
        return cost <= self._limit and cost < math.inf

    def add(self, story: Story) -> None:
        if not self.admits(story.cost):
            return
        table = story.table
        if table not in self._stories or story.cost < self._stories[table].cost:
            self._stories[table] = story
            self._limit = min(self._limit, story.cost + MARGIN)
            if len(self._stories) > MOST_STORIES and len(kept := self.stories) == MOST_STORIES:
                self._limit = kept[-1].cost
