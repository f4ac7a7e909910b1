"""Notices that play has stopped with a player's place bare, though they should have cards."""

from collections.abc import Iterator
from typing import NamedTuple

from juse.referee import Event, Recount, Shows
from juse.vision.scene.observations import Showing
from juse.vision.tracking.hypotheses.clues import InSight
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis
from juse.vision.tracking.shedding.acts import FEW_CARDS

STOPPED_FOR = 6.0  # seconds with no change on the table: longer than a card is held in thought
MOST_MISCOUNTED = 8  # cards: a player who should have more has picked their pile up


class BarePlace(NamedTuple):
    seat: int
    is_sure: bool
    """Their draw pile was seen to go, and they should have had next to nothing left."""


def bare_places(hypothesis: Hypothesis, table: InSight) -> list[BarePlace]:
    """The players who seem to have no cards, if that would end a shedding game."""
    if (
        hypothesis.position.outcome
        or not hypothesis.position.game.rules.has_draw_piles
        or not hypothesis.has_moved
    ):
        return []
    bare = list(_bare(hypothesis, table))
    for event in (event for place in bare for event in running_out(hypothesis, place.seat, 0)):
        hypothesis = hypothesis.then(event) or hypothesis
    return bare if hypothesis.position.outcome else []


def running_out(hypothesis: Hypothesis, seat: int, time: float) -> list[Event]:
    gone: list[Event] = [Shows(seat, empty=True, time=time)]
    return [Recount(seat, 0, time=time), *gone * bool(hypothesis.position.seats[seat].discard)]


def _bare(hypothesis: Hypothesis, table: InSight) -> Iterator[BarePlace]:
    for seat, own in enumerate(hypothesis.position.seats):
        sites = hypothesis.draws[seat], hypothesis.discards[seat]
        views = [table.views[site] for site in sites if site and site in table.views]
        left = len(own.draw) + len(own.discard) - own.deep
        if own.out or left > MOST_MISCOUNTED or (sites[0] is None and left > FEW_CARDS):
            continue
        if all(view.showing is Showing.NOTHING for view in views):
            is_plain = sites[0] is not None and table.hidden.keys().isdisjoint(sites)
            yield BarePlace(seat, is_plain and left <= FEW_CARDS)
