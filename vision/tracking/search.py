"""Keeps the likeliest stories alive, so that a later clue can overturn an earlier reading."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from juse.vision.tracking import costs
from juse.vision.tracking.arrivals import explain_face
from juse.vision.tracking.clues import Clue, Showing, View
from juse.vision.tracking.departures import explain_back, explain_bare_table
from juse.vision.tracking.inquiry import Inquiry
from juse.vision.tracking.payments import explain_visit
from juse.vision.tracking.shortlist import Shortlist
from juse.vision.tracking.story import Story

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
            shortlist = Shortlist()
            for story in (*stories, *self._in_other_orders(clue)):
                shortlist.add(story)
            stories = shortlist.stories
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

    def _after(self, stories: list[Story], clue: Clue) -> list[Story]:
        shortlist = Shortlist()
        for story in stories:
            if not shortlist.admits(story.cost - costs.FOUL):  # A second thought refunds a foul.
                break
            if isinstance(clue, View):
                self._explain(Inquiry(story, clue, shortlist))
            else:
                explain_visit(story, clue, shortlist)
        return shortlist.stories or stories

    def _explain(self, inquiry: Inquiry) -> None:
        story, view = inquiry.story, inquiry.view
        if view.same and view.site not in story.unchecked:
            inquiry.offer(story, costs.REPEATED * min(inquiry.misfit(story), costs.STRAY_FACE))
        elif view.showing is Showing.FACE:
            explain_face(inquiry, self._thinking_time)
        elif view.showing is Showing.BACK:
            explain_back(inquiry)
        else:
            explain_bare_table(inquiry)
