"""One explanation of everything seen so far: the events, and which pile lies at which site."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from juse.referee import Card, Event, NoteKind, Position, step
from juse.vision.tracking import costs
from juse.vision.tracking.clues import Site

Pile = tuple[Card | None, ...]


class Told(NamedTuple):
    """An event, linked to the one before so that stories can share their past."""

    event: Event
    before: Position
    cost: float
    """What its fouls and notes added to the story's cost."""
    earlier: Told | None


class Story(NamedTuple):
    position: Position
    cost: float
    draws: tuple[Site, ...]
    """The site of each seat's draw pile."""
    discards: tuple[Site | None, ...]
    centre: tuple[Site | None, ...]
    """The site of each of `position.centre`."""
    last: Told | None = None
    lifted: frozenset[Site] = frozenset()
    """Sites whose top card has been seen to go, and has yet to land."""
    unchecked: frozenset[Site] = frozenset()
    """Sites whose cards the story has moved since they were last in sight."""
    drawn_out: frozenset[int] = frozenset()
    """Seats whose draw pile has been seen to be gone."""

    @property
    def table(self) -> Hashable:
        """Stories that agree in this have the same future, so only the likelier is kept."""
        fouls = tuple((foul.seat, foul.kind, foul.status) for foul in self.position.fouls[-2:])
        sites = self.draws, self.discards, self.centre, self.lifted, self.drawn_out
        return self.position, self.position.setup.centre, sites, fouls

    def told(self) -> Iterator[Told]:
        """From the newest back."""
        told = self.last
        while told:
            yield told
            told = told.earlier

    def events(self) -> list[Event]:
        return [told.event for told in self.told()][::-1]

    def pile_at(self, site: Site) -> Pile:
        """The face-up cards that lie there."""
        if site in self.discards:
            pile = self.position.seats[self.discards.index(site)].discard
        else:
            pile = self.position.centre[self.centre.index(site)] if site in self.centre else ()
        return pile[:-1] if site in self.lifted else pile

    def costing(self, more: float) -> Story:
        return self._replace(cost=self.cost + more) if more else self

    def lifting(self, site: Site) -> Story:
        return self._replace(lifted=self.lifted | {site})

    def putting_down(self, site: Site | None) -> Story:
        """Nothing is lifted from `site` any longer."""
        return self._replace(lifted=self.lifted - {site}) if site in self.lifted else self

    def then(self, event: Event) -> Story | None:
        """The story after one more event, or `None` if the engine can make nothing of it."""
        result = step(self.position, event)
        if any(note.kind is NoteKind.IGNORED for note in result.notes):
            return None
        cost = sum(costs.FOULS.get(foul.kind, costs.FOUL) for foul in result.fouls)
        cost += sum(costs.NOTES.get(note.kind, 0) for note in result.notes)
        told = Told(event, self.position, cost, self.last)
        return self._at(result.position)._replace(cost=self.cost + cost, last=told)

    def without(self, told: Told) -> Story:
        """The story as it was before `told`, less what the rules charged for it."""
        return self._at(told.before)._replace(cost=self.cost - told.cost, last=told.earlier)

    def _at(self, position: Position) -> Story:
        centre = (*self.centre, *[None] * len(position.centre))[: len(position.centre)]
        after = self._replace(position=position, centre=centre)
        changed = {
            site
            for site in (*self.discards, *self.centre)
            if site is not None and self.pile_at(site)[-1:] != after.pile_at(site)[-1:]
        }
        return after._replace(unchecked=self.unchecked | changed) if changed else after

    def with_draw(self, seat: int, site: Site) -> Story:
        draws = (*self.draws[:seat], site, *self.draws[seat + 1 :])
        return self._vacating(site)._replace(draws=draws, drawn_out=self.drawn_out - {seat})

    def with_discard(self, seat: int, site: Site) -> Story:
        story = self._vacating(site)
        return story._replace(discards=(*story.discards[:seat], site, *story.discards[seat + 1 :]))

    def with_centre(self, number: int, site: Site) -> Story:
        story = self._vacating(site)
        return story._replace(centre=(*story.centre[:number], site, *story.centre[number + 1 :]))

    def _vacating(self, site: Site) -> Story:
        return self._replace(
            discards=tuple(None if other == site else other for other in self.discards),
            centre=tuple(None if other == site else other for other in self.centre),
        )
