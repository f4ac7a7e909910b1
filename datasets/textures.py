"""What tables and sleeves are made of: checks, stripes, wood and tiles."""

import cv2
import numpy as np

from juse.datasets.shapes import (
    Image,
    Rng,
    any_colour,
    ellipse,
    fill,
    log_uniform,
    pick,
    smooth_noise,
    vary,
)

WOODS = ((120, 165, 210), (80, 125, 185), (50, 80, 135), (35, 50, 85), (160, 195, 225))


def view_of(rng: Rng, picture: Image, width: int, height: int) -> Image:
    """Some part of the picture, at any angle."""
    zoom = log_uniform(rng, 0.55, 1.8)
    angle = rng.uniform(0, 360) if rng.random() < 0.6 else 90 * rng.integers(4)
    x, y = rng.uniform(0.15, 0.85, 2) * picture.shape[1::-1]
    placing = cv2.getRotationMatrix2D((x, y), float(angle), zoom)
    placing[:, 2] += (width / 2 - x, height / 2 - y)
    return cv2.warpAffine(picture, placing, (width, height), borderMode=cv2.BORDER_REFLECT)


def patterned(rng: Rng, cloth: Image) -> Image:
    """Checks, stripes or a repeated motif."""
    cell = int(rng.integers(12, 110))
    tile = np.full((cell, cell, 3), cloth[0, 0], np.uint8)
    checked, striped = rng.random() < 0.6, rng.random() < 0.25
    for _ in range(rng.integers(1, 5)):
        colour = np.array(pick(rng, (any_colour(rng), (240, 240, 240))), np.uint8)
        start = rng.integers(cell)
        band = slice(start, start + int(rng.integers(1, cell // 2 + 1)))
        if checked:
            tile[band] = tile[band] // 2 + colour // 2
            if not striped:
                tile[:, band] = tile[:, band] // 2 + colour // 2
        else:
            spot = ellipse(rng.uniform(0, cell, 2), cell * rng.uniform(0.05, 0.3))
            fill(tile, spot, any_colour(rng))
    repeats = 1 + 300 // cell
    return view_of(rng, np.tile(tile, (repeats, repeats, 1)), *cloth.shape[1::-1])


def wood(rng: Rng, width: int, height: int) -> Image:
    """Planks, whose colour and width can pass for an arm's."""
    side = 256
    rings = np.arange(side, dtype=np.float32)[:, None] + 14 * smooth_noise(rng, side, side, 4)
    fibres = cv2.resize(rng.normal(0, 1, (side // 2, 5)).astype(np.float32), (side, side))
    light = 1 + rng.uniform(0, 0.12) * np.sin(rings * rng.uniform(0.1, 0.9))
    light += rng.uniform(0.01, 0.08) * fibres
    plank = int(rng.integers(30, 260))
    for top in range(0, side, plank):
        light[top : top + plank] *= rng.uniform(0.8, 1.15)
        light[top : top + 2] *= rng.uniform(0.4, 1)
    board = (light[..., None] * np.array(vary(rng, pick(rng, WOODS), 14), np.float32)).clip(0, 255)
    return view_of(rng, board.astype(np.uint8), width, height)
