"""A picture that things are laid on, which remembers what is uppermost at each pixel."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from juse.datasets.shapes import Image, Points, Rng, homography, outline, stroke

TABLE, LIMB, FIRST_CARD = 0, 1, 2  # values in `Canvas.uppermost`; cards count upwards


@dataclass(frozen=True)
class Finish:
    """How one scene's cards meet the light."""

    shadow: float = 0.3  # how much a shadow darkens, 0 to 1
    shadow_offset: tuple[float, float] = (0.012, 0.018)  # card widths
    edge: float = 0.25  # how much the cut edge darkens, 0 to 1
    rounding: int = 3  # radius of the corners, in 50ths of the card's width
    limb_blur: tuple[float, float] | None = None  # card widths that hands move, across and down

    @classmethod
    def random(cls, rng: Rng) -> "Finish":
        across, down = rng.normal(0, 0.016, 2)
        shadow, edge = rng.uniform(0.05, 0.5), rng.uniform(0.03, 0.4)
        if rng.random() < 0.35:  # In flat light, white on white shows hardly any edge.
            shadow, edge = shadow / 3, edge / 3
        blur = (rng.normal(0, 0.13), rng.normal(0, 0.13)) if rng.random() < 0.3 else None
        return cls(shadow, (across, down), edge, int(rng.integers(1, 5)), blur)


class Canvas:
    def __init__(self, background: Image, finish: Finish) -> None:
        self.picture = background.copy()
        self.height, self.width = background.shape[:2]
        self.uppermost = np.full((self.height, self.width), TABLE, np.uint8)
        self.limbs = np.zeros((self.height, self.width), np.uint8)
        self.finish = finish
        self._next_card = FIRST_CARD

    def lay_card(self, art: Image, quad: Points, lift: float = 0.0, tone: float = 1.0) -> int:
        """Lay a card `lift` card widths above the table, and return its mark in `uppermost`."""
        mark, self._next_card = self._next_card, self._next_card + 1
        width, height = (max(4, round(np.linalg.norm(quad[i] - quad[0]))) for i in (1, 3))
        shadow_offset = np.array(self.finish.shadow_offset) * width * (1 + 20 * lift)
        window = self.window(quad, 3 + np.abs(shadow_offset).max() + width * lift)
        if window is None:
            return mark
        left, top, right, bottom = window
        while width < art.shape[1] * 0.55:  # Halving is many times quicker than other shrinking.
            art = cv2.resize(art, (art.shape[1] // 2, art.shape[0] // 2))
        patch, local = (right - left, bottom - top), quad - (left, top)
        placing = homography(outline(*art.shape[1::-1]), local)
        paint = cv2.warpPerspective(art, placing, patch, borderMode=cv2.BORDER_REPLICATE)
        width, height = (-(-side // 6) * 6 for side in (width, height))  # few enough to keep
        shape = _card_shape(width, height, self.finish.rounding)
        placing = homography(outline(width, height), local)
        cover = cv2.warpPerspective(shape, placing, patch)
        rim = cover - cv2.erode(cover, None)  # type: ignore[call-overload]
        paint = _scaled(paint, tone * (1 - self.finish.edge * rim))
        self.cast_shadow(window, cover, shadow_offset, 0.5 + width * (0.008 + lift / 3))
        self.paint(window, paint, cover)
        self.uppermost[top:bottom, left:right][cover > 0.5] = mark
        self.limbs[top:bottom, left:right][cover > 0.5] = 0
        return mark

    def lay_limb(
        self, window: tuple[int, int, int, int], paint: Image, mask: Image, card_width: float
    ) -> None:
        """Put a hand or an arm over everything, where its `mask` is 255."""
        left, top, right, bottom = window
        if self.finish.limb_blur:
            smear = tuple(1 + round(abs(way) * card_width) for way in self.finish.limb_blur)
            paint, mask = cv2.blur(paint, smear), cv2.blur(mask, smear)
        cover = mask.astype(np.float32) / 255
        offset = np.array(self.finish.shadow_offset) * card_width * 9
        self.cast_shadow(window, cover, offset, card_width / 8)
        self.paint(window, paint, cover)
        self.limbs[top:bottom, left:right] |= mask
        self.uppermost[top:bottom, left:right][mask > 127] = LIMB

    def window(self, points: Points, margin: float) -> tuple[int, int, int, int] | None:
        """Left, top, right and bottom of the part of the picture near the points, if any."""
        left, top = np.maximum(points.min(axis=0) - margin, 0).astype(int)
        right, bottom = np.minimum(points.max(axis=0) + margin, (self.width, self.height))
        inside = right >= left + 2 and bottom >= top + 2
        return (int(left), int(top), int(right), int(bottom)) if inside else None

    def cast_shadow(
        self, window: tuple[int, int, int, int], cover: Image, offset: Points, softness: float
    ) -> None:
        left, top, right, bottom = window
        shift = np.array([[1, 0, offset[0]], [0, 1, offset[1]]], np.float32)
        shadow = cv2.warpAffine(cover, shift, cover.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        reach = 2 * round(softness * 1.5) + 1
        shadow = cv2.blur(shadow, (reach, reach))
        under = self.picture[top:bottom, left:right]
        under[:] = _scaled(under, 1 - self.finish.shadow * shadow)

    def paint(self, window: tuple[int, int, int, int], paint: Image, cover: Image) -> None:
        left, top, right, bottom = window
        under = self.picture[top:bottom, left:right]
        under[:] = cv2.blendLinear(paint, under, cover, 1 - cover)

    def showing(self, mark: int) -> int:
        """How many pixels of a card nothing covers."""
        return int(np.count_nonzero(self.uppermost == mark))


def _scaled(picture: Image, gain: Image) -> Image:
    return cv2.multiply(picture, cv2.merge([gain.astype(np.float32)] * 3), dtype=cv2.CV_8U)


@lru_cache(maxsize=2048)
def _card_shape(width: int, height: int, rounding: int) -> Image:
    radius = 4 * rounding
    shape = np.zeros((280, 200), np.uint8)
    shape[radius:-radius] = shape[:, radius:-radius] = 255
    inner = outline(200 - 2 * radius, 280 - 2 * radius) + radius
    stroke(shape, inner, (255, 255, 255), 2 * radius, closed=True)
    shrunk = cv2.resize(shape, (width, height), interpolation=cv2.INTER_AREA)
    return shrunk.astype(np.float32) / 255
