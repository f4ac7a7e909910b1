"""Takes in what users have said, so that the hypothesis goes on from their word."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from juse.referee import (
    Author,
    Capture,
    Card,
    Centre,
    Entry,
    Event,
    GameLog,
    Leave,
    Place,
    Retraction,
    start,
)
from juse.referee.log.entries import Dealt
from juse.vision.scene.observations import Site, View
from juse.vision.tracking.hypotheses.clues import Clue, Word
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis, Pile

REACH_BACK = 60  # events: further than the search can revise


class Corrections:
    def __init__(self, log: GameLog) -> None:
        self._log, self._read_to = log, 0
        self.dealt: list[Dealt] = []
        self._words: dict[int, Word] = {}
        self._revisions: dict[int, tuple[View, View]] = {}
        """What each entry has made of a view, in case it is undone."""
        self._meant: dict[Card, Card] = {}
        """What a card that was misread once may be when it is read so again."""

    def unread(self, until: float) -> list[Entry]:
        """The users' entries that have not been given before."""
        if self._read_to == self._log.last_id:
            return []
        due = list(takewhile(lambda e: e.time <= until, self._log.entries_after(self._read_to)))
        self._read_to = due[-1].id if due else self._read_to
        said = [entry for entry in due if entry.author is Author.USER]
        later = self._log.entries_after(said[0].id) if said else ()
        undone = {id_ for entry in later if entry.is_restored for id_ in entry.supersedes}
        return [entry for entry in said if entry.id not in undone]

    def heed(
        self, entry: Entry, hypothesis: Hypothesis, views: Sequence[View]
    ) -> Iterator[tuple[Clue | None, Clue]]:
        """The clue that an entry is about, if any, and what it should be."""
        said = entry.body
        if entry.is_restored:
            if revision := self._revisions.pop(entry.supersedes[0], None):
                self._meant = {
                    old: new for old, new in self._meant.items() if old != revision[0].card
                }
                yield revision[1], revision[0]
            return
        if isinstance(said, Dealt):
            self.dealt.append(said)
            if said.old and said.new:
                self._meant[said.old] = said.new
            yield None, Word(said, entry.time)
        if not isinstance(said, Event | Retraction):
            return
        old = self._words.get(entry.supersedes[0]) if entry.supersedes else None
        if old or (not entry.supersedes and entry.after is None):
            time = old.time if old else entry.time
            event = None if isinstance(said, Retraction) else replace(said, time=said.time or time)
            self._words[entry.id] = Word(event, time)
            yield old, self._words[entry.id]
        elif entry.supersedes and (view := self._view_of(entry.supersedes[0], hypothesis, views)):
            if isinstance(said, Retraction):
                self._revisions[entry.id] = view, replace(view, struck=True)
            elif isinstance(said, Place | Capture):
                if said.card and view.card and view.card != said.card:
                    self._meant[view.card] = said.card
                odds = {said.card: 1.0} if said.card else view.odds
                self._revisions[entry.id] = view, replace(view, odds=odds, player=said.seat)
            if entry.id in self._revisions:
                yield self._revisions[entry.id]

    def _view_of(self, entry: int, hypothesis: Hypothesis, views: Sequence[View]) -> View | None:
        was = self._log.entry(entry).body
        if not isinstance(was, Place | Capture):
            return None
        plays = (told for play, told in hypothesis.plays(REACH_BACK) if play.time == was.time)
        told = min(plays, key=lambda told: told.event != was, default=None)
        return view_behind(was.time or 0, told.site, views) if told else None

    def applied_to_all(self, views: Mapping[Site, View]) -> Mapping[Site, View]:
        if not self._meant:
            return views
        return {site: self.applied_to(view) for site, view in views.items()}

    def applied_to(self, view: View) -> View:
        """A card that was misread once will be misread again."""
        if view.card is None or view.card not in self._meant:
            return view
        chance, meant = view.odds[view.card], self._meant[view.card]
        shared = (chance + view.odds.get(meant, 0)) / 2
        return replace(view, odds={meant: shared, **view.odds, view.card: shared} | {meant: shared})


def obeying(hypothesis: Hypothesis, word: Word) -> Hypothesis:
    """The hypothesis after what a user has said, with each centre pile still at its site."""
    if isinstance(word.event, Dealt):
        return _retold(hypothesis, word.event)
    after = hypothesis.then(word.event) if word.event else None
    if after is None:
        return hypothesis
    if isinstance(word.event, Leave) and (left := after.discards[word.event.seat]):
        after = after.vacating(left)._replace(aside=after.aside | {left})  # It may go on lying.
    lying = list(zip(hypothesis.position.centre, hypothesis.centre, strict=True))
    sites: dict[int, Site | None] = {}
    for is_alike in (_same_top, _one_card_apart, lambda *_: True):
        for number, pile in enumerate(after.position.centre):
            pair = next((pair for pair in lying if is_alike(pair[0], pile)), None)
            if pair and number not in sites:
                lying.remove(pair)
                sites[number] = pair[1]
    centre = tuple(map(sites.get, range(len(after.centre))))
    return after._replace(centre=centre, cost=hypothesis.cost)


def _retold(hypothesis: Hypothesis, dealt: Dealt) -> Hypothesis:
    """The same events, from a deal that had another card in the centre."""
    again = hypothesis._replace(
        position=start(dealt.applied_to(hypothesis.position.setup)), last=None
    )
    for told in reversed(list(hypothesis.told())):
        event = told.event
        if isinstance(event, Place) and event.to == Centre(dealt.old):
            event = replace(event, to=Centre(dealt.new))
        again = again.then(event, told.site) or again
    is_alike = len(again.position.centre) == len(hypothesis.centre)
    return hypothesis._replace(position=again.position, last=again.last) if is_alike else hypothesis


def _same_top(one: Pile, other: Pile) -> bool:
    return one[-1:] == other[-1:]


def _one_card_apart(one: Pile, other: Pile) -> bool:
    return one[:-1] == other or other[:-1] == one


def view_behind(time: float, site: Site | None, views: Sequence[View]) -> View | None:
    """The change at a site that is nearest in time to a move there."""
    there = (view for view in views if view.site == site and not view.same)
    return min(there, key=lambda view: abs(view.time - time), default=None)
