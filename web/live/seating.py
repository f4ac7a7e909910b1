"""Keeps names on the right people, from one game of a match to the next."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from juse.referee.core.ring import turned
from juse.referee.engine.names import renames
from juse.vision.pipeline.from_looks import PileView
from juse.web.live.scorebook import first_mover
from juse.web.live.settings import Lineup, TableSettings

Place = tuple[float, float]


def lineup_for(settings: TableSettings, dealt: Sequence[str]) -> Lineup:
    """`dealt` begins with whoever gets the first card."""
    if settings.source is None:
        return Lineup(tuple(dealt))
    names = turned(dealt, first_mover(settings, dealt))
    places = dict(zip(settings.names, settings.places, strict=False))
    return Lineup(names, tuple(places[n] for n in names) if places.keys() >= {*names} else ())


def places_seen(
    players: Sequence[str], piles: Sequence[PileView], size: tuple[int, int]
) -> dict[str, Place]:
    """Where each player's draw pile lies, as shares of the picture."""
    places = {}
    for pile in piles:
        if pile.role == "draw" and pile.seat is not None and pile.seat < len(players):
            x, y = (sum(along) / len(along) for along in zip(*pile.corners, strict=True))
            places[players[pile.seat]] = round(x / size[0], 3), round(y / size[1], 3)
    return places


def with_places(settings: TableSettings, seen: Mapping[str, Place]) -> TableSettings:
    places = dict(zip(settings.names, settings.places, strict=False)) | dict(seen)
    is_whole = places.keys() >= {*settings.names}
    return replace(settings, places=tuple(places[n] for n in settings.names) if is_whole else ())


def renamed(settings: TableSettings, new: Mapping[str, str]) -> TableSettings:
    names = tuple(new.get(name, name) for name in settings.names)
    learners = frozenset(new.get(name, name) for name in settings.learners)
    return replace(settings, names=names, learners=learners)


def names_for(
    players: Sequence[str], seen: Mapping[str, Place], old: TableSettings, new: TableSettings
) -> tuple[str, ...]:
    """What the players of a game under way are called under new settings."""
    if new.places and seen.keys() >= {*players}:
        nearest = [min(new.places, key=lambda at: math.dist(at, seen[name])) for name in players]
        if len(set(nearest)) == len(players):
            return tuple(new.names[new.places.index(place)] for place in nearest)
    changed = renames(old.names or players, new.names)
    return tuple(changed.get(name, name) for name in players)
