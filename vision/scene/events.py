"""Lists the cards that are put down and taken up, in any card game."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from juse.referee import Card
from juse.vision.detection.sightings import Look
from juse.vision.geometry import Polygon, card_width, shift
from juse.vision.scene.observations import Showing, Site, View
from juse.vision.scene.observer import Observer
from juse.vision.scene.readings import ALIKE

NAMED = 0.9  # the chance from which a card is given its name
SAME_POSE = 0.25  # card widths: a card that is nudged by less has not been put down again
BRIEF = 0.3  # seconds: a card that lies for less was only passing


@dataclass(eq=False)
class _Laid:
    """One card, from when it came to rest until it left."""

    view: View
    corners: Polygon
    is_placed: bool
    """It was seen to come."""
    lifted_at: float | None = None

    @property
    def card(self) -> Card | Literal["back"] | None:
        if self.view.showing is Showing.BACK:
            return "back"
        return self.view.card if max(self.view.odds.values(), default=0) > NAMED else None

    def is_seen_in(self, view: View, corners: Polygon) -> bool:
        if view.showing is not self.view.showing:
            return False
        if view.showing is Showing.BACK:
            return True
        if self.view.sure_card and view.sure_card:
            return view.card == self.card
        is_alike = sum(chance * view.odds.get(card, 0) for card, chance in self.view.odds.items())
        return self.lies_at(corners) and (is_alike > ALIKE or not (view.odds and self.view.odds))

    def lies_at(self, corners: Polygon) -> bool:
        return shift(self.corners, corners) < SAME_POSE * card_width(corners)


@dataclass(frozen=True, slots=True)
class Event:
    time: float
    kind: Literal["placed", "lifted"]
    card: Card | Literal["back"] | None
    corners: Polygon
    """In the picture's pixels at that moment."""


def events_in(looks: Iterable[Look]) -> list[Event]:
    """In order of time. Cards that lie there from the start are not placed."""
    observer, table = Observer(), _Tops()
    for look in looks:
        observed = observer.observe(look)
        for clue, replaced in observed.news:
            if isinstance(clue, View) and not (clue.same or clue.glimpses):
                table.add(clue, replaced, observer.in_picture(clue.site))
        table.forget(observed.left_out)
    return table.events()


class _Tops:
    def __init__(self) -> None:
        self._history: defaultdict[Site, list[_Laid]] = defaultdict(list)

    def forget(self, sites: Iterable[Site]) -> None:
        for site in sites:
            self._history.pop(site, None)

    def add(self, view: View, replaced: View | None, corners: Polygon) -> None:
        history = self._history[view.site]
        pile = [laid for laid in history if laid.lifted_at is None]
        if replaced:
            for laid in (laid for laid in history if laid.view is replaced):
                laid.view = view
            return
        known = [n for n, laid in enumerate(pile) if laid.is_seen_in(view, corners)]
        if view.showing is Showing.BACK and not all(each.card == "back" for each in pile[-1:]):
            known = [n for n in known if pile[n].lies_at(corners)]
        if known or view.showing is Showing.NOTHING:
            for laid in pile[known[-1] + 1 if known else 0 :]:
                laid.lifted_at = view.time
            for laid in pile[known[-1] :][:1] if known else ():
                laid.corners = corners
                laid.view = laid.view if laid.card else view
        elif not pile and history and self._was_only_missed(history[-1], view, corners):
            history[-1].lifted_at = None
        else:
            is_placed = bool(history) or view.was_bare or view.brought
            history.append(_Laid(view, corners, is_placed))

    @staticmethod
    def _was_only_missed(last: _Laid, view: View, corners: Polygon) -> bool:
        return last.is_seen_in(view, corners) and last.lies_at(corners) and not view.brought

    def events(self) -> list[Event]:
        cards = [laid for history in self._history.values() for laid in history]
        cards = [
            laid
            for laid in cards
            if not (laid.view.brief and laid.card in (None, "back"))
            and (laid.lifted_at is None or laid.lifted_at - laid.view.time > BRIEF)
        ]
        events = [Event(c.view.time, "placed", c.card, c.corners) for c in cards if c.is_placed]
        events += [Event(c.lifted_at, "lifted", c.card, c.corners) for c in cards if c.lifted_at]
        return sorted(events, key=lambda event: (event.time, event.kind))
