"""One explanation of everything seen so far: the events, and which pile lies at which site."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from juse.referee import Capture, Card, Event, NoteKind, Place, Position, Skip, step
from juse.vision.geometry import Point
from juse.vision.scene.observations import Site
from juse.vision.tracking.hypotheses import costs

Pile = tuple[Card | None, ...]

COMPARED = 16  # events for which a hypothesis with a foul is kept apart from one without
SEATING_TURNS = 2  # beyond two for each seat
LAPSES_KEPT = 8  # more than come between a foul and its call


class Told(NamedTuple):
    """An event, linked to the one before so that hypotheses can share their past."""

    event: Event
    before: Position
    cost: float
    """What its fouls and notes added to the hypothesis's cost."""
    earlier: Told | None
    site: Site | None = None
    """Where a card was played."""


class Cause(Enum):
    UNEXPLAINED = auto()
    """Something was seen, and no act accounts for it."""
    PICKED_UP = auto()
    """The same, and the hypothesis went on from what the table showed."""
    UNSEEN_MOVE = auto()
    GLIMPSED = auto()
    """A foul's card was never seen lying."""
    LONG_HIDDEN = auto()
    """A foul came after a pile had been hidden for long enough to take another card."""


class Lapse(NamedTuple):
    """A moment at which a hypothesis and what was seen do not bear each other out."""

    time: float
    cause: Cause


class Hypothesis(NamedTuple):
    position: Position
    cost: float
    draws: tuple[Site | None, ...]
    """The site of each seat's draw pile. A player may hold theirs."""
    discards: tuple[Site | None, ...]
    """A pile that has cards and no site is in somebody's hand."""
    centre: tuple[Site | None, ...]
    """The site of each of `position.centre`."""
    homes: tuple[Point | None, ...]
    """Where each player sits, as far as that is known without a draw pile."""
    seating: Hashable = None
    """Which guess at the seats it began from."""
    first: Hashable = None
    """Its guess at who moved first, and which way round."""
    last: Told | None = None
    lifted: frozenset[Site] = frozenset()
    """Sites whose top card has been seen to go, and has yet to land."""
    lifted_at: float = 0.0
    unchecked: frozenset[Site] = frozenset()
    """Sites whose cards the hypothesis has moved since they were last in sight."""
    drawn_out: frozenset[int] = frozenset()
    """Seats whose draw pile has been seen to be gone."""
    aside: frozenset[Site] = frozenset()
    """Sites whose face is no part of the game."""
    heap: tuple[Site, Card | None] | None = None
    """Totit: where a capture's two cards still lie, and the upper one."""
    helpers: frozenset[tuple[int, int]] = frozenset()
    """A seat, and another whose arm has played for it."""
    lapses: tuple[Lapse, ...] = ()

    @property
    def table(self) -> Hashable:
        """Hypotheses that agree in this have much the same future, so they are kept as one."""
        position = self.position
        recent = position.index - COMPARED
        fouls = [
            (foul.seat, foul.kind, foul.put_right)
            for foul in position.fouls[-3:]
            if foul.index > recent
        ]
        own = [(own.discard, own.drawn_out, *filter(None, own.draw)) for own in position.seats]
        sites = self.draws, self.discards, self.centre, self.lifted, self.heap
        setup = self.seating, self.first, position.setup.centre[:1]
        return *own, position.centre, position.turns, sites, setup, *fouls

    @property
    def has_moved(self) -> bool:
        told = (told.event for told in self.told())
        return self.position.index > COMPARED or any(
            isinstance(e, Place | Capture | Skip) for e in told
        )

    @property
    def is_seated(self) -> bool:
        """After two rounds, nothing more tells who sits where."""
        return self.position.turns_ended >= 2 * len(self.draws) + SEATING_TURNS

    def told(self) -> Iterator[Told]:
        """From the newest back."""
        told = self.last
        while told:
            yield told
            told = told.earlier

    def plays(self, most: int) -> list[tuple[Place | Capture, Told]]:
        """The cards placed among the last so many events, from the newest back."""
        recent = islice(self.told(), most)
        return [(told.event, told) for told in recent if isinstance(told.event, Place | Capture)]

    def events(self) -> list[Event]:
        return [told.event for told in self.told()][::-1]

    def pile_at(self, site: Site) -> Pile:
        """The face-up cards that lie there."""
        if site in self.discards:
            pile = self.position.seats[self.discards.index(site)].discard
        elif site in self.centre:
            pile = self.position.centre[self.centre.index(site)]
        else:
            return self.heap[1:] if self.heap and self.heap[0] == site else ()
        return pile[:-1] if site in self.lifted else pile

    def seats_at(self, places: Mapping[Site, Point]) -> tuple[Point, ...]:
        """A draw pile shows best where its owner sits."""
        pairs = zip(self.draws, self.homes, strict=True)
        return tuple(places.get(site or 0) or home or (0.0, 0.0) for site, home in pairs)

    def has_fouled_since(self, earlier: Hypothesis) -> bool:
        return any(foul.index >= earlier.position.index for foul in self.position.fouls[-1:])

    def costing(self, more: float) -> Hypothesis:
        return self._replace(cost=self.cost + more) if more else self

    def lapsing(self, time: float, cause: Cause = Cause.UNEXPLAINED) -> Hypothesis:
        return self._replace(lapses=(*self.lapses[1 - LAPSES_KEPT :], Lapse(time, cause)))

    def lifting(self, site: Site) -> Hypothesis:
        return self._replace(lifted=self.lifted | {site})

    def putting_down(self, site: Site | None) -> Hypothesis:
        """Nothing is lifted from `site` any longer."""
        return self._replace(lifted=self.lifted - {site}) if site in self.lifted else self

    def then(self, event: Event, site: Site | None = None) -> Hypothesis | None:
        """The hypothesis after one more event, or `None` if the engine can make nothing of it."""
        result, cost = step(self.position, event), 0.0
        for note in result.notes:
            if note.kind is NoteKind.IGNORED:
                return None
            cost += costs.note(note.kind)
        for foul in result.fouls:
            cost += costs.foul(foul.kind)
        return self._at(result.position, cost, Told(event, self.position, cost, self.last, site))

    def without(self, told: Told) -> Hypothesis:
        """The hypothesis as it was before `told`, less what the rules charged for it."""
        return self._at(told.before, -told.cost, told.earlier)

    def _at(self, position: Position, cost: float, last: Told | None) -> Hypothesis:
        was, centre = self.position, self.centre
        piles = [
            *zip(
                self.discards,
                (s.discard for s in was.seats),
                (s.discard for s in position.seats),
                strict=True,
            ),
            *zip(centre, was.centre, (*position.centre, ()), strict=False),
        ]
        changed, lifted = set(), self.lifted
        for site, old, new in piles:
            if site and old is not new and old[-1:] != new[-1:]:
                if site not in lifted or old[-2:-1] != new[-1:]:
                    changed.add(site)
                lifted -= {site}
        if len(centre) != (count := len(position.centre)):
            centre = (*centre, *[None] * count)[:count]
        unchecked = self.unchecked | changed if changed else self.unchecked
        return self._replace(
            position=position,
            cost=self.cost + cost,
            centre=centre,
            last=last,
            unchecked=unchecked,
            lifted=lifted,
        )

    def with_draw(self, seat: int, site: Site) -> Hypothesis:
        draws = (*self.draws[:seat], site, *self.draws[seat + 1 :])
        return self.vacating(site)._replace(draws=draws, drawn_out=self.drawn_out - {seat})

    def with_discard(self, seat: int, site: Site) -> Hypothesis:
        hypothesis = self.vacating(site)
        return hypothesis._replace(
            discards=(*hypothesis.discards[:seat], site, *hypothesis.discards[seat + 1 :])
        )

    def with_centre(self, number: int, site: Site) -> Hypothesis:
        hypothesis = self.vacating(site)
        return hypothesis._replace(
            centre=(*hypothesis.centre[:number], site, *hypothesis.centre[number + 1 :])
        )

    def with_home(self, seat: int, home: Point) -> Hypothesis:
        return self._replace(homes=(*self.homes[:seat], home, *self.homes[seat + 1 :]))

    def vacating(self, site: Site) -> Hypothesis:
        if site not in self.discards and site not in self.centre and site not in self.aside:
            return self
        return self._replace(
            discards=tuple(None if other == site else other for other in self.discards),
            centre=tuple(None if other == site else other for other in self.centre),
            lifted=self.lifted - {site},
            aside=self.aside - {site},
        )
