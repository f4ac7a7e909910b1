"""Where an arm comes from, and who sits there. Places are in card widths."""

import cmath
import math
from collections.abc import Sequence

from juse.referee.core.ring import turned
from juse.vision.geometry import Point


def side_of(at: Point, arm: float, centre: Point, shoulders: float) -> complex:
    """The direction from the table's `centre` to the owner of an arm whose hand is `at`.

    The players' shoulders are taken to lie on a circle of the given radius.
    """
    hand, along = complex(*at) - complex(*centre), cmath.rect(1, arm)
    ahead = (hand * along.conjugate()).real
    reach = -ahead + math.sqrt(max(0, ahead**2 + shoulders**2 - abs(hand) ** 2))
    return cmath.rect(1, cmath.phase(hand + along * max(reach, 0)))


def named(
    seats: Sequence[Point | None], names: Sequence[str], places: Sequence[Point]
) -> list[str | None]:
    """The name whose place is nearest to each seat. `names` are in order round the table.

    A seat that has no place yet gets the name after its neighbour's, if that is free.
    """
    given: list[str | None] = [None] * len(seats)
    for _, seat, name in sorted(
        (math.dist(at, place), seat, name)
        for seat, at in enumerate(seats)
        for name, place in zip(names, places, strict=True)
        if at
    ):
        if given[seat] is None and name not in given:
            given[seat] = name
    for seat in range(len(seats)):
        after = names.index(last) + 1 if (last := given[seat - 1]) else 0
        free = (name for name in turned(names, after) if name not in given)
        given[seat] = given[seat] or next(free, None)
    return given
