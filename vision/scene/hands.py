"""Follows each hand from look to look, and tells the cards that it holds from those it rests on."""

import cmath
import math
from dataclasses import dataclass, replace
from itertools import count, product

from juse.vision.detection.sightings import Hand, Look, Sighting
from juse.vision.geometry import Point, card_width, shift

SPEED = 14.0  # card widths a second, which only a snatch exceeds
SLIP = 1.0  # card widths by which fingertips may be found elsewhere from one look to the next
SWING = math.radians(70)  # that an arm may seem to turn by between looks: more is another's arm
MISSED_FOR = 0.6  # seconds for which a hand may go unfound, and still be the same
NEW_BEARING = 0.6  # weight of the latest look in an arm's bearing
STILL = 0.05  # card widths: nobody holds a card in the air more steadily
RESTS_FOR = 1.2  # seconds: longer than a player stops to look at a card
FLAT = 1.04  # card widths: a card that is off the table looks wider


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


class Hands:
    def __init__(self) -> None:
        self.arms: list[Arm] = []
        """Those in the latest look."""
        self._recent: list[Arm] = []
        self._numbers = count(1)
        self._still: list[tuple[Sighting, float]] = []

    def update(self, look: Look) -> Look:
        """The look with steadier arms, and with each card under a resting finger as lying."""
        self._recent = [arm for arm in self._recent if arm.until > look.time - MISSED_FOR]
        pairs = sorted(product(look.hands, self._recent), key=lambda pair: _apart(*pair))
        arms: dict[Hand, Arm] = {}
        for hand, arm in pairs:
            if hand not in arms and arm.until < look.time and _may_be(hand, arm, look.time):
                arm.back += NEW_BEARING * (_back(hand) - arm.back)
                arm.fingertip, arm.until, arms[hand] = hand.fingertip, look.time, arm
                if ((complex(*arm.fingertip) - complex(*arm.home)) * arm.back.conjugate()).real > 0:
                    arm.home = arm.fingertip
        for hand in (hand for hand in look.hands if hand not in arms):
            arms[hand] = Arm(
                next(self._numbers),
                hand.fingertip,
                _back(hand),
                look.time,
                look.time,
                hand.fingertip,
            )
            self._recent.append(arms[hand])
        self.arms = list(arms.values())
        hands = tuple(Hand(hand.box, hand.fingertip, _elbow(arm)) for hand, arm in arms.items())
        return Look(look.time, self._at_rest(look), hands, look.limbs, look.motion)

    def _at_rest(self, look: Look) -> tuple[Sighting, ...]:
        held = [seen for seen in look.sightings if seen.held and card_width(seen.corners) < FLAT]
        still = [
            next(
                (each for each in self._still if shift(each[0].corners, seen.corners) < STILL),
                (seen, look.time),
            )
            for seen in held
        ]
        self._still = still
        resting = [
            seen
            for seen, (_, since) in zip(held, still, strict=True)
            if look.time - since >= RESTS_FOR
        ]
        if not resting:
            return look.sightings
        return tuple(replace(s, held=False) if s in resting else s for s in look.sightings)


def _back(hand: Hand) -> complex:
    return cmath.rect(1, cmath.phase(complex(*hand.elbow) - complex(*hand.fingertip)))


def _elbow(arm: Arm) -> Point:
    return arm.fingertip[0] + 3 * arm.back.real, arm.fingertip[1] + 3 * arm.back.imag


def _apart(hand: Hand, arm: Arm) -> float:
    return math.dist(hand.fingertip, arm.fingertip) + 3 * abs(_back(hand) - arm.back)


def _may_be(hand: Hand, arm: Arm, now: float) -> bool:
    is_near = math.dist(hand.fingertip, arm.fingertip) < SLIP + SPEED * (now - arm.until)
    return is_near and abs(cmath.phase(_back(hand) * arm.back.conjugate())) < SWING
