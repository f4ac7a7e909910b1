"""What a hypothesis pays for how a card is read, where a pile lies and whose arm was there."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from juse.referee import Card, FoulKind, NoteKind, Position
from juse.vision.geometry import Point, angle_between, bearing, middle
from juse.vision.scene.observations import Odds, View
from juse.vision.tracking.hypotheses import weights

UNREAD = 3.4  # a card that is not known is any one of about 30: the weights are fitted against this
OTHER_DIRECTION = 2.6  # a table plays the other way round: no simulation knows how often
OPENS_WRONGLY = 3.0  # nor how seldom a game's very first card begins another player's discard pile
MISREAD = 0.003  # the chance that a reading, however sure, says nothing about the card
SAME_MISTAKE = 2.0  # the cost below which a second reading only repeats the first one's doubt
MISFIT = 4.0  # the cost of a reading from which it is of another card than the hypothesis's
PLAIN = 4.3  # the most that a lawful move costs, if all of it was seen
MARGIN = 7.0  # a hypothesis that costs this much more than the likeliest is given up
SUREST = 5.0  # minus the logarithm of a reading's doubt, beyond which it is no surer

ARM_SLACK = math.radians(25)  # a forearm points this far off the line to its owner at no cost
BODY_BEHIND = 3.0  # card widths from a draw pile out to its owner's shoulders
OWN_PILE_WITHIN = 1.9  # card widths between the middles of a player's two piles
CENTRE_BEYOND = 2.2  # card widths from any draw pile
HARDLY_HIDDEN = 0.3  # seconds, in which no hand comes and goes
FURTHEST = 4.0  # card widths by which another draw pile may be nearer, beyond which it is all one
CENTRE_WITHIN = 0.75  # of the way out to the nearest draw pile


def foul(kind: FoulKind) -> float:
    if kind is FoulKind.OUT_OF_TURN:
        return weights.OUT_OF_TURN
    return weights.DOES_NOT_FIT if kind is FoulKind.DOES_NOT_FIT else weights.FOUL


def note(kind: NoteKind) -> float:
    return {
        NoteKind.TURNED_EARLY: weights.TURNED_EARLY,
        NoteKind.PENALTY_WITHOUT_FOUL: weights.PENALTY_WITHOUT_FOUL,
        NoteKind.AFTER_THE_END: weights.AFTER_THE_END,
    }.get(kind, 0.0)


def unlisted(odds: Odds, most: int | None = None) -> float:
    """That a reading is of none of its `most` likeliest cards."""
    return -math.log(max(0, 1 - sum(islice(odds.values(), most))) + MISREAD)


def reading(card: Card | None, odds: Odds) -> float:
    """That `card` would be read like this."""
    return UNREAD if card is None else -math.log(odds.get(card, 0) + MISREAD / 52)


def rereading(card: Card | None, odds: Odds) -> float:
    """The same for a card that has been read before. A card that was misread once will be again."""
    cost = reading(card, odds)
    return (
        0.0
        if cost < SAME_MISTAKE
        else cost + weights.CHANGED_READING * (card is not None and bool(odds))
    )


def stray(view: View) -> float:
    """That a face was seen where none has been played. A poor reading is more often of nothing."""
    if view.struck:
        return 0.0
    if view.glimpses:
        return weights.HOVERED if view.glimpses > 1 else weights.HOVERED_ONCE
    if view.brief and view.arm is None and not view.brought:
        return weights.FLICKER
    sureness = min(1, unlisted(view.odds, 2) / SUREST)
    lying = weights.STRAY_FACE + weights.LEFT_BY_HAND * bool(view.arms) + handled(view)
    return (weights.GLIMPSE if view.brief else lying) + weights.STRAY_SURE * sureness


def handled(view: View) -> float:
    """More, for any hypothesis that leaves a view unexplained."""
    return weights.HANDLED * bool(view.was and view.sure_card and view.arms and not view.brief)


def drawing(position: Position, seat: int, card: Card | None) -> float:
    """That the next card of a draw pile is `card`. The remembered order is only a belief."""
    draw = position.seats[seat].draw
    remembered = draw[-1] if draw else None
    if card is not None and card == remembered:
        return 0.0
    if card is not None and card in draw:
        return weights.SHUFFLED + math.log(len(draw))
    cost = UNREAD + (weights.NOT_REMEMBERED if remembered else 0)
    if card is None:
        return cost + weights.WILDCARD
    if any(card in pile for pile in (*position.centre, *(each.discard for each in position.seats))):
        return cost + weights.LIES_FACE_UP
    return cost + (
        weights.IN_OTHER_DRAW_PILE if any(card in each.draw for each in position.seats) else 0
    )


@lru_cache(maxsize=256)
def arm(seen: float, at: Point, seat: int, draw_piles: tuple[Point, ...]) -> float:
    """That an arm with this bearing, whose hand is `at`, belongs to `seat`."""
    x, y = draw_piles[seat]
    outward = bearing(middle(draw_piles), (x, y))
    body = x + BODY_BEHIND * math.cos(outward), y + BODY_BEHIND * math.sin(outward)
    excess = max(0, angle_between(seen, bearing(at, body)) - ARM_SLACK)
    return min(weights.WRONG_ARM, weights.ARM_ASTRAY * (excess / ARM_SLACK) ** 2)


@lru_cache(maxsize=16)
def movers(view: View, draw_piles: tuple[Point, ...]) -> list[float]:
    """That the arms at a card are each seat's. It may have changed hands on the way."""
    seats = range(len(draw_piles))
    if not view.arms:
        return [
            weights.NO_ARM * (view.time + view.late - view.hidden_from < HARDLY_HIDDEN)
            for _ in seats
        ]
    arms = ([arm(way, at, seat, draw_piles) for at, way in view.arms] for seat in seats)
    return [of_either(each) for each in arms]


@lru_cache(maxsize=16)
def far_from_source(view: View, draw_piles: tuple[Point, ...]) -> list[float]:
    """That each seat's draw pile gave a card, by where it was first seen on its way."""
    apart = [math.dist(view.came_from[1], pile) if view.came_from else 0 for pile in draw_piles]
    return [weights.FAR_FROM_SOURCE * min(FURTHEST, each - min(apart)) for each in apart]


def of_either(arms: Sequence[float]) -> float:
    """One arm that fits counts for more than another that does not, which may be anyone's."""
    return 0.7 * min(arms) + 0.3 * max(arms)


def own_pile(at: Point, seat: int, draw_piles: Sequence[Point]) -> float:
    """That a new pile here is one of `seat`'s."""
    distance = math.dist(at, draw_piles[seat])
    nearest = min(math.dist(at, pile) for pile in draw_piles)
    too_far = max(0, distance - OWN_PILE_WITHIN)
    too_central = min(too_far, max(0, distance - math.dist(at, middle(draw_piles))))
    return (
        weights.FAR_FROM_OWNER * (too_far + distance - nearest) + weights.TOO_CENTRAL * too_central
    )


def centre_pile(at: Point, draw_piles: Sequence[Point]) -> float:
    """That a new pile here is in the centre, and not at the edge or beside a draw pile."""
    centre = middle(draw_piles)
    nearest = min(draw_piles, key=lambda pile: math.dist(at, pile))
    too_near = max(0, CENTRE_BEYOND - math.dist(at, nearest))
    too_far_out = max(0, math.dist(at, centre) / max(1, math.dist(nearest, centre)) - CENTRE_WITHIN)
    return min(MARGIN, weights.NEAR_A_SEAT * too_near + weights.FAR_OUT * too_far_out)
