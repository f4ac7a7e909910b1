"""What a hypothesis has to explain: the scene's observations, and what users say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from juse.referee import Event
from juse.referee.log.entries import Dealt
from juse.vision.scene.observations import Site, View, Visit


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """A user has said that something happened, or with no `event` has taken that back."""

    event: Event | Dealt | None
    time: float


Clue = View | Visit | Word


class InSight(NamedTuple):
    """What the scene says of the table, with each card as users have said that it is."""

    views: Mapping[Site, View]
    hidden: Mapping[Site, float]
    blind: Sequence[tuple[float, float]]
    handled: frozenset[Site]
