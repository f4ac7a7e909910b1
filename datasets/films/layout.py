"""Where the players sit and their piles lie. Lengths are card widths from the picture's middle."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, count
from typing import NamedTuple

import numpy as np

from juse.datasets.films.actions import FilmPile
from juse.datasets.shapes import Points, Rng, heading, pick, turn

MARGIN = 1.25  # card widths from a pile's middle to the picture's edge: an untidy pile stays in
CLEARANCE = 2.1  # card widths between piles that do not belong together: they never touch
CENTRE_PITCH = 1.6  # card widths between neighbours in the centre's row
ROW = (-0.5, 0.5, -1.5, 1.5)  # the order in which that row fills, in pitches
LONGEST_TABLE = 1.75  # length over breadth: beyond it, players could not reach each other
OFF_STAGE = 2.0  # card widths beyond the picture's edge, where a hand and its shadow are unseen
SHOULDER = 3.0  # card widths further out still: the point that an arm swings about
DISCARD_PLACES = ((0.1, -1.45), (0.1, 1.45), (1.85, 0.0))  # left, right, in front; x is forwards
LEVEL = 0.25  # of the way from the middle to the edge, by which a moved pile goes in or out
TRIES = 60  # seatings to try before the camera is raised
RAISING = 1.03  # how much more of the table it then sees


class Pose(NamedTuple):
    centre: Points
    angle: float


class Seat(NamedTuple):
    rest: Points
    """Where the hand waits, out of the picture."""
    shoulder: Points


@dataclass(frozen=True)
class Layout:
    span: Points
    """The width and height of what the camera sees."""
    seats: tuple[Seat, ...]
    piles: dict[FilmPile, Pose]


class Needs(NamedTuple):
    """What a table must have room for."""

    players: int
    centre_piles: int
    clockwise: bool
    totit: bool = False
    odds_and_ends: bool = False
    """A place for the deck, and one for a joker."""
    margin: float = MARGIN


def lay_out(rng: Rng, span: Points, needs: Needs) -> Layout:
    """Seat the players in view of a camera that sees `span`, or as much more as they need."""
    players, grid = needs.players, _grid(rng, needs.centre_piles) if needs.totit else None
    habits = [np.array(pick(rng, DISCARD_PLACES)) for _ in range(players)]
    for attempt in count():
        seen = span * RAISING ** (attempt // TRIES)
        radii = seen / 2 - needs.margin
        radii = np.minimum(radii, radii.min() * LONGEST_TABLE)
        steps = (np.arange(players) + rng.uniform(-0.17, 0.17, players)) / players
        bearings = 2 * np.pi * (rng.random() + (steps if needs.clockwise else -steps))
        groups = [_own_piles(rng, seat, radii, bearings[seat], h) for seat, h in enumerate(habits)]
        homes = [group[FilmPile("draw", seat)] for seat, group in enumerate(groups)]
        if grid:
            groups = [{FilmPile("stack", seat): home} for seat, home in enumerate(homes)]
        groups.append(grid or _centre(rng, needs.centre_piles))
        piles = {pile: pose for group in groups for pile, pose in group.items()}
        in_view = all((abs(pose.centre) < seen / 2 - needs.margin).all() for pose in piles.values())
        if not in_view or not all(_apart(*pair) for pair in combinations(groups, 2)):
            continue
        for pile, seat in (
            ((FilmPile("deck"), -1), (FilmPile("aside"), 0)) if needs.odds_and_ends else ()
        ):
            room = seen / 2 - needs.margin
            if place := free_place(rng, piles.values(), room, homes[seat], CLEARANCE, 6.0):
                piles[pile] = place
        if not needs.odds_and_ends or {FilmPile("deck"), FilmPile("aside")} <= piles.keys():
            break
    seats = tuple(_seat(seen, home) for home in homes)
    for number, (rest, _) in enumerate(seats):
        piles[FilmPile("hand", number)] = Pose(rest, homes[number].angle)
    return Layout(seen, seats, piles)


def free_place(
    rng: Rng, taken: Iterable[Pose], room: Points, near: Pose, clearance: float, within: float
) -> Pose | None:
    """Somewhere for a pile, about as far out as `near`. `room` is how far it may be each way."""
    others = np.array([pose.centre for pose in taken])
    for reach in np.linspace(within / 3, within, TRIES):
        centre = near.centre + heading(rng.uniform(0, 2 * np.pi)) * reach
        is_level = abs(np.hypot(*(centre / room)) - np.hypot(*(near.centre / room))) < LEVEL
        is_clear = np.hypot(*(others - centre).T).min() >= clearance
        if is_level and is_clear and (abs(centre) < room).all():
            return Pose(centre, near.angle)
    return None


def _grid(rng: Rng, places: int) -> dict[FilmPile, Pose]:
    """Totit's three rows of six, and then the places round them, the nearest first."""
    angle, pitch = rng.normal(0, 0.1), np.array([1, 1.5]) + rng.uniform(0.2, 0.45, 2)
    cells = [(column - 2.5, row - 1.0) for row in range(3) for column in range(6)]
    cells += [
        (side * out, row) for out in (3.5, 4.5, 5.5) for side in (1, -1) for row in (0, 1, -1)
    ]
    cells += [(column - 2.5, row) for row in (2, -2) for column in range(6)]
    centres = turn(np.array(cells[:places]) * pitch + rng.normal(0, 0.03, (places, 2)), angle)
    return {
        FilmPile("centre", n): Pose(at, angle + rng.normal(0, 0.03)) for n, at in enumerate(centres)
    }


def _own_piles(
    rng: Rng, seat: int, radii: Points, bearing: float, habit: Points
) -> dict[FilmPile, Pose]:
    middle = heading(bearing) * radii * rng.uniform(0.88, 1)
    facing = np.arctan2(*(-heading(bearing) / radii)[::-1]) + rng.normal(0, 0.08)
    draw = middle - turn(habit * (0, 0.5), facing)
    discard = draw + turn(habit * rng.uniform(0.97, 1.1), facing)
    upright = facing + np.pi / 2 + rng.normal(0, 0.05, 2)
    return {
        FilmPile("draw", seat): Pose(draw, upright[0]),
        FilmPile("discard", seat): Pose(discard, upright[1]),
    }


def _centre(rng: Rng, piles: int) -> dict[FilmPile, Pose]:
    """A row of four, and further rows for piles that were started by mistake."""
    angle, places = rng.uniform(-np.pi / 2, np.pi / 2), {}
    rows = -(-max(piles, 1) // len(ROW))
    for number in range(piles):
        row, column = divmod(number, len(ROW))
        place = np.array([ROW[column] * CENTRE_PITCH, (row - (rows - 1) / 2) * CLEARANCE])
        centre = turn(place + rng.normal(0, 0.05, 2), angle)
        places[FilmPile("centre", number)] = Pose(centre, angle + rng.normal(0, 0.06))
    return places


def _apart(these: dict[FilmPile, Pose], those: dict[FilmPile, Pose]) -> bool:
    gaps = (this.centre - that.centre for this in these.values() for that in those.values())
    return all(np.hypot(*gap) >= CLEARANCE for gap in gaps)


def _seat(span: Points, draw_pile: Pose) -> Seat:
    backwards = heading(draw_pile.angle + np.pi / 2)
    room = span / 2 + OFF_STAGE - draw_pile.centre * np.sign(backwards)
    rest = draw_pile.centre + backwards / (abs(backwards) / room).max()
    return Seat(rest, rest + backwards * SHOULDER)
