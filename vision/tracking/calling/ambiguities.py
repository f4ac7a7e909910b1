"""Keeps a call from resting on a card that may be another.

The hypotheses hold both readings at first, but a long game leaves room for only one.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from juse.referee import Call, Capture, Card, Centre, Foul, Place, Position, step
from juse.referee.core.piles import Pile
from juse.vision.scene.observations import View
from juse.vision.tracking.hypotheses.hypothesis import COMPARED, Hypothesis

RIVAL = 0.1  # the chance from which a second reading must be reckoned with
STILL_WEIGHED = 6.0  # seconds for which the hypotheses are sure to hold both readings


class _Pair(NamedTuple):
    one: Card
    other: Card
    until: float = math.inf


class Ambiguities:
    """With one of each card in the deck, a sure sight of either of two settles which this is."""

    def __init__(self, *, twins: bool) -> None:
        self._twins = twins
        self._pairs: dict[View, _Pair] = {}

    def add(self, view: View, replaced: View | None) -> None:
        if replaced:
            self._pairs.pop(replaced, None)
        if view.same or view.glimpses or view.brief:
            return
        if len(rivals := [card for card, chance in view.odds.items() if chance >= RIVAL]) > 1:
            self._pairs[view] = _Pair(rivals[0], rivals[1])
        elif (card := view.sure_card) and not self._twins:
            for seen, pair in list(self._pairs.items()):
                if card in pair[:2] and view.time < seen.time + STILL_WEIGHED:
                    del self._pairs[seen]
                elif card in pair[:2]:
                    self._pairs[seen] = pair._replace(until=min(pair.until, view.time))

    def could_excuse(self, foul: Foul, hypothesis: Hypothesis) -> bool:
        told = next(
            (t for t in islice(hypothesis.told(), COMPARED) if t.before.index == foul.index), None
        )
        if told is None or not isinstance(told.event, Place | Capture):
            return False
        others = (
            step(position, play).fouls
            for one, other, until in set(self._pairs.values())
            if until > (foul.time or 0)
            for swap in ({one: other}, {other: one})
            for position, play in _swapped(told.before, told.event, swap)
        )
        return any(not any(map(Call.of(foul).is_about, fouls)) for fouls in others)


def _swapped(
    position: Position, play: Place | Capture, swap: dict[Card, Card]
) -> Iterator[tuple[Position, Place | Capture]]:
    """The table and the play with another name for the card played, or for those that lie."""

    def named(card: Card | None) -> Card | None:
        return swap.get(card, card) if card else None

    def top_named(pile: Pile) -> Pile:
        return (*pile[:-1], named(pile[-1])) if pile else pile

    centre = tuple(map(top_named, position.centre))
    seats = tuple(own._replace(discard=top_named(own.discard)) for own in position.seats)
    setup = replace(position.setup, centre=tuple(map(named, position.setup.centre)))
    table = replace(position, centre=centre, seats=seats, setup=setup)
    if isinstance(play, Capture):
        onto: Place | Capture = replace(play, takes=named(play.takes))
    else:
        onto = replace(play, to=Centre(named(play.to.top))) if isinstance(play.to, Centre) else play
    yield table, onto
    yield position, replace(play, card=named(play.card))
    yield table, replace(onto, card=named(play.card))
