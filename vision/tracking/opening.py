"""Reads the seats and the deal off the table as it lies, before anyone has moved."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product

from juse.referee import Card, Direction, Game, Seen, Setup, Snapshot, start
from juse.vision.geometry import Point, bearing, middle
from juse.vision.tracking import costs
from juse.vision.tracking.clues import Showing, Site, View
from juse.vision.tracking.story import Story

DOUBTFUL = 5.0  # the greatest cost at which another reading of the opening cards is kept


def seats_in(
    views: Mapping[Site, View], places: Mapping[Site, Point], most: int
) -> tuple[Site, ...]:
    """The draw piles, clockwise. Of too many backs, those furthest out are left aside."""
    backs = [site for site, view in views.items() if view.showing is Showing.BACK]
    while backs:
        centre = middle([places[site] for site in backs])
        if len(backs) <= most:
            return tuple(sorted(backs, key=lambda site: bearing(centre, places[site])))
        backs.remove(max(backs, key=lambda site: math.dist(centre, places[site])))
    return ()


def openings(
    game: Game,
    names: Sequence[str],
    seats: Sequence[Site],
    views: Mapping[Site, View],
    places: Mapping[Site, Point],
) -> Iterator[Story]:
    """A story for each first mover, each direction, and each likely reading of the face-up cards.

    There is none until the table holds a whole deal, or a game that is under way.
    """
    faces = [site for site, view in views.items() if view.showing is Showing.FACE]
    if len(seats) not in game.players or len(faces) < (dealt := game.dealt_to_centre(len(seats))):
        return
    owned = _discard_piles(faces, seats, places) if len(faces) > dealt else {}
    centre = tuple(site for site in faces if site not in owned.values())
    players = (*names, *_spare_names(names, len(seats)))[: len(seats)]
    for cards, cost in _readings({site: views[site] for site in faces}):
        for direction, draws in _orders(seats, game.direction):
            tops = tuple(cards[site] for site in centre)
            turned = None if direction is game.direction else direction
            if len(faces) == dealt:
                setup = Setup(game.name, players, tops, direction=turned, camera=True)
            else:
                seen = (Seen(cards[owned[d]]) if d in owned else Seen(discards=0) for d in draws)
                table = Snapshot(tuple(seen), tops)
                setup = Setup(game.name, players, direction=turned, start=table, camera=True)
            discards = tuple(owned.get(draw) for draw in draws)
            surprise = cost + (costs.OTHER_DIRECTION if turned else 0)
            yield Story(start(setup), surprise, draws, discards, centre)


def _spare_names(names: Sequence[str], seats: int) -> list[str]:
    spare = (f"P{number}" for number in range(len(names) + 1, 2 * seats + 1))
    return [name for name in spare if name not in names]


def _discard_piles(
    faces: Sequence[Site], seats: Sequence[Site], places: Mapping[Site, Point]
) -> dict[Site, Site]:
    """The face-up pile beside each draw pile that has one."""
    draw_piles = [places[site] for site in seats]
    owned: dict[Site, Site] = {}
    for cost, seat, face in sorted(
        (costs.own_pile(places[face], number, draw_piles), seat, face)
        for face in faces
        for number, seat in enumerate(seats)
    ):
        is_free = seat not in owned and face not in owned.values()
        if is_free and cost < costs.centre_pile(places[face], draw_piles):
            owned[seat] = face
    return owned


def _readings(views: Mapping[Site, View]) -> list[tuple[dict[Site, Card | None], float]]:
    """The likeliest few ways to name the cards."""
    ways: list[tuple[dict[Site, Card | None], float]] = [({}, 0.0)]
    for site, view in views.items():
        options: dict[Card | None, float] = dict(islice(view.odds.items(), 2))
        options[None] = max(0, 1 - sum(options.values())) + costs.MISREAD
        longer = (
            ({**cards, site: card}, cost - math.log(chance))
            for (cards, cost), (card, chance) in product(ways, options.items())
        )
        ways = sorted(longer, key=lambda way: way[1])[:3]
    return [way for way in ways if way[1] < ways[0][1] + DOUBTFUL]


def _orders(
    clockwise: Sequence[Site], usual: Direction
) -> Iterator[tuple[Direction, tuple[Site, ...]]]:
    for direction in Direction if len(clockwise) > 2 else [usual]:
        ring = clockwise if direction is Direction.CLOCKWISE else clockwise[::-1]
        for first in range(len(ring)):
            yield direction, (*ring[first:], *ring[:first])
