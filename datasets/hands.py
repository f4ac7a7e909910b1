"""A flat drawing of a hand and its arm, as a camera above the table sees them."""

from dataclasses import dataclass

import cv2
import numpy as np

from juse.datasets.canvas import Canvas
from juse.datasets.shapes import (
    Colour,
    Points,
    Rng,
    any_colour,
    ellipse,
    fill,
    heading,
    pick,
    smooth_noise,
    stroke,
    turn,
    vary,
)

PALEST, DARKEST = np.array([190, 208, 245]), np.array([28, 40, 66])
# Lengths are in card widths, with the fingers towards +x and the knuckles at x = 0.
PALM = np.array(
    [
        [0.05, -0.52],
        [0.12, 0],
        [-0.05, 0.56],
        [-0.8, 0.6],
        [-1.4, 0.42],
        [-1.4, -0.42],
        [-0.8, -0.66],
    ]
)
FINGERS = ((-0.42, 1.15), (-0.13, 1.28), (0.16, 1.18), (0.43, 0.92))  # root's y, and length
WRIST, SHOULDER = -1.3, -16.0


def any_skin(rng: Rng) -> Colour:
    blue, green, red = (DARKEST + (PALEST - DARKEST) * rng.random()).astype(int)
    return vary(rng, (blue, green, red), 11)


@dataclass(frozen=True)
class DrawnHand:
    """One person's hand in one pose."""

    skin: Colour
    sleeve: Colour
    cuff: float  # card widths of bare forearm
    size: float  # 1 is an adult's
    curl: float  # 0 is flat and 1 a fist
    spread: float  # radians between neighbouring fingers
    left: bool
    seed: int

    @classmethod
    def random(cls, rng: Rng) -> "DrawnHand":
        skin, grey = any_skin(rng), int(rng.integers(15, 240))
        return cls(
            skin=skin,
            sleeve=any_colour(rng) if rng.random() < 0.6 else vary(rng, (grey, grey, grey), 10),
            cuff=pick(rng, (rng.uniform(0, 0.8), rng.uniform(0, 4), 12.0)),
            size=rng.uniform(0.72, 1.2),
            curl=rng.uniform(0, 0.8),
            spread=rng.uniform(-0.04, 0.22),
            left=bool(rng.random() < 0.4),
            seed=int(rng.integers(2**31)),
        )

    def draw(self, canvas: Canvas, fingertip: Points, angle: float, card_width: float) -> Points:
        """Reach in along `angle`, and return points that bound the hand without its arm."""
        rng = np.random.default_rng(self.seed)
        unit, reach = card_width * self.size, FINGERS[1][1] * (1 - 0.7 * self.curl)

        def place(points: Points) -> Points:
            own = (points - (reach, 0)) * (unit, -unit if self.left else unit)
            placed: Points = turn(own, angle) + fingertip
            return placed

        digits = [place(digit) for digit in self._digits(rng)]
        palm, arm = place(PALM), place(_forearm(WRIST, 0))
        sleeve = place(_forearm(WRIST - self.cuff, rng.uniform(0.05, 0.3)))
        hand = np.concatenate([palm, *digits])
        window = canvas.window(np.concatenate([hand, sleeve, arm]), unit * 0.7)
        if window is None:
            return hand
        left, top, right, bottom = window
        paint = np.full((bottom - top, right - left, 3), self.skin, np.uint8)
        mask = np.zeros(paint.shape[:2], np.uint8)
        origin, full = np.array([left, top]), (255, 255, 255)
        thickness = unit * rng.uniform(0.24, 0.32)
        crease, nail = _toned(self.skin, rng.uniform(0.55, 0.9)), _toned(self.skin, 1.18)
        for digit in digits:
            stroke(mask, digit - origin, full, thickness)
            stroke(paint, digit[1:] - origin, crease, thickness + 2)
            stroke(paint, digit - origin, self.skin, thickness * 0.85)
            if self.curl < 0.5:
                fill(paint, ellipse(digit[-1] - origin, thickness * 0.3), nail)
        for part in (palm, arm, sleeve):
            fill(mask, part - origin, full)
        fill(paint, sleeve - origin, self.sleeve)
        stripe = pick(rng, (_toned(self.sleeve, 0.75), self.sleeve, any_colour(rng)))
        for along in np.arange(0, 6, rng.uniform(0.2, 0.9)):
            band = _forearm(WRIST - self.cuff - along, 0.3)[[0, -1]] + rng.normal(0, 0.05, (2, 2))
            stroke(paint, place(band) - origin, stripe, unit * 0.07)

        cover = mask.astype(np.float32) / 255
        spread = 2 * round(unit * 0.16) + 1
        roundness = rng.uniform(0.1, 0.8) * (cv2.blur(cover, (spread, spread)) - 1)
        rows, columns = mask.shape
        light = 1 + roundness + rng.uniform(0, 0.2) * smooth_noise(rng, columns, rows, 7)
        paint[:] = cv2.multiply(paint, cv2.merge([light] * 3), dtype=cv2.CV_8U)
        canvas.lay_limb(window, paint, mask, unit)
        return hand

    def _digits(self, rng: Rng) -> list[Points]:
        """Root, middle joint and tip of the thumb and each finger."""
        thumb = np.array([-0.85, -0.45]) + 0.6 * heading(rng.uniform(-1.0, -0.5))
        digits = [np.array([[-1.0, -0.35], thumb, thumb + 0.5 * heading(rng.uniform(-0.7, 0.3))])]
        for number, (root, length) in enumerate(FINGERS):
            folded = min(1.0, self.curl * (1 + max(0, number - 1) * rng.uniform(0, 0.9)))
            half, angle = length * (1 - 0.7 * folded) / 2, (number - 1.2) * self.spread
            joint = np.array([0, root]) + half * heading(angle)
            tip = joint + half * heading(angle + rng.normal(-0.08, 0.1))
            digits.append(np.array([[-0.1, root], joint, tip]))
        return digits


def _forearm(start: float, slack: float) -> Points:
    elbow = min(start - 0.1, -4.5)
    girth = 0.42 + slack + 0.3 * min(1.0, (WRIST - start) / 3.2)
    side = np.array([[start, girth], [elbow, 0.72 + slack], [SHOULDER, 0.9 + slack]])
    return np.concatenate([side, side[::-1] * (1, -1)])


def _toned(colour: Colour, gain: float) -> Colour:
    blue, green, red = (min(255, round(channel * gain)) for channel in colour)
    return blue, green, red
