"""A player's arm, drawn once for each pose and then only moved about."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from juse.datasets.canvas import Canvas, Finish
from juse.datasets.cut_out_hands import UNIT, CutOutHand
from juse.datasets.hands import DrawnHand
from juse.datasets.modelled_hands import modelled_hand
from juse.datasets.shapes import Colour, Image, Points, Rng, heading, pick, project, turn, vary

# The drawing, in card widths from the fingertips, which point towards +x.
BEHIND, AHEAD, ASIDE = 7.0, 1.0, 2.0
CUT_OUT_ASIDE = 3.0  # a bent wrist puts the forearm well to one side of the fingertips
LENGTH = 40.0  # card widths: the drawing's last column is repeated until it leaves any picture
CURL_STEP = 0.12  # between the poses that are drawn: a finger moves by a few pixels
SHADOW = 0.3  # how much it darkens the table, 0 to 1
SHADOW_OFFSET = np.array([0.14, 0.22])  # card widths: an arm is well above the table
ROUNDNESS = 0.3  # how much darker a limb is at its outline than along its middle
SKINS: tuple[Colour, ...] = ((165, 190, 232), (122, 158, 208), (88, 124, 178), (58, 82, 128))
SLEEVES: tuple[Colour, ...] = ((110, 62, 40), (52, 48, 140), (205, 215, 222), (70, 150, 200))


def drawn_hand(rng: Rng) -> DrawnHand:
    return replace(
        DrawnHand.random(rng),
        skin=vary(rng, pick(rng, SKINS), 4),
        sleeve=vary(rng, pick(rng, SLEEVES), 14),
        size=rng.uniform(0.85, 1.0),
        spread=rng.uniform(0.03, 0.09),
        cuff=rng.uniform(0.4, 2.0),
    )


def real_hand(rng: Rng, photos: Sequence[Image]) -> CutOutHand:
    """One of the photos, or a modelled hand if there are none. It has only one pose."""
    bare = pick(rng, photos) if photos else modelled_hand(rng, UNIT)
    return replace(CutOutHand.dressed(rng, bare), size=rng.uniform(0.85, 1.05))


class DrawnArm:
    def __init__(self, hand: DrawnHand | CutOutHand, facing: float, card_width: float) -> None:
        self._hand, self._facing, self._unit = hand, facing, card_width
        self._is_drawn = isinstance(hand, DrawnHand)
        self._aside = ASIDE if self._is_drawn else CUT_OUT_ASIDE
        self._poses: dict[int, tuple[Image, Image]] = {}
        self._placed: tuple[object, Image, Image] | None = None
        """As it was last drawn, since most arms are at rest."""

    def draw(
        self, canvas: Canvas, view: Points, fingertip: Points, angle: float, curl: float
    ) -> None:
        pose, aside = round(curl / CURL_STEP) * self._is_drawn, self._aside
        if pose not in self._poses:
            self._poses[pose] = self._pose(pose * CURL_STEP)
        bounds = np.array([[AHEAD, -aside], [AHEAD, aside], [-LENGTH, aside], [-LENGTH, -aside]])
        frame = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * (canvas.width, canvas.height)
        arm, in_view = turn(bounds, angle) + fingertip, project(frame, np.linalg.inv(view))
        area, seen = cv2.intersectConvexConvex(arm.astype(np.float32), in_view.astype(np.float32))
        window = canvas.window(project(seen[:, 0], view), 1) if area > 0 else None
        if window is None:
            return
        left, top, right, bottom = window
        cos, sin = heading(angle) / self._unit
        x, y = fingertip - turn(np.array([BEHIND, aside]), angle)
        to_table = np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])
        placing = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ view @ to_table
        size = right - left, bottom - top
        how = pose, size, placing.tobytes()
        if self._placed is None or self._placed[0] != how:
            paint, clear = (
                cv2.warpPerspective(layer, placing, size, borderMode=cv2.BORDER_REPLICATE)
                for layer in self._poses[pose]
            )
            self._placed = how, paint, cv2.merge([clear] * 3)
        _, paint, clear = self._placed
        under = canvas.picture[top:bottom, left:right]
        under[:] = cv2.add(paint, cv2.multiply(under, clear, scale=1 / 255))

    def _pose(self, curl: float) -> tuple[Image, Image]:
        """The arm on black, and how much of the table shows through it and its shadow."""
        hand, unit, aside = self._hand, self._unit, self._aside
        black = np.zeros((round(2 * aside * unit), round((BEHIND + AHEAD) * unit), 3), np.uint8)
        sheet = Canvas(black, Finish(shadow=0))
        posed = replace(hand, curl=curl) if isinstance(hand, DrawnHand) else hand
        posed.draw(sheet, np.array([BEHIND, aside]) * unit, 0, unit)
        cover: Image = sheet.limbs.astype(np.float32) / 255
        soft = cv2.GaussianBlur(cover, (0, 0), unit * 0.12)
        light = 1 - ROUNDNESS * self._is_drawn * 2 * (1 - soft).clip(0, 0.5)
        paint = cv2.GaussianBlur(sheet.picture * light[..., None], (0, 0), unit * 0.008)
        cover = cv2.GaussianBlur(cover, (0, 0), unit * 0.008)
        across, down = turn(SHADOW_OFFSET * unit, -self._facing)
        shift = np.array([[1, 0, across], [0, 1, down]])
        shadow = cv2.warpAffine(soft, shift, soft.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        clear = (1 - cover) * (1 - SHADOW * shadow)
        return cv2.convertScaleAbs(paint), cv2.convertScaleAbs(clear, alpha=255)
