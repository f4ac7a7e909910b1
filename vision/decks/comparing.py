"""Weighs what an aligned picture says for one known card against another."""

from dataclasses import dataclass

import cv2
import numpy as np

from juse.vision.decks.aligning import AlignedView, Floats, sampled

CELLS = (56, 80)  # about the pixels of a card under a webcam
BLURS = (0.01, 0.8, 1.3, 2.0)  # cells: the lesson's picture is softened to suit the camera's
SHADING = 15  # cells: changes that are broader than this are put down to the light
SPOT = 5  # cells across the smallest mark that counts
GRAIN = 0.03  # of the paper's brightness: no two pictures agree more closely
UNLIKE = (0.02, 0.12)  # share of a spot's contrast by which two prints may differ, and surely do
DISCOLOURED = 0.12  # of the paper's brightness: more than a camera's colours stray
FINGER = 5  # double cells: a discoloured patch that is narrower is a mark, and no finger
SHOWS_THROUGH = 0.8  # correlation of a spot's print from which it is in shade, and not covered
UNDER_FINGER = 0.03  # what a cell counts for there: a little, since it may only be shade

_CHANNELS = np.full((1, 3), 1 / 3, np.float32)


@dataclass(frozen=True, slots=True)
class Print:
    """What is printed on a card, cell by cell."""

    detail: Floats
    colours: Floats
    """In double cells, as shares of the brightest paper's."""

    @staticmethod
    def of(view: AlignedView, placing: Floats) -> "Print":
        inks, colours = (sampled(image, placing, CELLS) for image in (view.inks, view.colours))
        colours = _near(cv2.resize(colours, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), 3)
        ranked = np.sort(colours[::2, ::2].reshape(-1, 3), axis=0)
        return Print(inks - _near(inks, SHADING), colours / ranked[-len(ranked) // 14])


class Contrast:
    """Where a rival's print differs from a card's, beyond what two photos of one card do."""

    def __init__(self, card: Print, rival: Print) -> None:
        ours, theirs = (_softened(side.detail, BLURS[1]) for side in (card, rival))
        scale = np.sqrt(np.vdot(ours, ours) / (np.vdot(theirs, theirs) + 1e-6)).clip(0.85, 1.18)
        share = _difference(ours, theirs * scale)
        self.change: Floats = rival.detail * scale - card.detail
        self.weight: Floats = ((share - UNLIKE[0]) / (UNLIKE[1] - UNLIKE[0])).clip(0, 1)


class Comparison:
    """A picture of a card, laid over the known card that it is most like."""

    def __init__(self, seen: Print, known: Print) -> None:
        versions = [_softened(known.detail, blur) for blur in BLURS]
        fits = [np.vdot(seen.detail, v) / np.sqrt(np.vdot(v, v) + 1e-6) for v in versions]
        self._blur, expected = BLURS[np.argmax(fits)], versions[np.argmax(fits)]
        pairs = (seen.detail, expected), (expected, expected), (seen.detail, seen.detail)
        products = np.array([_dot(one, other) for one, other in pairs])
        shared, ours, theirs = (_near(product, SPOT + 2) for product in products)
        shows = shared > SHOWS_THROUGH * np.sqrt((ours + GRAIN**2) * (theirs + GRAIN**2))
        covered = _discoloured(seen.colours, known.colours) & ~shows
        self._bare = np.where(covered, np.float32(UNDER_FINGER), np.float32(1))
        self.likeness = (_correlation(products) + _correlation(products * self._bare)) / 2
        """The mean of two correlations: of the whole prints, and of what no finger covers."""

        # Glare and shade weaken the print in one part of a card and not in another.
        shared, ours, _ = products * self._bare
        self._strength = max(float(shared.sum() / (ours.sum() + 1e-6)), 0.05)
        steady = 0.3 * float(ours.mean()) + 1e-6
        gain = (_near(shared, 25) + steady * self._strength) / (_near(ours, 25) + steady)
        self._gain = cv2.merge([gain.clip(0.3 * self._strength, None)] * 3)
        self._seen, self._expected = seen.detail, expected
        self._left_over = seen.detail - self._gain * expected
        self._misfit = _near(_dot(self._left_over, self._left_over), 3)

    def lead_over(self, rival: Contrast) -> float:
        """How much better the known card explains the picture, in units of the picture's noise.

        A spot that neither explains says little, since something may lie on it.
        """
        left_over = self._left_over - self._gain * _softened(rival.change, self._blur)
        misfit = _near(_dot(left_over, left_over), 3)
        noise = _near(np.minimum(misfit, self._misfit), 9) + (GRAIN * self._strength) ** 2
        return float(((misfit - self._misfit) / noise * rival.weight * self._bare).sum())

    def worst_spot(self) -> float:
        """The share of its contrast by which the spot that differs most does so."""
        ours, theirs = (_softened(d, BLURS[1]) for d in (self._seen / self._gain, self._expected))
        return float(_difference(ours, theirs).max())


def _difference(one: Floats, other: Floats) -> Floats:
    inked = _near(_dot(one, one) + _dot(other, other), SPOT)
    share: Floats = _near(_dot(one - other, one - other), SPOT) / (inked + 4 * GRAIN**2)
    return share


def _discoloured(seen: Floats, known: Floats) -> Floats:
    """True on and beside broad patches that no one change of light makes of the known card."""
    inputs = np.ones((known.size // 3, 4), np.float32)
    inputs[:, :3], outputs = known.reshape(-1, 3), seen.reshape(-1, 3)
    errors = (outputs - inputs[:, :3]) ** 2 @ _CHANNELS[0]
    for _ in range(2):
        weighted = inputs.T / (1 + errors / DISCOLOURED**2) ** 2
        light = np.linalg.solve(weighted @ inputs + np.eye(4), weighted @ outputs + np.eye(4, 3))
        errors = (outputs - inputs @ light.astype(np.float32)) ** 2 @ _CHANNELS[0]
    odd = (errors > DISCOLOURED**2).astype(np.float32).reshape(seen.shape[:2])
    broad = (_near(odd, FINGER) > 0.75).astype(np.uint8)
    return cv2.resize(cv2.dilate(broad, np.ones((FINGER + 2,) * 2, np.uint8)), CELLS) > 0


def _correlation(products: Floats) -> float:
    shared, ours, theirs = products.sum(axis=(1, 2))
    return float(shared / np.sqrt(ours * theirs + 1e-6))


def _dot(one: Floats, other: Floats) -> Floats:
    return cv2.transform(one * other, _CHANNELS)


def _near(cells: Floats, reach: int) -> Floats:
    return cv2.blur(cells, (reach, reach))


def _softened(detail: Floats, blur: float) -> Floats:
    return cv2.GaussianBlur(detail, (2 * round(2 * blur) + 1,) * 2, blur)
