"""Takes in what users have said, so that the story goes on from their word."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from juse.referee import Author, Capture, Card, GameLog, Place, Retraction
from juse.vision.tracking.clues import Clue, Site, View
from juse.vision.tracking.story import Story

REACH_BACK = 60  # events: further than the search can revise


class Corrections:
    def __init__(self, log: GameLog) -> None:
        self._log, self._read_to = log, 0
        self._meant: dict[Card, Card] = {}
        """What a card that was misread once may be when it is read so again."""

    def heed(self, story: Story, views: Sequence[View]) -> Iterator[tuple[View, View]]:
        """Each view that a new entry of a user's is about, with what it should have been."""
        entries = self._log.entries_after(self._read_to)
        self._read_to = entries[-1].id if entries else self._read_to
        for entry in entries:
            if entry.author is not Author.USER or not entry.supersedes:
                continue
            was, said = self._log.entry(entry.supersedes[0]).body, entry.body
            told = next((told for play, told in story.plays(REACH_BACK) if play == was), None)
            if told and (view := view_behind(told.event.time or 0, told.site, views)):
                if isinstance(said, Retraction):
                    yield view, replace(view, struck=True)
                elif isinstance(said, Place | Capture):
                    if said.card and view.card and view.card != said.card:
                        self._meant[view.card] = said.card
                    odds = {said.card: 1.0} if said.card else view.odds
                    yield view, replace(view, odds=odds, player=said.seat)

    def has_news(self) -> bool:
        entries = self._log.entries_after(self._read_to)
        if not any(entry.author is Author.USER for entry in entries):
            self._read_to = entries[-1].id if entries else self._read_to
            return False
        return True

    def applied_to(self, clue: Clue) -> Clue:
        """A card that was misread once will be misread again."""
        if not isinstance(clue, View) or clue.card not in self._meant:
            return clue
        assert clue.card
        chance, meant = clue.odds[clue.card], self._meant[clue.card]
        shared = (chance + clue.odds.get(meant, 0)) / 2
        return replace(clue, odds={meant: shared, **clue.odds, clue.card: shared} | {meant: shared})


def view_behind(time: float, site: Site | None, views: Sequence[View]) -> View | None:
    """The change at a site that is nearest in time to a move there."""
    there = (view for view in views if view.site == site and not view.same)
    return min(there, key=lambda view: abs(view.time - time), default=None)
