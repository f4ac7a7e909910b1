"""Reads the seats and the deal off the table as it lies, before anyone has moved."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from juse.referee import Direction, Seen, Snapshot, start
from juse.vision.geometry import Point, bearing, middle
from juse.vision.scene.observations import Showing, Site, View
from juse.vision.tracking.hypotheses import costs, weights
from juse.vision.tracking.hypotheses.game_model import GameTerms, likely_names
from juse.vision.tracking.hypotheses.hypothesis import Hypothesis

OWN_PLACE = 2.6  # card widths from every seat, beyond which a pile or an arm is another player's
BESIDE = 2.4  # card widths from a draw pile within which its discard pile is looked for
FAR_OUT = 0.7  # of the way to the outermost piles, beyond which a pile is not in the centre
SMALLEST_TABLE = 7.0  # card widths


class SeatGuess(NamedTuple):
    """A guess at who is playing, where that is not just the owners of the face-down piles."""

    spare: frozenset[Site] = frozenset()
    holders: tuple[Point, ...] = ()
    """Where those sit whose draw pile is not on the table."""


def showing(views: Mapping[Site, View], side: Showing) -> list[Site]:
    return [site for site, view in views.items() if view.showing is side]


def places_of(views: Mapping[Site, View]) -> Mapping[Site, Point]:
    return {site: view.scene.places[site] for site, view in views.items()}


def lone_faces(views: Mapping[Site, View]) -> dict[Site, Point]:
    """Face-up piles at the table's edge that have no draw pile beside them."""
    places, backs = places_of(views), showing(views, Showing.BACK)
    faces = showing(views, Showing.FACE)
    if len(faces) < 2:
        return {}
    owned = _discard_piles(faces, [places[site] for site in backs], places).values()
    points = [places[site] for site in (*backs, *faces)]
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))

    def is_far_out(x: float, y: float) -> bool:
        across = (2 * x - left - right) / max(right - left, SMALLEST_TABLE)
        return (
            math.hypot(across, (2 * y - top - bottom) / max(bottom - top, SMALLEST_TABLE)) > FAR_OUT
        )

    return {site: places[site] for site in faces if site not in owned and is_far_out(*places[site])}


def openings(
    terms: GameTerms, seating: SeatGuess, views: Mapping[Site, View]
) -> Iterator[Hypothesis]:
    """One for each first mover, each direction, and each likely reading of the face-up cards.

    There is none until the table holds a whole deal, or a game that is under way.
    """
    game, places, faces = terms.game, places_of(views), showing(views, Showing.FACE)
    seats = _clockwise(terms, seating, views)
    if len(seats) not in game.players or not (faces or game.dealt_to_centre(len(seats)) == 0):
        return
    dealt, homes = game.dealt_to_centre(len(seats)), [home for _, home in seats]
    owned = _discard_piles(faces, homes, places) if len(faces) != dealt else {}
    centre = tuple(site for site in faces if site not in owned.values())
    is_fresh = not owned and (len(centre) == dealt or dealt > 1)
    unproven = sum(draw is None and seat not in owned for seat, (draw, _) in enumerate(seats))
    lone = lone_faces(views).keys() & centre if len(faces) != dealt else ()
    prior = weights.SPARE_PILE * len(seating.spare) + weights.HOLDER * unproven**2
    prior += weights.LONE_FACE * len(lone)
    players = terms.players(len(seats))
    for cards, cost in likely_names({site: views[site] for site in faces}):
        for direction, order in _orders(len(seats), game.direction):
            tops = tuple(cards[site] for site in centre)
            turned = None if direction is game.direction else direction
            setup = game.setup(players, (), terms.options, direction=turned, camera=True)
            if is_fresh:
                setup = replace(setup, centre=tops)
            else:
                seen = (Seen(cards[owned[n]]) if n in owned else Seen(discards=0) for n in order)
                setup = replace(setup, start=Snapshot(tuple(seen), tops))
            surprise = cost + prior + (costs.OTHER_DIRECTION if turned else 0)
            draws, seated = zip(*(seats[number] for number in order), strict=True)
            discards = tuple(owned.get(number) for number in order)
            yield Hypothesis(
                start(setup),
                surprise,
                draws,
                discards,
                centre,
                seated,
                seating,
                (order[0], direction),
            )


def _clockwise(
    terms: GameTerms, seating: SeatGuess, views: Mapping[Site, View]
) -> list[tuple[Site | None, Point]]:
    """Each seat's draw pile and place. Of too many backs, those furthest out are left aside."""
    places, named_all = places_of(views), len(terms.names) in terms.game.players
    most = len(terms.names) if named_all else terms.game.players[-1]
    backs = [site for site in showing(views, Showing.BACK) if site not in seating.spare]
    seats = [*((site, places[site]) for site in backs), *((None, at) for at in seating.holders)]
    while seats:
        centre = middle([home for _, home in seats])
        if len(seats) <= most:
            return sorted(seats, key=lambda seat: bearing(centre, seat[1]))
        seats.remove(max(seats, key=lambda seat: math.dist(centre, seat[1])))
    return []


def _discard_piles(
    faces: Sequence[Site], homes: Sequence[Point], places: Mapping[Site, Point]
) -> dict[int, Site]:
    """The face-up pile beside each seat that has one."""
    owned: dict[int, Site] = {}
    for distance, seat, face in sorted(
        (math.dist(places[face], home), seat, face)
        for face in faces
        for seat, home in enumerate(homes)
    ):
        if distance < BESIDE and seat not in owned and face not in owned.values():
            owned[seat] = face
    return owned


def _orders(seats: int, usual: Direction) -> Iterator[tuple[Direction, list[int]]]:
    for direction in Direction if seats > 2 else [usual]:
        way = 1 if direction is Direction.CLOCKWISE else -1
        for first in range(seats):
            yield direction, [(first + way * step) % seats for step in range(seats)]
