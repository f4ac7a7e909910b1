"""Follows each hand from look to look, and tells the cards that it holds from those it rests on."""

import cmath
import math
from dataclasses import dataclass, replace
from itertools import count, product

from juse.vision.detection.sightings import Hand, Look, Sighting
from juse.vision.geometry import Point, Polygon, card_width, depth, middle, shift

SPEED = 14.0  # card widths a second, which only a snatch exceeds
SLIP = 1.0  # card widths by which fingertips may be found elsewhere from one look to the next
SWING = math.radians(70)  # that an arm may seem to turn by between looks: more is another's arm
MISSED_FOR = 0.6  # seconds for which a hand may go unfound, and still be the same
NEW_BEARING = 0.6  # weight of the latest look in an arm's bearing
GRIP = 1.0  # card widths from a card's middle to fingertips that may hold it
FIDGET = 0.5  # card widths that the fingertips of a still hand stray by
TOGETHER = (0.7, 0.3)  # seconds that a hand may seem to stop before, or after, the card it holds
ON_THE_CARD = 0.8  # the same, to fingertips that surely touch it
POSES_KEPT = 24  # of cards that have gone out of sight, and may be there still
HAND_SHAPE = (0.1, 1 + 0.4j, 2 + 0.4j, 2 - 0.4j, 1 - 0.4j)  # card widths back from the fingertips
STILL = 0.06  # card widths: nobody holds a card in the air more steadily
RESTS_FOR = 1.5  # seconds: longer than a player stops to look at a card
FLAT = 1.06  # card widths: a card that is off the table looks wider


@dataclass(slots=True, eq=False)
class Arm:
    """One hand, for as long as it stays in sight."""

    number: int
    fingertip: Point
    back: complex
    """The way from the fingertips up the arm, towards the side that it comes from."""
    since: float
    until: float
    home: Point
    """Where the fingertips were when the arm was drawn back furthest."""
    stop: tuple[Point, float]
    """Where the fingertips last came to a stop, and when."""


@dataclass(slots=True, eq=False)
class _Pose:
    """Where a card has been since some time."""

    corners: Polygon
    since: float
    stop: tuple[Point, float]
    """Where and when it came to a stop, if it has wavered since."""
    has_lain: bool = False
    """It has been seen there with no fingers at it."""


class Hands:
    def __init__(self) -> None:
        self.arms: list[Arm] = []
        """Those in the latest look."""
        self._recent: list[Arm] = []
        self._numbers = count(1)
        self._poses: list[_Pose] = []
        self._seen_in: dict[Polygon, _Pose] = {}
        """The pose of each outline in the last look, since most are repeated."""

    def update(self, look: Look) -> Look:
        """The look with steadier arms, and with each card as held or lying."""
        self._recent = [arm for arm in self._recent if arm.until > look.time - MISSED_FOR]
        pairs = sorted(product(look.hands, self._recent), key=lambda pair: _apart(*pair))
        arms: dict[Hand, Arm] = {}
        for hand, arm in pairs:
            if hand not in arms and arm.until < look.time and _may_be(hand, arm, look.time):
                arm.back += NEW_BEARING * (_back(hand) - arm.back)
                arm.fingertip, arm.until, arms[hand] = hand.fingertip, look.time, arm
                if ((complex(*arm.fingertip) - complex(*arm.home)) * arm.back.conjugate()).real > 0:
                    arm.home = arm.fingertip
                if math.dist(arm.fingertip, arm.stop[0]) > FIDGET:
                    arm.stop = arm.fingertip, look.time
        for hand in (hand for hand in look.hands if hand not in arms):
            at, now = hand.fingertip, look.time
            arms[hand] = Arm(next(self._numbers), at, _back(hand), now, now, at, (at, now))
            self._recent.append(arms[hand])
        self.arms = list(arms.values())
        hands = tuple(Hand(hand.box, hand.fingertip, _elbow(arm)) for hand, arm in arms.items())
        limbs = (*look.limbs, *map(_outline, self.arms))
        return Look(look.time, self._held_or_lying(look), hands, limbs, look.motion)

    def _held_or_lying(self, look: Look) -> tuple[Sighting, ...]:
        """A card that fingers have just brought is held, until they leave it or it rests."""
        before, self._poses, sightings = self._poses, [], []
        unmoved, self._seen_in = self._seen_in, {}
        for seen in look.sightings:
            pose = unmoved.get(seen.corners) or _pose_of(seen, before)
            pose = pose or _new_pose(seen, before, look.time)
            self._poses.append(pose)
            self._seen_in[seen.corners] = pose
            is_touched = seen.held or (not pose.has_lain and self._is_gripped(pose, look))
            since = pose.since if seen.held else pose.stop[1]
            is_resting = look.time - since >= RESTS_FOR and card_width(seen.corners) < FLAT
            is_held = seen.held if pose.has_lain else is_touched and not is_resting
            pose.has_lain |= not is_touched
            sightings.append(seen if seen.held == is_held else replace(seen, held=is_held))
        self._poses += [p for p in before if p.has_lain and p not in self._poses][:POSES_KEPT]
        return tuple(sightings)

    def _is_gripped(self, pose: _Pose, look: Look) -> bool:
        """Whether a hand came with it and has stayed. An outline stands in for a lost hand."""
        at = middle(pose.corners)
        near = (arm for arm in self._recent if _holds(arm, at, pose.stop[1]))
        return any(arm.until == look.time or depth(at, look.limbs) > -GRIP for arm in near)


def _holds(arm: Arm, card: Point, stopped: float) -> bool:
    """Fingertips that moved after the card had stopped must still be well on it."""
    later = arm.stop[1] - stopped
    reach = GRIP if later < TOGETHER[1] else ON_THE_CARD
    return later > -TOGETHER[0] and math.dist(card, arm.fingertip) < reach


def _new_pose(seen: Sighting, before: list[_Pose], now: float) -> _Pose:
    at = middle(seen.corners)
    stops = (p.stop for p in before if not p.has_lain and math.dist(p.stop[0], at) < FIDGET)
    return _Pose(seen.corners, now, next(stops, (at, now)))


def _pose_of(seen: Sighting, poses: list[_Pose]) -> _Pose | None:
    near = [pose for pose in poses if math.dist(pose.corners[0], seen.corners[0]) < 2]
    return next((pose for pose in near if shift(pose.corners, seen.corners) < STILL), None)


def _back(hand: Hand) -> complex:
    return cmath.rect(1, cmath.phase(complex(*hand.elbow) - complex(*hand.fingertip)))


def _elbow(arm: Arm) -> Point:
    return arm.fingertip[0] + 3 * arm.back.real, arm.fingertip[1] + 3 * arm.back.imag


def _outline(arm: Arm) -> Polygon:
    """What a hand surely hides, though the map of limbs may have missed its fingers."""
    points = (complex(*arm.fingertip) + arm.back * step for step in HAND_SHAPE)
    return tuple((point.real, point.imag) for point in points)


def _apart(hand: Hand, arm: Arm) -> float:
    return math.dist(hand.fingertip, arm.fingertip) + 3 * abs(_back(hand) - arm.back)


def _may_be(hand: Hand, arm: Arm, now: float) -> bool:
    is_near = math.dist(hand.fingertip, arm.fingertip) < SLIP + SPEED * (now - arm.until)
    return is_near and abs(cmath.phase(_back(hand) * arm.back.conjugate())) < SWING
