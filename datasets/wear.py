"""What years of play, and children with pens, do to a card."""

import cv2
import numpy as np

from juse.datasets.shapes import Image, Rng, any_colour, pick, smooth_noise, stroke


def worn(rng: Rng, card: Image) -> Image:
    """Most cards come back as they are. Some are yellowed, rubbed, creased or written on."""
    if rng.random() > 0.14:
        return card
    size = card.shape[1], card.shape[0]
    stain = (smooth_noise(rng, *size, 5) + 0.5).clip(0, 1) * rng.uniform(0, 0.4)
    card = cv2.multiply(card, cv2.merge([1 - stain * k for k in (1, 0.6, 0.4)]), dtype=cv2.CV_8U)
    rubbed = (smooth_noise(rng, *size, 28) * rng.uniform(0, 0.9)).clip(0, 0.7)
    card = cv2.blendLinear(np.full_like(card, 228), card, rubbed, 1 - rubbed)
    for _ in range(rng.integers(0, 3)):
        stroke(card, rng.uniform(-0.2, 1.2, (2, 2)) * size, pick(rng, ((170,) * 3, (240,) * 3)), 1)
    if rng.random() < 0.5:
        pen = pick(rng, ((30, 30, 30), (150, 60, 30), any_colour(rng)))
        scrawl = rng.uniform(0.3, 0.7, 2) * size + rng.normal(0, 7, (18, 2)).cumsum(axis=0)
        stroke(card, scrawl, pen, rng.uniform(1, 3.5))
    return card
