"""Keeps the likeliest stories alive, so that a later clue can overturn an earlier reading."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from juse.vision.tracking import costs
from juse.vision.tracking.clues import Clue, View
from juse.vision.tracking.explaining import ideas
from juse.vision.tracking.story import Story

MOST_STORIES = 32
MARGIN = 10.0  # a story that costs this much more than the likeliest is given up
REVISABLE = 24  # clues that a better reading can still be put in among
REORDERED = 3  # earlier changes that a change seen late may have come before


class _Solved(NamedTuple):
    clue: Clue
    stories: list[Story]
    """As they were before the clue."""


class Search:
    def __init__(self, openings: Iterable[Story], thinking_time: float) -> None:
        self.stories = sorted(openings, key=lambda story: story.cost)
        self._thinking_time = thinking_time
        self._recent: list[_Solved] = []

    def add(self, clue: Clue) -> None:
        stories = self._after(self.stories, clue)
        if isinstance(clue, View) and clue.is_new_face:
            stories = _likeliest([*stories, *self._in_other_orders(clue)])
        self._recent = [*self._recent[1 - REVISABLE :], _Solved(clue, self.stories)]
        self.stories = stories

    def revise(self, old: View, new: View) -> None:
        """Explain everything since `old` again, with `new` in its place."""
        number = next((n for n, solved in enumerate(self._recent) if solved.clue is old), None)
        if number is not None:
            again, self._recent = self._recent[number:], self._recent[:number]
            self.stories = again[0].stories
            for clue in (new, *(solved.clue for solved in again[1:])):
                self.add(clue)

    def _in_other_orders(self, view: View) -> list[Story]:
        """A card that stayed under a hand may have been played before others that were seen."""
        found: list[Story] = []
        tried = 0
        for number, (clue, stories) in reversed(list(enumerate(self._recent))):
            if tried == REORDERED or clue.site == view.site or clue.time <= view.hidden_from:
                break
            if isinstance(clue, View) and clue.is_new_face:
                tried += 1
                hidden = {**clue.scene.hidden, **view.scene.hidden, clue.site: clue.hidden_from}
                hidden.pop(view.site, None)
                time = max(view.hidden_from, min(view.time, clue.time - 0.3))
                early = replace(view, time=time, scene=replace(view.scene, hidden=hidden))
                for each in (early, *(solved.clue for solved in self._recent[number:])):
                    stories = self._after(stories, each)
                found += [story.costing(costs.OUT_OF_ORDER) for story in stories]
        return found

    def _after(self, stories: Sequence[Story], clue: Clue) -> list[Story]:
        found: list[Story] = []
        limit = math.inf
        for story in stories:
            if story.cost - costs.FOUL > limit:  # A second thought can take a foul's cost back.
                break
            for idea in sorted(ideas(story, clue, self._thinking_time), key=lambda idea: idea[0]):
                if idea.least_cost > limit:
                    break
                if after := idea.story():
                    found.append(after)
                    limit = min(limit, after.cost + MARGIN)
            if len(found) > MOST_STORIES and len(found := _likeliest(found)) == MOST_STORIES:
                limit = min(limit, found[-1].cost)
        return _likeliest(found) or list(stories)


def _likeliest(stories: Iterable[Story]) -> list[Story]:
    kept: dict[Hashable, Story] = {}
    limit = math.inf
    for story in sorted(stories, key=lambda story: story.cost):
        limit = min(limit, story.cost + MARGIN)
        if story.cost > limit or len(kept) == MOST_STORIES:
            break
        kept.setdefault(story.table, story)
    return list(kept.values())
